import type { Library } from '../content/library.ts';
import type { Look } from '../looks/schema.ts';
import { rootOf } from '../parameters/address.ts';
import {
  type AttributeAddress,
  attributeFault,
  readAttributeAddress,
  RIG_ROOTS,
} from '../parameters/attributes.ts';
import { LOOK_ROOTS, lookParameterAt } from '../parameters/in-look.ts';
import { describeRange, LEVEL_RANGE, nearestIn, type Range } from '../parameters/range.ts';
import { invalidField } from '../refusal.ts';
import type { Rig } from '../rig/schema.ts';
import type { State } from '../state.ts';
import { checkGraph } from './graph.ts';
import type { Modulation, Wire } from './schema.ts';

export const leadsToRig = ({ to }: Pick<Wire, 'to'>) => RIG_ROOTS.includes(rootOf(to));

/** What a wire that `leadsToRig` moves. Nothing if a show file has it misspelt. */
export function attributeOf(rig: Rig, { to, targetId }: Wire): AttributeAddress | undefined {
  const found = readAttributeAddress(rig, to, targetId);
  return typeof found === 'string' ? undefined : found;
}

interface Destination {
  end: Pick<Wire, 'to' | 'targetId'>;
  range: Range;
}

/** Where an address leads in a look, in its stable spelling. */
export function findDestination(
  { rig, library }: State,
  look: Look,
  { to, targetId }: Destination['end'],
  field: string,
): Destination {
  const refuse = (why: string) =>
    invalidField(
      field,
      `"${to}" cannot be modulated: ${why}`,
      "list_parameters gives the live look's addresses.",
    );
  if (leadsToRig({ to })) {
    const found = readAttributeAddress(rig, to, targetId);
    if (typeof found === 'string') throw refuse(found);
    const { id } = found.target;
    return { end: { to: found.address, ...(id && { targetId: id }) }, range: LEVEL_RANGE };
  }
  if (!LOOK_ROOTS.includes(rootOf(to)))
    throw refuse(`wires lead to addresses under ${[...LOOK_ROOTS, ...RIG_ROOTS].join(', ')}`);
  const found = lookParameterAt(look, library, to);
  if (typeof found === 'string') throw refuse(found);
  return { end: { to: found.slot.address }, range: found.slot };
}

/** `at` is where the wire stands in the input, and `toField` what its address is called there. */
export function buildWire(state: State, look: Look, wire: Wire, at = '', toField = 'to'): Wire {
  const { targetId: _, ...given } = wire;
  const { end, range } = findDestination(state, look, wire, at + toField);
  if (wire.range && wire.depth !== undefined)
    throw invalidField(
      `${at}depth`,
      'cannot go with range',
      'A range replaces the value, a depth adds to it.',
    );
  if (wire.centered && wire.depth === undefined)
    throw invalidField(`${at}centered`, 'needs a depth', 'Give one, such as 0.5.');
  if (wire.spread && !leadsToRig(wire))
    throw invalidField(`${at}spread`, 'is for a group or tag of fixtures', 'Leave it out.');
  if (wire.range?.some((value) => nearestIn(range, value) !== value))
    throw invalidField(`${at}range`, `each end must be ${describeRange(range)}`, 'Or leave it out for all.');
  return { ...given, ...end };
}

export function buildModulation(state: State, look: Look, modulation: Modulation, at = ''): Modulation {
  checkGraph(modulation, at);
  const wires = modulation.wires.map((wire, i) => buildWire(state, look, wire, `${at}wires.${i}.`));
  return { modulators: modulation.modulators, wires };
}

/** Why a wire moves nothing, if so: its shader has changed, or this rig lacks its fixtures. */
export function wireFault(wire: Wire, look: Look, library: Library, rig: Rig): string | undefined {
  const found = leadsToRig(wire)
    ? readAttributeAddress(rig, wire.to, wire.targetId)
    : lookParameterAt(look, library, wire.to);
  if (typeof found === 'string') return found;
  if ('attribute' in found) return attributeFault(rig, found);
  return found.slot.address === wire.to ? undefined : `it must be spelt ${found.slot.address}`;
}

export function wireWarnings({ library, rig }: Pick<State, 'library' | 'rig'>, look: Look): string[] {
  const warnings = look.modulation?.wires.flatMap((wire) => {
    const fault = wireFault(wire, look, library, rig);
    return fault ? `The wire to ${wire.to} moves nothing: ${fault}.` : [];
  });
  return [...new Set(warnings)];
}
