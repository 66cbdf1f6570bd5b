import type { Grid } from '../../engine/rig/layout-schema.ts';
import { Button } from '../ui/button.tsx';
import { Stack } from '../ui/layout.tsx';
import styles from './rig.module.css';

export type Wiring = Pick<Grid, 'wiring' | 'start'>;

const STARTS: Record<Grid['start'], string> = {
  'top-left': 'Top left',
  'top-right': 'Top right',
  'bottom-left': 'Bottom left',
  'bottom-right': 'Bottom right',
};

const RUNS: Record<Grid['wiring'], string> = {
  serpentine: 'Snaking rows',
  rows: 'Straight rows',
  'serpentine-columns': 'Snaking columns',
  columns: 'Straight columns',
};

/** One drawing of rows from the top left, mirrored into the other fifteen. */
function WiringPicture({ wiring, start, startOnly }: Wiring & { startOnly?: boolean }) {
  const mirror = `scale(${start.endsWith('right') ? -1 : 1} ${start.startsWith('bottom') ? -1 : 1})`;
  const swap = wiring.endsWith('columns') ? 'matrix(0 1 1 0 0 0)' : '';
  return (
    <svg aria-hidden viewBox="-20 -20 40 40" width="100%" style={{ maxWidth: 'var(--picture, 44px)' }}>
      <g
        transform={`${mirror} ${swap}`}
        fill="none"
        stroke="currentColor"
        strokeWidth={1.5}
        strokeLinejoin="round"
      >
        {startOnly ? (
          <rect x={-14} y={-14} width={28} height={28} opacity={0.4} />
        ) : wiring.startsWith('serpentine') ? (
          <path d="M-14-14H14V0H-14V14H14M10 10.5L14 14 10 17.5" />
        ) : (
          <>
            <path d="M-14-14H14M-14 0H14M-14 14H14M10 10.5L14 14 10 17.5" />
            <path d="M14-14L-14 0M14 0L-14 14" strokeDasharray="2 2" strokeWidth={1} opacity={0.5} />
          </>
        )}
        <circle cx={-14} cy={-14} r={4} fill="var(--live)" stroke="none" />
      </g>
    </svg>
  );
}

interface PickerProps {
  value: Wiring;
  onChange: (changes: Partial<Wiring>) => unknown;
  /** What is chained. */
  unit?: string;
}

export function WiringPicker({ value, onChange, unit = 'LED' }: PickerProps) {
  const tiles = (field: keyof Wiring, label: string, names: Record<string, string>) => (
    <Stack role="group" aria-label={label} style={{ gap: 4 }}>
      <span className="muted">{label}</span>
      <div className={styles.tiles}>
        {Object.entries(names).map(([choice, name]) => (
          <Button
            key={choice}
            pressed={value[field] === choice}
            onClick={() => onChange({ [field]: choice })}
          >
            <WiringPicture
              wiring={value.wiring}
              start={value.start}
              {...{ [field]: choice }}
              startOnly={field === 'start'}
            />
            {name}
          </Button>
        ))}
      </div>
    </Stack>
  );
  return (
    <>
      {tiles('start', `First ${unit}, seen from the front`, STARTS)}
      {tiles('wiring', `From ${unit} to ${unit}`, RUNS)}
    </>
  );
}
