import {
  controlOf,
  deleteMappings,
  findMapping,
  mappingsOn,
  storeMapping,
} from '../../engine/controllers/mappings.ts';
import type { Action, Command, Mapping } from '../../engine/controllers/schema.ts';
import { rootOf } from '../../engine/parameters/address.ts';
import { LOOK_ROOTS } from '../../engine/parameters/in-look.ts';
import { findParameter } from '../../engine/parameters/resolve.ts';
import { invalidField } from '../../engine/refusal.ts';
import type { State } from '../../engine/state.ts';
import { parseOrRefuse } from '../../engine/validate.ts';
import type { controllerOperations } from '../contract/controllers.ts';
import { operations } from '../contract/operations.ts';
import { type Handlers, withPrepare } from './handler.ts';
import { pageOf } from './paging.ts';

function checkCommand({ operation: name, input }: Command, field: string): void {
  const controls = operations.filter(({ scope }) => scope === 'control');
  const operation = controls.find((each) => each.name === name);
  if (!operation) {
    const hint = `A mapping can run ${controls.map((each) => each.name).join(', ')}.`;
    throw invalidField(`${field}.operation`, `"${name}" is not a live control`, hint);
  }
  parseOrRefuse<unknown>(operation.input, input, `Give ${field}.input as ${name} takes it.`);
}

function checkAction(state: State, action: Action): void {
  if (action.kind === 'operation') {
    checkCommand(action, 'action');
    if (action.onRelease) checkCommand(action.onRelease, 'action.onRelease');
  } else if (!LOOK_ROOTS.includes(rootOf(action.address))) {
    // An address in the look may belong to a cue that is not live.
    findParameter(state, action.address, 'action.address');
  }
}

function stored(state: State, mapping: Mapping) {
  checkAction(state, mapping.action);
  return { state: storeMapping(state, mapping), result: mapping };
}

const textOf = ({ name = '', trigger, action }: Mapping) => `${name} ${JSON.stringify([trigger, action])}`;

export const controllerHandlers: Handlers<typeof controllerOperations> = {
  get_controller_status: (_state, _input, { controllers }) => controllers.status(),

  list_mappings: ({ controllers }, input) =>
    pageOf(controllers.mappings, input, textOf, (mapping) => mapping),

  create_mapping: (state, input, context) => stored(state, { id: context.newId(), ...input }),

  learn_mapping: withPrepare(
    (state, { action, listenTo, waitSeconds }, { controllers }, cancel) => {
      checkAction(state, action);
      return controllers.nextTrigger(listenTo, waitSeconds, cancel);
    },
    (before, { name, action, feedback, keep }, context, trigger) => {
      const device = trigger.kind === 'osc' ? undefined : trigger.device;
      // The other axis of an XY pad is another control.
      const replaced = mappingsOn(before, controlOf(trigger), device).filter(
        ({ trigger: old }) => !keep && (old.kind !== 'osc' || old.argument === 1),
      );
      const mapping = { id: context.newId(), name, trigger, action, feedback };
      return {
        state: stored(deleteMappings(before, replaced), mapping).state,
        result: { ...mapping, replaced },
      };
    },
  ),

  update_mapping: (state, changes) => stored(state, { ...findMapping(state, changes.id), ...changes }),

  delete_mapping(state, { id }) {
    const mapping = findMapping(state, id);
    return { state: deleteMappings(state, [mapping]), result: mapping };
  },

  async export_desk_fixture() {
    const { deskGdtf } = await import('../../engine/controllers/desk-gdtf.ts');
    return { name: 'Ledloom@Ledloom.gdtf', base64: deskGdtf().toString('base64') };
  },
};
