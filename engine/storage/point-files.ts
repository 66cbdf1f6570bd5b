import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { memoize } from '../memoize.ts';
import { Refusal } from '../refusal.ts';
import { pointCount, pointListSchema, type PointList } from '../rig/points-schema.ts';
import type { Fixture, Rig } from '../rig/schema.ts';
import { POINTS_FOLDER } from './layout.ts';

/** Up to here, writing the points again with each edit takes no time to speak of. */
const MOST_INLINE_POINTS = 20_000;
/** A file stays whole while any of its lists is in use, so none should hold much. */
const POINTS_PER_FILE = 100_000;

export const pointFileSchema = z.strictObject({ lists: z.array(pointListSchema) });
export type PointFile = z.infer<typeof pointFileSchema>;

const referenceSchema = z.strictObject({ file: z.string(), list: z.int() });
type Reference = z.infer<typeof referenceSchema>;

/** Where each list has been put. A file is written once and never changed. */
const homes = new WeakMap<PointList, { reference: Reference; content: PointFile }>();

const referring = memoize((fixture: Fixture, points: Reference) => ({
  ...fixture,
  layout: { ...fixture.layout, points },
}));

export interface SplitRig {
  rig: Rig;
  document: object;
  files: Map<string, PointFile>;
}

/** The rig's own document, and the files that its long point lists move to, so that an edit need not write them. */
export function splitOffPoints(rig: Rig): SplitRig {
  const inline = rig.fixtures
    .flatMap((fixture) => pointsOf(fixture) ?? [])
    .filter((list) => !homes.has(list));
  if (inline.reduce((sum, list) => sum + pointCount(list), 0) > MOST_INLINE_POINTS)
    moveToFiles(new Set(inline));
  const files = new Map<string, PointFile>();
  const fixtures = rig.fixtures.map((fixture) => {
    const points = pointsOf(fixture);
    const home = points && homes.get(points);
    if (!home) return fixture;
    files.set(home.reference.file, home.content);
    return referring(fixture, home.reference);
  });
  return { rig, document: { ...rig, fixtures }, files };
}

/** Puts the lists of `files` in the place of the references to them, in a rig as JSON.parse gave it. */
export function joinPoints(json: unknown, files: ReadonlyMap<string, PointFile | undefined>): unknown {
  const { fixtures } = (json ?? {}) as { fixtures?: unknown };
  if (!Array.isArray(fixtures)) return json;
  for (const fixture of fixtures as ({ layout?: { points?: unknown } } | null)[]) {
    const points = fixture?.layout?.points;
    const reference = !points || Array.isArray(points) ? undefined : referenceSchema.safeParse(points).data;
    if (!reference) continue;
    const content = files.get(reference.file);
    const list = content?.lists[reference.list];
    if (!list) {
      const hint = `The ${POINTS_FOLDER} folder belongs with the rig's file.`;
      throw new Refusal(
        'VALIDATION_FAILED',
        `It needs points from ${reference.file}, which are not there`,
        hint,
      );
    }
    homes.set(list, { reference, content });
    fixture!.layout!.points = list;
  }
  return json;
}

function pointsOf({ layout }: Fixture): PointList | undefined {
  return layout?.kind === 'points' ? layout.points : undefined;
}

function moveToFiles(lists: Set<PointList>): void {
  let [file, content, held] = ['', { lists: [] as PointList[] }, Infinity];
  for (const list of lists) {
    if (held + pointCount(list) > POINTS_PER_FILE) {
      [file, content, held] = [`${POINTS_FOLDER}/${randomUUID().slice(0, 13)}.json`, { lists: [] }, 0];
    }
    homes.set(list, { reference: { file, list: content.lists.push(list) - 1 }, content });
    held += pointCount(list);
  }
}
