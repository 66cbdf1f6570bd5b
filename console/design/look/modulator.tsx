import { AUDIO_BANDS } from '../../../engine/audio/schema.ts';
import { OPERATIONS, SHAPES, type Modulation, type Modulator } from '../../../engine/modulation/schema.ts';
import { write } from '../../link/writes.ts';
import { Segmented, type Option } from '../../ui/button.tsx';
import { Disclosure } from '../../ui/disclosure.tsx';
import { NumberField, Select } from '../../ui/fields.tsx';
import { percent, Slider } from '../../ui/slider.tsx';
import { optionsOf } from '../../ui/words.ts';
import styles from './modulation.module.css';
import { AudioState, Knob, Period, Steps } from './modulator-parts.tsx';
import {
  KIND_LABELS,
  nameOfAddress,
  nameOfModulator,
  newModulator,
  rewire,
  withInputs,
  type Kind,
} from './wiring.ts';

/** Deeper inputs can be chosen but show no fields, as a graph may be hundreds deep. */
const DEEPEST = 3;
const FIXED = 'fixed';
const SHARED = 'shared ';

/** The modulators that move some parameter, named after it. */
export function sharedOptions({ modulators, wires }: Modulation, except: unknown[]): Option<string>[] {
  return modulators.flatMap((modulator) => {
    const wire = wires.find(({ from }) => from === modulator.id);
    if (!wire || except.includes(modulator.id)) return [];
    return { value: modulator.id, label: `With ${nameOfAddress(wire.to)} (${nameOfModulator(modulator)})` };
  });
}

interface ChoiceProps {
  label: string;
  bare?: boolean;
  graph: Modulation;
  /** A modulator's id, or a fixed number. */
  value: string | number;
  /** The modulator whose input this is. Only an input can be a fixed number. */
  reader?: string;
  /** The graph with this wire or input led to `source`. */
  point: (graph: Modulation, source: string | number) => Modulation;
}

/** Another kind is always a new modulator, so that whatever shares the present one carries on. */
export function ModulatorChoice({ label, bare, graph, value, reader, point }: ChoiceProps) {
  const shared = sharedOptions(graph, [value]).filter(
    (each) => !reader || !withInputs(graph, [each.value]).has(reader),
  );
  function choose(choice: string) {
    if (choice === FIXED) return rewire((now) => point(now, 1));
    if (choice.startsWith(SHARED)) return rewire((now) => point(now, choice.slice(SHARED.length)));
    const made = newModulator(choice as Kind, value);
    return rewire((now) => point({ ...now, modulators: [...now.modulators, made] }, made.id));
  }
  return (
    <Select<string>
      label={label}
      bare={bare}
      value={graph.modulators.find(({ id }) => id === value)?.kind ?? FIXED}
      options={[
        ...(reader ? [{ value: FIXED, label: 'A fixed number' }] : []),
        ...Object.entries(KIND_LABELS).map(([kind, name]) => ({ value: kind, label: name })),
        ...shared.map((each) => ({ ...each, value: SHARED + each.value })),
      ]}
      onChange={choose}
    />
  );
}

interface FieldsProps {
  graph: Modulation;
  modulator: Modulator;
  depth?: number;
}

export function ModulatorFields({ graph, modulator, depth = 0 }: FieldsProps) {
  const { id } = modulator;
  const set = (field: string) => (value: unknown) =>
    write('update_modulator', { id, changes: { [field]: value } });
  const numberAt = (field: string) => Reflect.get(modulator, field) as number;
  const share = (field: string, label: string) => (
    <Slider label={label} value={numberAt(field)} format={percent} onChange={set(field)} />
  );
  const seconds = (field: string, label: string) => (
    <NumberField label={`${label} (s)`} min={0} value={numberAt(field)} onCommit={set(field)} />
  );
  const input = (field: string, label: string) => <Input {...{ graph, modulator, depth, field, label }} />;
  const timing = 'period' in modulator && (
    <>
      <Period value={modulator.period} set={set('period')} />
      <Disclosure title="Phase and rate" open={typeof modulator.rate === 'string'}>
        {share('phase', 'Phase')}
        {input('rate', 'Rate')}
      </Disclosure>
    </>
  );

  switch (modulator.kind) {
    case 'lfo':
      return (
        <>
          <Segmented
            label="Shape"
            value={modulator.shape}
            options={optionsOf(SHAPES)}
            onChange={set('shape')}
          />
          {modulator.shape === 'square' && share('width', 'Width')}
          {timing}
        </>
      );
    case 'noise':
    case 'steps':
      return (
        <>
          {modulator.kind === 'steps' && <Steps values={modulator.values} set={set('values')} />}
          {share('slide', 'Slide')}
          {timing}
        </>
      );
    case 'envelope':
      return (
        <>
          {input('gate', 'Triggered by')}
          <div className={styles.line}>
            {seconds('attackSeconds', 'Attack')}
            {seconds('decaySeconds', 'Decay')}
            {seconds('releaseSeconds', 'Release')}
          </div>
          {share('sustain', 'Sustain')}
        </>
      );
    case 'audio':
      return (
        <>
          <Segmented
            label="Band"
            value={modulator.band}
            options={optionsOf(AUDIO_BANDS)}
            onChange={set('band')}
          />
          <AudioState />
        </>
      );
    case 'control':
      return <Knob name={modulator.name} rename={set('name')} />;
    case 'smooth':
      return (
        <>
          {input('input', 'Follows')}
          <div className={styles.line}>
            {seconds('riseSeconds', 'Rise')}
            {seconds('fallSeconds', 'Fall')}
          </div>
        </>
      );
    case 'math':
      return (
        <>
          {input('a', 'First')}
          <Select
            label="Operation"
            value={modulator.operation}
            options={optionsOf(OPERATIONS)}
            onChange={set('operation')}
          />
          {input('b', 'Second')}
        </>
      );
  }
}

/** A field that is a number or another modulator. */
function Input({
  graph,
  modulator,
  depth,
  field,
  label,
}: Required<FieldsProps> & { field: string; label: string }) {
  const { id } = modulator;
  const value = Reflect.get(modulator, field) as string | number;
  const source = graph.modulators.find((each) => each.id === value);
  return (
    <>
      <div className={styles.line}>
        <ModulatorChoice
          {...{ label, graph, value }}
          reader={id}
          point={(now, to) => ({
            ...now,
            modulators: now.modulators.map((each) => (each.id === id ? { ...each, [field]: to } : each)),
          })}
        />
        {typeof value === 'number' && (
          <NumberField
            label={`${label} number`}
            bare
            value={value}
            onCommit={(number) => write('update_modulator', { id, changes: { [field]: number } })}
          />
        )}
      </div>
      {source && depth < DEEPEST && (
        <div role="group" aria-label={`${label}: ${KIND_LABELS[source.kind]}`} className={styles.nested}>
          <ModulatorFields key={source.id} graph={graph} modulator={source} depth={depth + 1} />
        </div>
      )}
    </>
  );
}
