import { completeType, typeIdOf } from '../../fixture-types/complete.ts';
import { MAX_MODE_CHANNELS, MAX_MODES, type ModeDraft } from '../../fixture-types/schema.ts';
import { Refusal } from '../../refusal.ts';
import type { Reading } from '../import/reader.ts';
import type { Unmapped } from '../import/schema.ts';
import { assembleMode, label, type Slot } from './assemble-mode.ts';

export const MAX_TYPE_CHANNELS = 100_000;

export interface ModeSource {
  name: string | undefined;
  /** Throws a `Refusal` if the mode cannot be read. `note` reports what was left out of one that can. */
  slots(note: (reason: string) => void): Slot[];
}

export interface TypeSource {
  id?: string;
  manufacturer: string | undefined;
  name: string | undefined;
  category?: string;
  /** In metres. */
  width?: number;
  height?: number;
  modes: ModeSource[];
}

export function broken(detail: string): Refusal {
  return new Refusal('VALIDATION_FAILED', detail, 'Correct the file in the program that made it.');
}

export function checkCount(count: number, limit: number, what: string): void {
  if (count <= limit) return;
  throw new Refusal('LIMIT_EXCEEDED', `It has over ${limit} ${what}.`, 'Describe it as several fixtures.');
}

/** What all formats share. A mode that cannot be read is reported, and the others are kept. */
export function assembleType(source: TypeSource): Reading {
  checkCount(source.modes.length, MAX_MODES, 'modes');
  const { width = 0, height = 0 } = source;
  const names = { manufacturer: label(source.manufacturer, 'Unknown'), name: label(source.name, 'Unnamed') };
  const unmapped: Unmapped[] = [];
  const modes = new Map<string, ModeDraft>();
  let total = 0;
  for (const [index, mode] of source.modes.entries()) {
    const stated = label(mode.name, `Mode ${index + 1}`);
    let name = stated;
    for (let number = 2; modes.has(name.toLowerCase()); number++) name = `${stated} (${number})`;
    const note = (reason: string) => void unmapped.push({ item: `${names.name}, mode "${name}"`, reason });
    try {
      const slots = mode.slots(note);
      if (slots.length === 0) throw broken('It has no channels.');
      checkCount(slots.length, MAX_MODE_CHANNELS, 'channels');
      total += slots.length;
      modes.set(name.toLowerCase(), { name, ...assembleMode(slots, source.category) });
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === 'LIMIT_EXCEEDED') throw error;
      note(error.message);
    }
    checkCount(total, MAX_TYPE_CHANNELS, 'channels in all its modes');
  }
  if (modes.size === 0) {
    const [first] = unmapped;
    throw broken(
      first ? `No mode can be used. ${first.item}: ${first.reason}` : `${names.name} has no modes.`,
    );
  }
  const size = [width, height].every((side) => side > 0 && side <= 1000) ? { width, height } : undefined;
  const category = label(source.category, '') || undefined;
  const type = completeType(
    { ...names, category, size, modes: [...modes.values()] },
    source.id ?? typeIdOf(names),
  );
  return { fixtureTypes: [type], fixtures: [], unmapped };
}
