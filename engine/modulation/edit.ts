import { isDeepStrictEqual } from 'node:util';
import { invalidField, notFound, Refusal } from '../refusal.ts';
import { withDeck } from '../show/change.ts';
import { placed } from '../show/lists.ts';
import type { State } from '../state.ts';
import { parseOrRefuse } from '../validate.ts';
import { checkGraph } from './graph.ts';
import { withModulation, withoutWires } from './prune.ts';
import { MAX_MODULATORS, MAX_WIRES, modulatorSchema, NO_MODULATION } from './schema.ts';
import type { Modulation, Modulator, Wire } from './schema.ts';
import { buildModulation, buildWire, findDestination, wireFault } from './wires.ts';

export const liveModulation = ({ live }: State) => live.deck.look.modulation ?? NO_MODULATION;

function withLiveModulation(state: State, modulation: Modulation): State {
  if (isDeepStrictEqual(modulation, liveModulation(state))) return state;
  return withDeck(state, { look: withModulation(state.live.deck.look, modulation) });
}

export function setModulation(state: State, modulation: Modulation): State {
  return withLiveModulation(state, buildModulation(state, state.live.deck.look, modulation));
}

export function findModulator(state: State, id: string, field = 'id'): Modulator {
  const found = liveModulation(state).modulators.find((modulator) => modulator.id === id);
  if (found) return found;
  throw notFound(
    field,
    `The live look has no modulator with the id "${id}".`,
    'get_modulation gives the ids.',
  );
}

type End = Pick<Wire, 'to' | 'targetId'>;

/** A fixture or group may have been renamed since its wire was made. */
function sameEnd(a: End, b: End): boolean {
  const attributeOf = ({ to }: End) => to.split('/').at(-1);
  return a.to === b.to || (!!a.targetId && a.targetId === b.targetId && attributeOf(a) === attributeOf(b));
}

/** The id for a modulator that names none: that of the one it replaces, which then carries on without a jump. */
export function idToReplace(state: State, to: string): string | undefined {
  const before = liveModulation(state);
  const { end } = findDestination(state, state.live.deck.look, { to }, 'address');
  const { modulators } = withoutWires(before, (wire) => sameEnd(wire, end));
  const id = before.wires.find((wire) => sameEnd(wire, end))?.from;
  return modulators.some((modulator) => modulator.id === id) ? undefined : id;
}

/** Makes `modulator` the only one on a parameter, or with `keep` one more. */
export function modulate(state: State, modulator: Modulator, given: Omit<Wire, 'from'>, keep: boolean) {
  const { look } = state.live.deck;
  const wire = buildWire(state, look, { from: modulator.id, ...given }, '', 'address');
  const fault = wireFault(wire, look, state.library, state.rig);
  if (fault) throw invalidField('address', fault, 'list_fixtures and list_groups show what there is.');
  const { modulators, wires } = liveModulation(state);
  const added = { modulators: placed(modulators, modulator), wires: [...wires, wire] };
  checkGraph(added);
  const replaced = (other: Wire) => sameEnd(other, wire) && (!keep || other.from === wire.from);
  const modulation = withoutWires(added, (other) => other !== wire && replaced(other));
  if (modulation.modulators.length > MAX_MODULATORS || modulation.wires.length > MAX_WIRES) {
    const detail = `A look holds at most ${MAX_MODULATORS} modulators and ${MAX_WIRES} wires.`;
    throw new Refusal('LIMIT_EXCEEDED', detail, 'Use remove_modulation first.');
  }
  return { state: withLiveModulation(state, modulation), wire };
}

export function updateModulator(state: State, id: string, changes: object): State {
  const merged = { ...findModulator(state, id), ...changes, id };
  const modulator = parseOrRefuse(modulatorSchema, merged, 'get_modulation shows the fields that it has.');
  const { modulators, wires } = liveModulation(state);
  const modulation = { modulators: placed(modulators, modulator), wires };
  checkGraph(modulation);
  return withLiveModulation(state, modulation);
}

/** Gives a wire another reach. It keeps its place among those to its parameter. */
export function updateWire(state: State, given: Wire) {
  const wire = buildWire(state, state.live.deck.look, given);
  const { modulators, wires } = liveModulation(state);
  const index = wires.findIndex((other) => other.from === wire.from && sameEnd(other, wire));
  if (index < 0)
    throw notFound(
      'from',
      `No wire leads from "${wire.from}" to ${wire.to}.`,
      'get_modulation lists the wires.',
    );
  return { state: withLiveModulation(state, { modulators, wires: wires.with(index, wire) }), wire };
}

/** The wires to one address, or without one everything. */
export function removeModulation(state: State, to?: string): State {
  if (to === undefined) return withLiveModulation(state, NO_MODULATION);
  const before = liveModulation(state);
  // A wire whose parameter has gone can still be named as it is stored.
  const end =
    before.wires.find((wire) => wire.to === to) ??
    findDestination(state, state.live.deck.look, { to }, 'address').end;
  return withLiveModulation(
    state,
    withoutWires(before, (wire) => sameEnd(wire, end)),
  );
}
