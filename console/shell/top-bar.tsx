import { Keyboard, Lock, LockOpen, Power, Redo2, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { useConnection, useLive } from '../link/connection.ts';
import { useRead } from '../link/reads.ts';
import { act } from '../link/writes.ts';
import { toggleBlackout } from '../perform/masters.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { notify } from '../ui/notices.ts';
import { goTo, hrefOf } from '../ui/route.ts';
import { useShortcuts } from '../ui/shortcuts.ts';
import { spaced } from '../ui/words.ts';
import { KeysDialog } from './keys-dialog.tsx';
import logo from './logo.svg';
import styles from './top-bar.module.css';
import { Trouble } from './trouble.tsx';
import { VIEWS, type View } from './views.ts';

const inWords = (operation: string) => (operation === 'batch' ? 'several changes' : spaced(operation));

export function TopBar({ view }: { view: View }) {
  const blackout = useLive(({ globals }) => globals.blackout);
  const [showsKeys, setShowsKeys] = useState(false);
  const history = useRead('get_history');

  async function step(way: 'undo' | 'redo') {
    if (!history.data?.[way].length) return;
    // With the tag, it never takes back a write that an agent made a moment ago.
    const done = await act(way, {}, { ifMatch: history.etag });
    if (done)
      notify({ tone: 'done', text: `${way === 'undo' ? 'Undid' : 'Redid'} “${inWords(done.operation)}”` });
  }

  useShortcuts({
    b: toggleBlackout,
    '?': () => setShowsKeys(true),
    'mod+z': () => step('undo'),
    'mod+shift+z': () => step('redo'),
    ...Object.fromEntries(VIEWS.map(({ id, label }) => [label[0]!.toLowerCase(), () => goTo(id)])),
  });

  return (
    <header className={styles.bar}>
      <h1>
        <img src={logo} alt="" /> <span>Ledloom</span>
      </h1>
      <nav aria-label="Views">
        {VIEWS.map(({ id, label, icon: Icon }) => (
          <a key={id} href={hrefOf(id)} aria-current={id === view.id ? 'page' : undefined}>
            <Icon aria-hidden /> {label}
          </a>
        ))}
      </nav>
      <div className={styles.tools}>
        <Trouble />
        {(['undo', 'redo'] as const).map((way) => (
          <IconButton
            key={way}
            icon={way === 'undo' ? Undo2 : Redo2}
            label={way === 'undo' ? 'Undo' : 'Redo'}
            title={`${way === 'undo' ? 'Undo' : 'Redo'} ${inWords(history.data?.[way][0] ?? '')}`}
            disabled={!history.data?.[way].length}
            onClick={() => void step(way)}
          />
        ))}
        <IconButton
          icon={Keyboard}
          label="Keyboard shortcuts"
          className={styles.keys}
          onClick={() => setShowsKeys(true)}
        />
        <ShowMode />
        <Button
          tone="danger"
          icon={Power}
          pressed={blackout}
          title="Blackout (B)"
          className={view.id === 'perform' ? styles.spare : undefined}
          onClick={toggleBlackout}
        >
          Blackout
        </Button>
      </div>
      {showsKeys && <KeysDialog onClose={() => setShowsKeys(false)} />}
    </header>
  );
}

function ShowMode() {
  const running = useConnection(({ showRunning }) => showRunning);
  const on = useConnection(({ showMode }) => showMode);
  return (
    <Button
      icon={running ? Lock : LockOpen}
      pressed={on}
      aria-label="Show mode"
      title={
        running ? `${running}, so agents without “live” can only look` : 'Keep agents from changing anything'
      }
      onClick={() => void act('set_show_mode', { enabled: !on })}
    >
      <span className={styles.word}>Show mode</span>
    </Button>
  );
}
