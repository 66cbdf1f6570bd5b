import { createHash } from 'node:crypto';
import { deflateSync, inflateSync } from 'node:zlib';
import { memoize } from '../memoize.ts';
import { Refusal, messageOf } from '../refusal.ts';
import { fixtureTypeSchema, type FixtureType, type PackedType, type TypeSummary } from './schema.ts';

export function summaryOfType(type: FixtureType | PackedType): TypeSummary {
  const { id, manufacturer, name, category, pixel } = type;
  const modes =
    'packed' in type
      ? type.modes
      : type.modes.map((mode) => ({
          name: mode.name,
          footprint: mode.channels.length,
          emitters: mode.emitters.length,
        }));
  return { id, manufacturer, name, category, pixel, modes };
}

/** The id stays outside, so that a packed type can take another and equal types have one digest. */
export function packType(type: FixtureType): PackedType {
  const json = JSON.stringify({ ...fixtureTypeSchema.parse(type), id: undefined });
  const digest = createHash('sha256').update(json).digest('base64').slice(0, 16);
  return { ...summaryOfType(type), digest, packed: deflateSync(json).toString('base64') };
}

/** The same entry always gives the same object, by which the rig knows that a type is unchanged. */
export const unpackType = memoize(({ id, packed }: PackedType): FixtureType => {
  try {
    const content = JSON.parse(inflateSync(Buffer.from(packed, 'base64')).toString()) as object;
    return fixtureTypeSchema.parse({ ...content, id });
  } catch (error) {
    const detail = `The stored fixture type ${id} is damaged: ${messageOf(error)}`;
    throw new Refusal('STORAGE_FAILED', detail, 'Delete it, then import or create it again.');
  }
});
