import { setAttributes, withDirect } from '../direct/manual.ts';
import { fixturesOf } from '../direct/targets.ts';
import { updateLayer } from '../live/edit-layers.ts';
import { updateEffect, updateSource } from '../live/edit-look.ts';
import { writeColor } from '../palettes/colors.ts';
import { invalidField, notFound } from '../refusal.ts';
import { withComposition } from '../show/change.ts';
import { nameSchema } from '../show/text-schema.ts';
import type { State } from '../state.ts';
import { addressOf, byName, partsOf } from './address.ts';
import { attributeFault, readAttributeAddress, RIG_ROOTS } from './attributes.ts';
import { controlIndex } from './control-index.ts';
import { setControlValue } from './control-values.ts';
import { LOOK_ROOTS, type LookParameter, lookParameterAt, parametersOfLook } from './in-look.ts';
import { describeRange, LEVEL_RANGE, levelOf, nearestIn, type Range, valueAtLevel } from './range.ts';
import type { ParameterView } from './schema.ts';
import { MASTER_SLOTS } from './slots.ts';

export const ADDRESS_HINT = "list_parameters gives the live look's addresses.";

/** A number of the live state. */
export interface Parameter extends Range {
  /** In its stable spelling, which is the one that playback knows it by. */
  address: string;
  value: number | null;
  /** The state with this value, which must be in range. */
  set(value: number): State;
}

/** The parameter at an address, or why there is none. */
export function parameterAt(state: State, address: string): Parameter | string {
  const [first = '', ...rest] = partsOf(address);
  const root = first.toLowerCase();
  if (LOOK_ROOTS.includes(root)) {
    const found = lookParameterAt(state.live.deck.look, state.library, address);
    return typeof found === 'string' ? found : ofLook(state, found);
  }
  if (RIG_ROOTS.includes(root)) return ofAttribute(state, address);
  if (root === 'control') return ofControl(state, rest.join('/'));
  if (root !== 'master')
    return `an address begins with ${[...LOOK_ROOTS, 'master', ...RIG_ROOTS].join(', ')} or control`;
  const master = byName(MASTER_SLOTS, rest.join('/'), ({ name }) => name);
  return master ? ofMaster(state, master) : 'the masters are dimmer, speed and blackout';
}

export function findParameter(state: State, address: string, field = 'address'): Parameter {
  const found = parameterAt(state, address);
  if (typeof found !== 'string') return found;
  throw notFound(field, `There is no parameter at "${address}": ${found}.`, ADDRESS_HINT);
}

/** All but fixture attributes, of which a rig has too many to list. */
export function listParameters(state: State): Parameter[] {
  return [
    ...parametersOfLook(state.live.deck.look, state.library).map((found) => ofLook(state, found)),
    ...MASTER_SLOTS.map((slot) => ofMaster(state, slot)),
    ...state.live.controls.names.map((name) => ofControl(state, name) as Parameter),
  ];
}

export function setParameter(state: State, address: string, to: { value?: number; level?: number }): State {
  if ((to.value === undefined) === (to.level === undefined))
    throw invalidField('value', 'give either value or level', 'A level runs from 0 to 1 across the range.');
  const parameter = findParameter(state, address);
  const value = to.value ?? valueAtLevel(parameter, to.level!);
  if (nearestIn(parameter, value) === value) return parameter.set(value);
  throw invalidField('value', `must be ${describeRange(parameter)}`, 'Or give a level from 0 to 1.');
}

export function viewOf(parameter: Omit<Parameter, 'set'>): ParameterView {
  const { address, min, max, whole, options, value } = parameter;
  return {
    address,
    min,
    max,
    whole,
    options,
    value,
    level: value === null ? null : levelOf(parameter, value),
  };
}

function ofLook(state: State, { slot, value: current, stage }: LookParameter): Parameter {
  const { parameter, name, offset } = slot;
  const set = (value: number) => {
    if (value === current) return state;
    if (!stage) return withComposition(state, { [name]: name.startsWith('mirror') ? value === 1 : value });
    const { owner } = stage;
    const changes = parameter
      ? { parameters: { [parameter.name]: stored(parameter.type, stage.components.with(offset % 4, value)) } }
      : { [name]: value };
    if (owner.kind === 'source') return updateSource(state, changes);
    return (owner.kind === 'effect' ? updateEffect : updateLayer)(state, owner.id, changes);
  };
  return { ...slot, value: current, set };
}

function stored(type: string, components: number[]) {
  if (type === 'color') return writeColor(components);
  if (type === 'point2D') return components;
  return type === 'bool' || type === 'event' ? components[0] === 1 : components[0]!;
}

function ofMaster(state: State, slot: (typeof MASTER_SLOTS)[number]): Parameter {
  const { live } = state;
  const set = (value: number) => {
    const masters = { ...live.masters, [slot.name]: slot.name === 'blackout' ? value === 1 : value };
    return { ...state, live: { ...live, masters } };
  };
  return { ...slot, value: Number(live.masters[slot.name]), set };
}

function ofControl(state: State, given: string): Parameter | string {
  const { controls } = state.live;
  const { data: name } = nameSchema.safeParse(given);
  if (name === undefined) return 'a control value needs a name of 1 to 200 characters';
  const index = controlIndex(controls, name);
  return {
    ...LEVEL_RANGE,
    address: addressOf('control', controls.names[index] ?? name),
    value: controls.values[index] ?? 0,
    set: (value) => setControlValue(state, name, value),
  };
}

function ofAttribute(state: State, address: string): Parameter | string {
  const { rig, live } = state;
  const found = readAttributeAddress(rig, address);
  if (typeof found === 'string') return found;
  const fault = attributeFault(rig, found);
  if (fault) return fault;
  const { target, attribute } = found;
  const [first] = fixturesOf(rig, target);
  const held = live.direct.manual.findLast(
    (setting) => setting.attributes[attribute] !== undefined && fixturesOf(rig, setting).includes(first!),
  );
  const set = (value: number) =>
    withDirect(state, setAttributes(live.direct, rig, { ...target, attributes: { [attribute]: value } }, 0));
  return { ...LEVEL_RANGE, address: found.address, value: held?.attributes[attribute] ?? null, set };
}
