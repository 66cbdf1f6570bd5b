import type { CSSProperties } from 'react';
import { useRead } from '../../link/reads.ts';
import { Callout, Row } from '../../ui/layout.tsx';
import { Meter } from '../../ui/meter.tsx';
import { StateBadge } from '../../ui/state-badge.tsx';
import { dotted } from '../../ui/words.ts';
import styles from './settings.module.css';

const at = (level: number) => ({ '--level': level }) as CSSProperties;

/** What the engine hears. */
export function Heard() {
  const heard = useRead('get_audio', { bands: 32 }, { everyMs: 100 }).data;
  if (!heard) return null;
  const { state, problem, level, spectrum, inputDecibels, bpm, locked } = heard;
  return (
    <>
      <div aria-hidden className={styles.spectrum}>
        {spectrum.map((band, index) => (
          <div key={index} style={at(band)} />
        ))}
      </div>
      <Meter label="Audio level" share={level} />
      <Row>
        <StateBadge state={state} />
        <span className="muted figures">
          {state === 'live' &&
            dotted(locked && bpm ? `${bpm.toFixed(1)} bpm` : 'No beat', `${Math.round(inputDecibels)} dB`)}
        </span>
      </Row>
      {problem && <Callout>{problem}</Callout>}
    </>
  );
}
