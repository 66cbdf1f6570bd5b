import { memoize } from '../memoize.ts';
import { invalidField, notFound, Refusal } from '../refusal.ts';
import { placed } from '../show/lists.ts';
import type { State } from '../state.ts';
import { type Mapping, MAX_MAPPINGS, type Trigger } from './schema.ts';

/** Names a control, whatever device it is on and whichever of its values is read. */
export function controlOf(trigger: Trigger): string {
  if (trigger.kind === 'osc') return trigger.address;
  return `${trigger.kind} ${trigger.channel} ${trigger.kind === 'bend' ? '' : trigger.number}`;
}

const byControl = memoize((mappings: Mapping[]) => {
  const index = new Map<string, Mapping[]>();
  for (const mapping of mappings) {
    const control = controlOf(mapping.trigger);
    index.getOrInsert(control, []).push(mapping);
  }
  return index;
});

export function isOnDevice(trigger: Trigger, device: string): boolean {
  return trigger.kind === 'osc' || !trigger.device || trigger.device.toLowerCase() === device.toLowerCase();
}

/** The mappings that a control sets off, in the order in which they were made. */
export function mappingsOn({ controllers }: State, control: string, device = ''): Mapping[] {
  const mappings = byControl(controllers.mappings).get(control) ?? [];
  return mappings.filter(({ trigger }) => isOnDevice(trigger, device));
}

export function findMapping({ controllers }: State, id: string): Mapping {
  const mapping = controllers.mappings.find((each) => each.id === id);
  if (mapping) return mapping;
  throw notFound('id', `There is no mapping with the id "${id}".`, 'list_mappings gives the ids.');
}

export function storeMapping(state: State, mapping: Mapping): State {
  const { trigger, action } = mapping;
  const needsRelease =
    action.kind === 'operation' ? action.onRelease : (action.mode ?? 'toggle') !== 'toggle';
  if (trigger.kind === 'program' && needsRelease) {
    const hint = 'Let it toggle, or run one operation.';
    throw invalidField('action', 'a program change has no position and no release', hint);
  }
  const mappings = placed(state.controllers.mappings, mapping);
  if (mappings.length <= MAX_MAPPINGS) return { ...state, controllers: { mappings } };
  throw new Refusal('LIMIT_EXCEEDED', `There can be ${MAX_MAPPINGS} mappings.`, 'Delete some.');
}

export function deleteMappings(state: State, gone: readonly Mapping[]): State {
  const mappings = state.controllers.mappings.filter((mapping) => !gone.includes(mapping));
  return { ...state, controllers: { mappings } };
}
