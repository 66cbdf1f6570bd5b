import type { Interval } from '../../engine/cues/schema.ts';
import { NumberField, Select } from '../ui/fields.tsx';
import styles from './controls.module.css';

const UNITS = [
  { value: 'seconds', label: 'seconds' },
  { value: 'beats', label: 'beats' },
] as const;

interface IntervalProps {
  label: string;
  value: Interval | null;
  /** What an empty field means, if it may be empty. */
  none?: string;
  onChange: (interval: Interval | null) => unknown;
}

export function IntervalField({ label, value, none, onChange }: IntervalProps) {
  const unit = value && 'beats' in value ? 'beats' : 'seconds';
  const amount = value ? Object.values(value)[0] : undefined;
  const set = (to: typeof unit, number: number) =>
    onChange(to === 'beats' ? { beats: number } : { seconds: number });
  return (
    <div className={styles.interval}>
      <NumberField
        label={label}
        placeholder={none}
        min={0}
        value={amount}
        onCommit={(number) => set(unit, number)}
        onClear={none ? () => onChange(null) : undefined}
      />
      <Select<typeof unit>
        bare
        label={`${label}: unit`}
        disabled={!value}
        value={unit}
        options={UNITS}
        onChange={(to) => set(to, amount!)}
      />
    </div>
  );
}
