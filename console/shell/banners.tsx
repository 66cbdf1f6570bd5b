import { useConnection } from '../link/connection.ts';
import { useRead } from '../link/reads.ts';
import { act } from '../link/writes.ts';
import { Button } from '../ui/button.tsx';
import styles from './app.module.css';

/** What makes the console or the lights behave other than the operator expects. */
export function Banners() {
  const state = useConnection((connection) => connection.state);
  const scopes = useConnection(({ caller }) => caller?.scopes);
  const outdated = useConnection(({ caller, firstVersion }) => caller?.version !== firstVersion);
  const showRunning = useConnection((connection) => connection.showRunning);
  const status = useRead('get_status', {}, { everyMs: 2000, enabled: state === 'open' }).data;

  if (state === 'lost') {
    return (
      <p role="alert" className={styles.banner}>
        No connection to the engine. Trying again…
      </p>
    );
  }
  if (state !== 'open' || !scopes) return null;
  return (
    <>
      {outdated && (
        <p role="status" className={styles.banner}>
          The engine has been updated. <Button onClick={() => location.reload()}>Reload</Button>
        </p>
      )}
      {!scopes.includes('read') && (
        <p role="alert" className={styles.banner}>
          The console needs a token with the scope “read”.
        </p>
      )}
      {!scopes.includes('control') && !scopes.includes('configure') && (
        <p role="status" className={styles.banner}>
          Your token can look, but change nothing.
        </p>
      )}
      {showRunning && !scopes.includes('live') && (
        <p role="status" className={styles.banner}>
          A show is running, and your token may not change it.
        </p>
      )}
      {status?.testPattern && (
        <p role="status" className={styles.banner}>
          A test pattern has taken over some of the lights.
          <Button onClick={() => void act('set_test_pattern', { pattern: 'off' })}>Stop the test</Button>
        </p>
      )}
    </>
  );
}
