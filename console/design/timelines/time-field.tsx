import { TextField } from '../../ui/fields.tsx';
import { formatTime, readTime } from './time.ts';

interface TimeFieldProps {
  label: string;
  hint?: string;
  value: number;
  min?: number;
  max: number;
  onCommit: (seconds: number) => unknown;
}

export function TimeField({ value, min = 0, max, onCommit, ...labels }: TimeFieldProps) {
  function commit(text: string) {
    const time = readTime(text);
    if (time >= min && time <= max) return onCommit(time);
    throw new Error(`${labels.label} must be from ${formatTime(min)} to ${formatTime(max)}.`);
  }
  return <TextField {...labels} value={formatTime(value)} onCommit={commit} />;
}
