import { cueWithId } from '../cues/lookup.ts';
import { levelOf, nearestIn, valueAtLevel } from '../parameters/range.ts';
import { findParameter, type Parameter, parameterAt } from '../parameters/resolve.ts';
import type { State } from '../state.ts';
import type { Action, Command, ParameterAction } from './schema.ts';

/** How near a fader must come to a value to take it over, as a share of its travel. */
const TAKEOVER_REACH = 0.02;

/** What a control has asked for. It is worked out when its turn comes, from the state as it is by then. */
export interface Step {
  /** Names a fader, whose later step replaces one that is still waiting. */
  fader?: string;
  /** It may throw a `Refusal`. */
  commands(state: State): Command[];
}

export function setTo(address: string, value: number): Command {
  return { operation: 'set_parameter', input: { address, value } };
}

/** The action's ends as levels of the parameter. The first may be the greater. */
function endsOf(parameter: Parameter, { from, to }: ParameterAction): [number, number] {
  const level = (value: number | undefined, otherwise: number) =>
    value === undefined ? otherwise : levelOf(parameter, nearestIn(parameter, value));
  return [level(from, 0), level(to, 1)];
}

/** `position` is the control's, from 0 to 1. */
function valueAt(parameter: Parameter, action: ParameterAction, position: number): number {
  const { from = parameter.min, to = parameter.max } = action;
  if (!parameter.whole) return nearestIn(parameter, from * (1 - position) + to * position);
  const [low, high] = endsOf(parameter, action);
  return valueAtLevel(parameter, low + (high - low) * position);
}

/** Where the control would stand at that value. */
function positionAt(parameter: Parameter, action: ParameterAction, value: number): number {
  const [low, high] = endsOf(parameter, action);
  const travelled = levelOf(parameter, value) - low;
  return low === high ? Number(travelled === 0) : Math.min(1, Math.max(0, travelled / (high - low)));
}

/** With soft takeover, it acts only if the value lies on the fader's way from `previous` to `position`. */
export function move(state: State, action: ParameterAction, position: number, previous = position) {
  const parameter = findParameter(state, action.address);
  const value = valueAt(parameter, action, position);
  if (action.softTakeover && parameter.value !== null) {
    const current = positionAt(parameter, action, parameter.value);
    // Through the values, since one step of a menu covers a stretch of the fader.
    const way = [valueAt(parameter, action, previous), value].map((at) => positionAt(parameter, action, at));
    if (current < Math.min(...way) - TAKEOVER_REACH || current > Math.max(...way) + TAKEOVER_REACH) return [];
  }
  return value === parameter.value ? [] : [setTo(action.address, value)];
}

export function switchTo(state: State, action: ParameterAction, on: boolean | 'other'): Command[] {
  const position = on === 'other' ? (positionOf(state, action) ?? 0) < 0.5 : on;
  return [setTo(action.address, valueAt(findParameter(state, action.address), action, Number(position)))];
}

/** Where a control's fader or light belongs, from 0 to 1. Undefined if its action has no state to show. */
export function positionOf(state: State, action: Action): number | undefined {
  if (action.kind === 'parameter') {
    const parameter = parameterAt(state, action.address);
    if (typeof parameter === 'string' || parameter.value === null) return 0;
    return positionAt(parameter, action, parameter.value);
  }
  const { deck } = state.live;
  const { number, path, id } = action.input;
  switch (action.operation) {
    case 'go_cue':
      return Number(cueWithId(state.show, deck.cue)?.number === number);
    case 'activate_content':
      return Number(deck.look.source?.path === path);
    case 'activate_palette':
      return Number(deck.look.palette === id);
    case 'go_page':
      return Number(deck.page === id);
  }
  return undefined;
}
