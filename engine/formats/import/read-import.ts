import { packType } from '../../fixture-types/packing.ts';
import type { PackedType } from '../../fixture-types/schema.ts';
import { Refusal } from '../../refusal.ts';
import { ImportFile } from './file.ts';
import type { Reading } from './reader.ts';
import { READERS } from './readers.ts';

export interface Upload {
  name?: string;
  text?: string;
  base64?: string;
}

export type PackedReading = Reading<PackedType>;

/** Runs in the task pool. */
export function readImport({ name = '', text, base64 }: Upload): PackedReading {
  const file = new ImportFile(
    name,
    text === undefined ? Buffer.from(base64 ?? '', 'base64') : Buffer.from(text),
  );
  const reader = READERS.find((each) => each.accepts(file));
  if (!reader) {
    const hint = `Ledloom imports ${READERS.map(({ format }) => format).join(', ')}.`;
    throw new Refusal('VALIDATION_FAILED', `${name || 'This'} is in no format that Ledloom knows.`, hint);
  }
  const reading = reader.read(file);
  return { ...reading, fixtureTypes: reading.fixtureTypes.map(packType) };
}
