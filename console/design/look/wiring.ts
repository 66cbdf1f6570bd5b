import { modulatorSchema, type Modulation, type Modulator } from '../../../engine/modulation/schema.ts';
import { client } from '../../link/connection.ts';
import { useRead } from '../../link/reads.ts';
import { write } from '../../link/writes.ts';
import { capitalised, counted, inWords } from '../../ui/words.ts';

export const useModulation = () => useRead('get_modulation', {}, { also: ['library', 'rig'] }).data;

export type Kind = Modulator['kind'];

export const KIND_LABELS: Record<Kind, string> = {
  lfo: 'LFO',
  audio: 'Audio',
  noise: 'Noise',
  steps: 'Steps',
  envelope: 'Envelope',
  control: 'Knob',
  smooth: 'Smoothed',
  math: 'Maths',
};

/** These work on the modulator whose place they take. */
export const wrapsAnother = (kind: Kind) => kind === 'smooth' || kind === 'math';

/** A modulator with the engine's defaults, and something to begin with where it has none. */
export function newModulator(kind: Kind, input: string | number = 0): Modulator {
  const seeds: Partial<Record<Kind, object>> = {
    steps: { values: [1, 0.25, 0.75, 0] },
    control: { name: 'energy' },
    smooth: { input },
    math: { operation: 'multiply', a: input, b: 1 },
  };
  return modulatorSchema.parse({ id: Math.random().toString(36).slice(2, 10), kind, ...seeds[kind] });
}

const INPUT_FIELDS = ['rate', 'gate', 'input', 'a', 'b'];

/** The ids of these modulators and of all that feed them. */
export function withInputs({ modulators }: Modulation, ids: string[]): Set<string> {
  const found = new Set(ids);
  for (const id of found) {
    const fields = Object.entries(modulators.find((each) => each.id === id) ?? {});
    for (const [field, value] of fields)
      if (INPUT_FIELDS.includes(field) && typeof value === 'string') found.add(value);
  }
  return found;
}

/** Changes the graph's shape, as it is now, and drops the modulators that this leaves without a use. */
export async function rewire(change: (graph: Modulation) => Modulation): Promise<void> {
  const { data: before, etag } = await client.call('get_modulation');
  const after = change(before);
  const wired = ({ wires }: Modulation) => wires.map(({ from }) => from);
  const served = withInputs(before, wired(before));
  const others = after.modulators.map(({ id }) => id).filter((id) => !served.has(id));
  const needed = withInputs(after, [...wired(after), ...others]);
  const modulators = after.modulators.filter(({ id }) => needed.has(id));
  await write('set_modulation', { modulators, wires: after.wires }, { ifMatch: etag });
}

export function nameOfModulator(modulator: Modulator): string {
  if (modulator.kind === 'audio') return `Audio ${modulator.band}`;
  if (modulator.kind === 'control') return `Knob “${modulator.name}”`;
  if (!('period' in modulator)) return KIND_LABELS[modulator.kind];
  const { period } = modulator;
  const length = 'seconds' in period ? `${period.seconds} s` : counted(period.beats, 'beat');
  return `${modulator.kind === 'lfo' ? capitalised(modulator.shape) : KIND_LABELS[modulator.kind]}, ${length}`;
}

export const leadsToFixtures = (address: string) => /^(fixture|group|tag)\//.test(address);

/** Such as "Scale" or "Heads tilt". */
export function nameOfAddress(address: string): string {
  const [root, ...rest] = address.split('/');
  if (leadsToFixtures(address)) return rest.join(' ').replace(/%2[5f]/gi, decodeURIComponent);
  return inWords(rest.slice(root === 'effect' || root === 'layer' ? 1 : 0).join(' '));
}

/** A name or id as it is written in an address. */
export const addressPart = (name: string) => name.replace(/%(?=2[5f])|\//gi, encodeURIComponent);
