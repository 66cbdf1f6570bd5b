import type { ControlValues } from '../../engine/parameters/schema.ts';

interface WithControls {
  controls?: ControlValues;
}

/** The fields that are not the same objects as in the last message, and of the control values, the lists. */
export type Changes<Whole> = Partial<Omit<Whole, 'controls'>> & { controls?: Partial<ControlValues> };

function changedFields<Fields extends object>(before: Fields | undefined, after: Fields): Partial<Fields> {
  const changes: Partial<Fields> = {};
  for (const key in { ...before, ...after }) if (before?.[key] !== after[key]) changes[key] = after[key];
  return changes;
}

export function changesOf<Whole extends WithControls>(
  before: Whole | undefined,
  after: Whole,
): Changes<Whole> {
  const changes = changedFields(before, after);
  const controls = changes.controls && changedFields(before?.controls, changes.controls);
  return controls ? { ...changes, controls } : changes;
}

export function withChanges<Whole extends WithControls>(before: Whole | undefined, changes: Changes<Whole>) {
  const controls = changes.controls ? { ...before?.controls, ...changes.controls } : before?.controls;
  return { ...before, ...changes, controls } as Whole;
}
