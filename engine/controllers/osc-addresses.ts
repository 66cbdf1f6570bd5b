import type { OscMessage, OscValue } from '../formats/osc.ts';
import { nearestIn } from '../parameters/range.ts';
import { findParameter, parameterAt } from '../parameters/resolve.ts';
import { COMPOSITION_SLOTS, MASTER_SLOTS } from '../parameters/slots.ts';
import { invalidField } from '../refusal.ts';
import type { State } from '../state.ts';
import { BPM_RANGE } from '../tempo/schema.ts';
import { move, positionOf, setTo, type Step, switchTo } from './actions.ts';
import { CHOICE_KINDS, choiceCalled, type ChoiceKind, choose, liveChoice } from './choices.ts';
import { faderUnlessPressed } from './hands.ts';
import type { Command } from './schema.ts';

/** An address that works without a mapping. */
interface BuiltIn {
  /** Undefined for a button's release. */
  step(value: OscValue | undefined): Step | undefined;
  /** What feedback sends on it. */
  read(state: State): OscValue | undefined;
}

/** Text fields of control surfaces send their numbers as strings. */
export function numberIn(value: OscValue | undefined): number | undefined {
  const number = typeof value === 'string' && value.trim() === '' ? NaN : Number(value);
  return Number.isFinite(number) ? number : undefined;
}

function button(command: (state: State) => Command, read: BuiltIn['read'] = () => undefined): BuiltIn {
  const step = { commands: (state: State) => [command(state)] };
  return { read, step: (value) => (numberIn(value) === 0 ? undefined : step) };
}

function fader(
  name: string,
  commands: (state: State, value: number | undefined) => Command[],
  read: BuiltIn['read'],
): BuiltIn {
  const step = (given: OscValue | undefined): Step => {
    const value = numberIn(given);
    return {
      fader: value === undefined ? undefined : faderUnlessPressed(name, value),
      commands: (state) =>
        given !== undefined && value === undefined ? needsNumber(name) : commands(state, value),
    };
  };
  return { step, read };
}

function needsNumber(name: string): never {
  throw invalidField(name, 'needs a number', 'Send an integer or a float.');
}

/** In the parameter's own units, or as a level across its range. Without a value, a switch flips. */
function parameter(address: string, unit: 'value' | 'level'): BuiltIn {
  const action = { kind: 'parameter', address } as const;
  const commands = (state: State, value: number | undefined) => {
    const found = findParameter(state, address);
    if (value === undefined)
      return found.whole && found.max - found.min === 1
        ? switchTo(state, action, 'other')
        : needsNumber(address);
    return unit === 'level' ? move(state, action, value) : [setTo(address, nearestIn(found, value))];
  };
  return fader(address, commands, (state) => {
    if (unit === 'level') return positionOf(state, action);
    const found = parameterAt(state, address);
    return typeof found === 'string' ? undefined : (found.value ?? undefined);
  });
}

function choice(kind: ChoiceKind, called: string): BuiltIn {
  if (called === '') {
    const step = (value: OscValue | undefined) =>
      value ? { commands: (state: State) => [choose(state, kind, String(value))] } : undefined;
    return { step, read: () => undefined };
  }
  return button(
    (state) => choose(state, kind, called),
    (state) => {
      const named = choiceCalled(state, kind, called);
      return named && Number(named === liveChoice(state, kind));
    },
  );
}

const bpm = fader(
  'bpm',
  (_state, value = needsNumber('bpm')) => [
    { operation: 'set_bpm', input: { bpm: nearestIn({ ...BPM_RANGE, whole: false }, value) } },
  ],
  ({ live }) => live.tempo.grid.bpm,
);
const status = (read: BuiltIn['read']): BuiltIn => ({ read, step: () => undefined });

const FIXED: [string, BuiltIn][] = [
  ...[...MASTER_SLOTS, ...COMPOSITION_SLOTS].map(({ name, address }): [string, BuiltIn] => [
    `/global/${name}`,
    parameter(address, 'value'),
  ]),
  ['/global/bpm', bpm],
  ['/global/tap', button(() => ({ operation: 'tap_tempo', input: {} }))],
  ['/global/resync', button(() => ({ operation: 'resync_tempo', input: {} }))],
  ...CHOICE_KINDS.flatMap((kind): [string, BuiltIn][] => [
    [`/status/${kind}/number`, status((state) => liveChoice(state, kind)?.number ?? -1)],
    [`/status/${kind}/name`, status((state) => liveChoice(state, kind)?.name ?? '')],
  ]),
];
const fixedByAddress = new Map(FIXED.map(([address, builtIn]) => [address.toLowerCase(), builtIn]));

/** Every sender gets feedback on these, whether it has used them or not. */
export const ALWAYS_REPORTED = FIXED.map(([address]) => address);

export function builtInAt(address: OscMessage['address']): BuiltIn | undefined {
  const fixed = fixedByAddress.get(address.toLowerCase());
  if (fixed) return fixed;
  const [, first = '', ...parts] = address.split('/');
  const [root, rest] = [first.toLowerCase(), parts.join('/')];
  const kind = CHOICE_KINDS.find((each) => each === root);
  if (kind) return choice(kind, rest);
  if (root === 'parameter') return parameter(rest, 'value');
  return root === 'level' ? parameter(rest, 'level') : undefined;
}
