import { Zap } from 'lucide-react';
import { lazy, Suspense } from 'react';
import type { ParameterInfo, ParameterValue } from '../../../engine/content/schema.ts';
import { MAX_TEXT_LENGTH } from '../../../engine/media/schema.ts';
import { useRead } from '../../link/reads.ts';
import { Button } from '../../ui/button.tsx';
import { NumberField, Select, TextField } from '../../ui/fields.tsx';
import { reportProblem } from '../../ui/notices.ts';
import { capitalised, inWords } from '../../ui/words.ts';
import { ControlRow, NumberRow, SwitchRow } from './control-row.tsx';
import styles from './controls.module.css';

// It brings the engine's colour parser with it.
const ColorControl = lazy(async () => ({ default: (await import('./color-control.tsx')).ColorControl }));

/** A slider has no pixel for each of more whole numbers than this. */
const MOST_SLIDER_STEPS = 1000;

interface ParameterProps {
  parameter: ParameterInfo;
  address: string;
  value: ParameterValue;
  set: (value: ParameterValue) => Promise<unknown>;
}

export function ParameterControl({ parameter, address, value, set }: ParameterProps) {
  const { name, type, description } = parameter;
  const label = parameter.label === name ? inWords(name) : capitalised(parameter.label || name);
  const row = { address, label, description };
  const options = parameter.options?.map((option) => ({ ...option, label: capitalised(option.label) }));
  if (options) {
    return (
      <ControlRow {...row} options={options}>
        <Select label={label} className={styles.inline} value={value} options={options} onChange={set} />
      </ControlRow>
    );
  }
  switch (type) {
    case 'float':
    case 'long': {
      const number = { value: value as number, min: parameter.min as number, max: parameter.max as number };
      if (type === 'float' || number.max - number.min <= MOST_SLIDER_STEPS)
        return (
          <NumberRow
            {...row}
            {...number}
            home={parameter.default as number}
            step={type === 'long' ? 1 : undefined}
          />
        );
      return (
        <ControlRow {...row}>
          <NumberField label={label} className={styles.inline} integer {...number} onCommit={set} />
        </ControlRow>
      );
    }
    case 'bool':
      return <SwitchRow {...row} checked={value as boolean} />;
    case 'event':
      return (
        <ControlRow {...row}>
          <Button icon={Zap} className={styles.event} onClick={() => void set(true).catch(reportProblem)}>
            <span className="ellipsis">{label}</span>
          </Button>
        </ControlRow>
      );
    case 'point2D':
      return ['x', 'y'].map((axis, index) => {
        const [now, home, min, max] = [value, parameter.default, parameter.min, parameter.max].map(
          (point) => (point as number[] | undefined)?.[index],
        );
        const own = { address: `${address}/${axis}`, label: `${label} ${axis.toUpperCase()}`, description };
        return <AxisRow key={axis} {...own} value={now!} home={home} min={min} max={max} />;
      });
    case 'color':
      return (
        <Suspense>
          <ColorControl {...row} value={value as string} set={set} />
        </Suspense>
      );
    case 'text':
      return (
        <div className={styles.plain} title={description}>
          <TextField
            label={label}
            className={styles.inline}
            multiline
            maxLength={MAX_TEXT_LENGTH}
            value={value as string}
            onCommit={set}
          />
        </div>
      );
  }
}

/** A point need not state a range. The engine then chooses one. */
function AxisRow(row: Parameters<typeof NumberRow>[0]) {
  const chosen = useRead('get_parameter', { address: row.address }, { enabled: row.min === undefined }).data;
  return <NumberRow {...row} min={row.min ?? chosen?.min} max={row.max ?? chosen?.max} />;
}
