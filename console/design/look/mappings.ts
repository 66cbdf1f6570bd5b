import type { z } from 'zod';
import type { actionSchema, Mapping, Trigger } from '../../../engine/controllers/schema.ts';
import { useList } from '../../link/reads.ts';

/** What a controller is to do: `{ kind: 'parameter', address }` or `{ kind: 'operation', operation, input }`. */
export type Target = z.input<typeof actionSchema>;

const NONE: Mapping[] = [];
const indexes = new WeakMap<Mapping[], Map<string, Mapping[]>>();

function keyOf(target: Target): string {
  if (target.kind === 'parameter') return target.address.toLowerCase();
  return JSON.stringify([target.operation, Object.entries(target.input ?? {}).sort()]);
}

/** Built once for all the controls of a page. */
function indexOf(mappings: Mapping[]): Map<string, Mapping[]> {
  let index = indexes.get(mappings);
  if (index) return index;
  indexes.set(mappings, (index = new Map<string, Mapping[]>()));
  for (const mapping of mappings) {
    const key = keyOf(mapping.action);
    index.set(key, [...(index.get(key) ?? []), mapping]);
  }
  return index;
}

/** The mappings that act on a target. */
export function useMappings(target: Target): Mapping[] {
  const { data = NONE } = useList('list_mappings');
  return indexOf(data).get(keyOf(target)) ?? NONE;
}

const MIDI_WORDS = { note: 'Note', cc: 'CC', program: 'Program' };

export function nameOfTrigger(trigger: Trigger): string {
  if (trigger.kind === 'osc')
    return trigger.argument === 1 ? trigger.address : `${trigger.address}, value ${trigger.argument}`;
  const control = trigger.kind === 'bend' ? 'Pitch bend' : `${MIDI_WORDS[trigger.kind]} ${trigger.number}`;
  return `${control}, channel ${trigger.channel}${trigger.device ? `, ${trigger.device}` : ''}`;
}
