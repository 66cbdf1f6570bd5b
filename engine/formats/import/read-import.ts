import { packType } from '../../fixture-types/packing.ts';
import type { PackedType } from '../../fixture-types/schema.ts';
import { Refusal, messageOf } from '../../refusal.ts';
import { TYPE_READERS } from '../fixture-types/readers.ts';
import { extensionOf, ImportFile } from './file.ts';
import type { Reading } from './reader.ts';
import { READERS } from './readers.ts';
import { isClutter, TYPE_EXTENSIONS } from './schema.ts';

export interface Upload {
  name?: string;
  text?: string;
  base64?: string;
}

export type PackedReading = Reading<PackedType>;

/** Runs in the task pool. */
export function readImport({ name = '', text, base64 }: Upload): PackedReading {
  const bytes = text === undefined ? Buffer.from(base64 ?? '', 'base64') : Buffer.from(text);
  const file = new ImportFile(name, bytes);
  const reader = READERS.find((each) => each.accepts(file));
  if (reader) {
    const reading = reader.read(file);
    return { ...reading, fixtureTypes: reading.fixtureTypes.map(packType) };
  }
  if (file.zip) return readCollection(file);
  const hint = `Ledloom imports ${READERS.map(({ format }) => format).join(', ')}.`;
  throw new Refusal('VALIDATION_FAILED', `${name || 'This'} is in no format that Ledloom knows.`, hint);
}

/** A zip of fixture types. Each is packed as soon as it is read, so memory holds one at a time. */
function readCollection(archive: ImportFile): PackedReading {
  const all: PackedReading = { fixtureTypes: [], fixtures: [], unmapped: [] };
  for (const entry of archive.zip!.filter(({ name }) => !isClutter(name))) {
    try {
      const file = TYPE_EXTENSIONS.includes(extensionOf(entry.name)) ? archive.open(entry) : undefined;
      const reading = file && TYPE_READERS.find((each) => each.accepts(file))?.read(file);
      if (!reading) {
        const reason = 'It is not a fixture type. A set-up or another zip must be imported by itself.';
        all.unmapped.push({ item: entry.name, reason });
        continue;
      }
      all.fixtureTypes.push(...reading.fixtureTypes.map(packType));
      all.unmapped.push(
        ...reading.unmapped.map(({ item, reason }) => ({ item: `${entry.name}: ${item}`, reason })),
      );
    } catch (error) {
      if (archive.allowance.spent) throw error;
      all.unmapped.push({ item: entry.name, reason: messageOf(error) });
    }
  }
  return all;
}
