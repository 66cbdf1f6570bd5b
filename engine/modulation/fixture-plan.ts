import type { TimedFade } from '../merge/plan.ts';
import type { Plan } from '../plan/plan.ts';
import type { Program } from './program.ts';

/** What modulators in the output thread need of the plan. */
export type Surroundings = Pick<Plan, 'tempo' | 'speed' | 'controls'>;

/** The wires to fixtures of the looks that are showing, for one rig. */
export interface FixtureModulationPlan {
  /** Oldest first. Each fades in over all those before it. */
  looks: { takeId: number; fade: TimedFade }[];
  wires: FixtureWire[];
  /** Rows of `MOVED`, one for each control of a fixture. */
  controls: Float64Array;
  /** Rows of `TAP` and of `MOVED_RUN`, in the order of the controls. */
  taps: Int32Array;
  runs: Int32Array;
}

/** It gives the level `start + span × value`, where the value is that of its program's last instruction. */
export interface FixtureWire {
  /** Carries its modulators' state from plan to plan. */
  key: string;
  look: number;
  program: Program;
  /** One for each lane. */
  lags: Float64Array;
  adds: boolean;
  start: number;
  span: number;
}

/**
 * `origin` and `exponent` are as in `HOLD`. `low` and `high` are its values at the levels 0 and 1, less the origin.
 * `taps` and `runs` count its rows.
 */
// prettier-ignore
export const MOVED = { origin: 0, exponent: 1, low: 2, high: 3, gamma: 4, fine: 5, taps: 6, runs: 7, width: 8 } as const;

/** A wire's say in a control. One that `dims` is an intensity on a fixture without a dimmer channel. */
export const TAP = { wire: 0, lane: 1, dims: 2, width: 3 } as const;

export const MOVED_RUN = { offset: 0, count: 1, stride: 2, width: 3 } as const;
