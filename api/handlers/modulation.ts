import { findModulator, idToReplace, liveModulation, modulate } from '../../engine/modulation/edit.ts';
import {
  removeModulation,
  setModulation,
  updateModulator,
  updateWire,
} from '../../engine/modulation/edit.ts';
import { wireWarnings } from '../../engine/modulation/wires.ts';
import { invalidField } from '../../engine/refusal.ts';
import type { State } from '../../engine/state.ts';
import type { modulationOperations } from '../contract/modulation.ts';
import type { Handlers } from './handler.ts';

const view = (state: State) => ({
  ...liveModulation(state),
  warnings: wireWarnings(state, state.live.deck.look),
});
const written = (state: State) => ({ state, result: view(state) });

export const modulationHandlers: Handlers<typeof modulationOperations> = {
  modulate_parameter(before, { address, modulator: given, from, keep, ...reach }, context) {
    if (!given === (from === undefined))
      throw invalidField(
        'modulator',
        'give either modulator or from',
        'Such as {"modulator": {"kind": "lfo"}}.',
      );
    const modulator = given
      ? { ...given, id: given.id ?? (keep ? undefined : idToReplace(before, address)) ?? context.newId() }
      : findModulator(before, from!, 'from');
    const { state, wire } = modulate(before, modulator, { to: address, ...reach }, keep);
    return { state, result: { modulator, wire } };
  },

  get_modulation: view,

  set_modulation: (state, modulation) => written(setModulation(state, modulation)),

  update_modulator(before, { id, changes }) {
    const state = updateModulator(before, id, changes);
    return { state, result: findModulator(state, id) };
  },

  update_wire(before, given) {
    const { state, wire } = updateWire(before, given);
    return { state, result: wire };
  },

  remove_modulation: (state, { address }) => written(removeModulation(state, address)),
};
