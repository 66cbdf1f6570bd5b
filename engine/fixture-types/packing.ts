import { deflateSync, inflateSync } from 'node:zlib';
import { memoize } from '../memoize.ts';
import { Refusal, messageOf } from '../refusal.ts';
import { fixtureTypeSchema, type FixtureType, type PackedType, type TypeSummary } from './schema.ts';

export function summaryOfType({ id, manufacturer, name, category, pixel, modes }: FixtureType): TypeSummary {
  return {
    id,
    manufacturer,
    name,
    category,
    pixel,
    modes: modes.map((mode) => ({
      name: mode.name,
      footprint: mode.channels.length,
      emitters: mode.emitters.length,
    })),
  };
}

export function packType(type: FixtureType): PackedType {
  return { ...summaryOfType(type), packed: deflateSync(JSON.stringify(type)).toString('base64') };
}

/** The same entry always gives the same object, by which the rig knows that a type is unchanged. */
export const unpackType = memoize(({ id, packed }: PackedType): FixtureType => {
  try {
    return fixtureTypeSchema.parse(JSON.parse(inflateSync(Buffer.from(packed, 'base64')).toString()));
  } catch (error) {
    const detail = `The stored fixture type ${id} is damaged: ${messageOf(error)}`;
    throw new Refusal('STORAGE_FAILED', detail, 'Import or create it again.');
  }
});
