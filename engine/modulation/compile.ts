import { AUDIO } from '../audio/frame.ts';
import { memoize } from '../memoize.ts';
import { feeding, inputsOf } from './graph.ts';
import { type Instruction, type ModulationPlan, OP, type Program, type WirePlan } from './program.ts';
import type { Modulation, Modulator, Wire } from './schema.ts';
import { leadsToRig } from './wires.ts';

/** What the render thread plays of a look's modulation. */
export const pictureModulation = memoize(({ modulators, wires }: Modulation): ModulationPlan | undefined => {
  const own = wires.filter((wire) => !leadsToRig(wire));
  return own.length > 0 ? compile(modulators, own) : undefined;
});

/** Only what the wires need is in the program. */
export function compile(modulators: readonly Modulator[], wires: readonly Wire[]): ModulationPlan {
  const sources = wires.map(({ from }) => from);
  const ordered = feeding(modulators, sources);
  const places = new Map(ordered.map(({ id }, place) => [id, place]));
  const program: Program = ordered.map((modulator) => instructionOf(modulator, places));
  const planOf = ({ from, to, range, depth, centered }: Wire): WirePlan => ({
    from: places.get(from)!,
    to,
    range,
    depth,
    center: centered ? 0.5 : 0,
  });
  return { program, wires: wires.map(planOf) };
}

function instructionOf(modulator: Modulator, places: Map<string, number>): Instruction {
  const [a = 0, b = 0] = inputsOf(modulator);
  return {
    id: modulator.id,
    op: OP[modulator.kind],
    name: '',
    a: typeof a === 'string' ? places.get(a)! : -1,
    b: typeof b === 'string' ? places.get(b)! : -1,
    constantA: typeof a === 'number' ? a : 0,
    constantB: typeof b === 'number' ? b : 0,
    cycle: 0,
    onBeat: false,
    phase: 0,
    share: 0,
    numbers: [],
    ...timingOf(modulator),
    ...settingsOf(modulator),
  };
}

function timingOf(modulator: Modulator): Partial<Instruction> {
  if (!('period' in modulator)) return {};
  const { period, phase } = modulator;
  const count = modulator.kind === 'steps' ? modulator.values.length : 1;
  const onBeat = 'beats' in period;
  return { phase, onBeat, cycle: count * (onBeat ? period.beats : period.seconds) };
}

function settingsOf(modulator: Modulator): Partial<Instruction> {
  switch (modulator.kind) {
    case 'lfo':
      return { name: modulator.shape, share: modulator.width };
    case 'noise':
      return { share: modulator.slide, numbers: [seedOf(modulator.id)] };
    case 'steps':
      return { share: modulator.slide, numbers: modulator.values };
    case 'envelope': {
      const { attackSeconds, decaySeconds, releaseSeconds, sustain } = modulator;
      return { share: sustain, numbers: [attackSeconds, decaySeconds, releaseSeconds] };
    }
    case 'audio':
      return { numbers: [AUDIO[modulator.band]] };
    case 'control':
      return { name: modulator.name };
    case 'math':
      return { name: modulator.operation };
    case 'smooth':
      return { numbers: [modulator.riseSeconds, modulator.fallSeconds] };
  }
}

/** From the id, so that a cue's noise is the same in every thread, preview and showing. */
function seedOf(id: string): number {
  return [...id].reduce((seed, letter) => Math.imul(seed ^ letter.codePointAt(0)!, 16_777_619), 1);
}
