import { Cable } from 'lucide-react';
import { useLive } from '../link/connection.ts';
import { usePreferences } from '../link/preferences.ts';
import { useRead } from '../link/reads.ts';
import { Segmented } from '../ui/button.tsx';
import { Badge, Callout, Panel } from '../ui/layout.tsx';
import { LedPicture } from '../ui/led-picture.tsx';
import { LivePicture } from '../ui/picture.tsx';
import { hrefOf } from '../ui/route.ts';
import { useShortcuts } from '../ui/shortcuts.ts';
import { FadeBar } from './fade-bar.tsx';
import styles from './output.module.css';

const VIEWS = [
  { value: 'canvas', label: 'Canvas' },
  { value: 'rig', label: 'LEDs' },
] as const;

export function Output({ className }: { className?: string }) {
  const view = usePreferences(({ liveView }) => liveView);
  const hasNoRig = useRead('list_fixtures', { limit: 1 }).data?.page.total === 0;
  const warnings = useLive((live) => live.warnings);
  useShortcuts({ v: () => usePreferences.setState({ liveView: view === 'rig' ? 'canvas' : 'rig' }) });
  return (
    <Panel
      title="Live"
      flush
      className={className}
      tools={
        <Segmented
          label="Show"
          value={view}
          options={VIEWS}
          onChange={(liveView) => usePreferences.setState({ liveView })}
        />
      }
    >
      <div className={styles.screen}>
        {view === 'rig' ? <LedPicture /> : <LivePicture />}
        <FadeBar />
      </div>
      <Playing />
      {(hasNoRig || warnings.length > 0) && (
        <div className={styles.notes}>
          {hasNoRig && (
            <Callout tone="plain">
              <Cable aria-hidden /> No LEDs yet. <a href={hrefOf('rig', 'setup')}>Set up a panel</a>
            </Callout>
          )}
          {warnings.length > 0 && <Callout>{warnings.join('\n')}</Callout>}
        </div>
      )}
    </Panel>
  );
}

function Playing() {
  const cue = useLive((live) => live.cue);
  const path = useLive(({ source }) => source?.path);
  const dark = useLive(({ globals }) =>
    globals.blackout ? 'Blackout' : globals.dimmer === 0 && 'Dimmer at 0',
  );
  return (
    <p className={styles.playing}>
      {cue && <b className="figures">{cue.number}</b>}
      {cue || path ? (
        <span className="ellipsis">{cue?.name ?? path?.split('/').at(-1)}</span>
      ) : (
        <span className="muted">
          Nothing is playing. <a href={hrefOf('design')}>Pick a source</a>
        </span>
      )}
      {cue?.modified && <Badge>Changed</Badge>}
      {dark && <Badge tone="danger">{dark}</Badge>}
    </p>
  );
}
