import { reachSchema, type Wire } from '../../../engine/modulation/schema.ts';
import type { ParameterView } from '../../../engine/parameters/schema.ts';
import { act, write } from '../../link/writes.ts';
import { Segmented, type Option } from '../../ui/button.tsx';
import { NumberField, Select } from '../../ui/fields.tsx';
import { percent, Slider } from '../../ui/slider.tsx';
import styles from './modulation.module.css';
import { leadsToFixtures } from './wiring.ts';

const MODES = [
  { value: 'range', label: 'Sweep' },
  { value: 'added', label: 'Add' },
  { value: 'centered', label: 'Swing' },
] as const;
const [DEPTH, SPREAD] = [reachSchema.shape.depth.unwrap(), reachSchema.shape.spread.unwrap()];

/** How far a wire moves its parameter: between two values, or by a share of the range from the one that is set. */
export function Reach({
  wire,
  range,
  options,
}: {
  wire: Wire;
  range: ParameterView;
  options?: Option<number>[];
}) {
  const { targetId: _, ...stored } = wire;
  const { from, to, depth, centered, spread } = wire;
  const { min, max } = range;
  const whole = [range.options?.[0] ?? min, range.options?.at(-1) ?? max] as const;
  const ends = wire.range ?? whole;
  const change = (changes: Partial<Wire>) => write('update_wire', { ...stored, ...changes });

  function setMode(mode: (typeof MODES)[number]['value']) {
    const reach =
      mode === 'range' ? { range: wire.range } : { depth: depth ?? 0.25, centered: mode === 'centered' };
    return act('update_wire', { from, to, spread, ...reach });
  }

  return (
    <>
      <Segmented
        label="How it moves the value"
        value={depth === undefined ? 'range' : centered ? 'centered' : 'added'}
        options={MODES}
        onChange={setMode}
      />
      {depth === undefined ? (
        <div className={styles.line}>
          {['From', 'To'].map((label, end) => {
            const onChange = (value: number) =>
              change({ range: end === 0 ? [value, ends[1]] : [ends[0], value] });
            const common = { label, value: ends[end]!, onChange };
            return options ? (
              <Select key={label} {...common} options={options} />
            ) : (
              <Slider
                key={label}
                {...common}
                min={min}
                max={max}
                home={whole[end]}
                step={range.whole ? 1 : undefined}
              />
            );
          })}
        </div>
      ) : (
        <Slider
          label={centered ? 'Around the set value' : 'Added to the set value'}
          value={depth}
          min={DEPTH.minValue!}
          max={DEPTH.maxValue!}
          home={0}
          format={percent}
          onChange={(value) => change({ depth: value })}
        />
      )}
      {leadsToFixtures(to) && (
        <NumberField
          label="Cycles from the first fixture to the last"
          value={spread ?? 0}
          min={SPREAD.minValue!}
          max={SPREAD.maxValue!}
          onCommit={(value) => change({ spread: value })}
        />
      )}
    </>
  );
}
