import type { Modulator, OPERATIONS, SHAPES, Wire } from './schema.ts';

// Types and numbers only: the render and output threads load this file.

export const OP = {
  lfo: 0,
  noise: 1,
  steps: 2,
  envelope: 3,
  audio: 4,
  control: 5,
  math: 6,
  smooth: 7,
} as const;

/** One modulator. All have the same fields, which keeps the loop over them fast; those not used are 0. */
export interface Instruction {
  /** Carries its state across edits. */
  id: string;
  op: (typeof OP)[Modulator['kind']];
  /** Its shape, operation or control value's name. */
  name: (typeof SHAPES)[number] | (typeof OPERATIONS)[number] | (string & {});
  /** The places of its two inputs, which come before it; −1 stands for the constant. */
  a: number;
  b: number;
  constantA: number;
  constantB: number;
  /** The length of a cycle, in beats if `onBeat` and otherwise in seconds. */
  cycle: number;
  onBeat: boolean;
  phase: number;
  /** A square's width, a slide or a sustain. */
  share: number;
  /** A sequence's values, an envelope's or a smoother's times, a noise's seed or an audio band's place. */
  numbers: number[];
}

/** Each instruction after those that it reads. */
export type Program = Instruction[];

export interface WirePlan extends Pick<Wire, 'to' | 'range'> {
  /** The place of its modulator in the program. */
  from: number;
  /** Undefined for a wire that replaces the value. */
  depth: number | undefined;
  /** The modulator's value at which a depth adds nothing. */
  center: number;
}

/** The modulation of a look's picture. */
export interface ModulationPlan {
  program: Program;
  wires: WirePlan[];
}
