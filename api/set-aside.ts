import { planOf } from '../engine/plan/plan-of.ts';
import { describeSetAside, type Suspect, suspectsIn } from '../engine/plan/set-aside.ts';
import type { State } from '../engine/state.ts';

/** Why the live look, or the transition that leads to it, is not what the wall shows. */
export function setAsideWarnings(state: State, suspects: readonly Suspect[]): string[] {
  return suspectsIn(planOf(state).takes[0], suspects).map(describeSetAside);
}

/** For the reply to a control that has begun a take. */
export function withSetAside(result: unknown, state: State, suspects: readonly Suspect[]): unknown {
  const reply = result as { warnings: string[] };
  return { ...reply, warnings: [...reply.warnings, ...setAsideWarnings(state, suspects)] };
}
