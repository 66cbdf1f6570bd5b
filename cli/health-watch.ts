import type { Log } from '../api/monitor/log.ts';
import { connectToSystemd } from './systemd.ts';

const CHECK_MS = 500;

/**
 * Logs the frame loop's stalls. Under systemd it reports the start once frames flow, and feeds the watchdog only
 * while they do. Returns the way to stop.
 */
export function watchHealth(
  stall: () => string | undefined,
  log: Pick<Log, 'add'>,
  onWarning: (message: string) => void,
): () => void {
  const notify = connectToSystemd(onWarning);
  let state: 'starting' | 'running' | 'stalled' = 'starting';

  function check(): void {
    const problem = stall();
    if (problem) {
      if (state !== 'running') return;
      state = 'stalled';
      log.add('error', 'frame_loop_stalled', problem);
      return notify?.(`STATUS=${problem}`);
    }
    if (state === 'stalled') log.add('info', 'frame_loop_resumed', 'Frames are flowing again.');
    state = 'running';
    // The same each time, so that a lost message costs nothing.
    notify?.('READY=1', 'WATCHDOG=1', 'STATUS=Frames are flowing.');
  }

  const timer = setInterval(check, CHECK_MS).unref();
  return () => {
    clearInterval(timer);
    notify?.('STOPPING=1');
  };
}
