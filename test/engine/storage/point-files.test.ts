import * as fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { Storage } from '../../../engine/storage/storage.ts';
import { temporaryFolder } from '../../support/engine.ts';
import { rigOf, strip } from '../../support/rigs.ts';

let folder, warnings;
beforeEach(() => ([folder, warnings] = [temporaryFolder(), []]));
afterEach(() => fs.rmSync(folder, { recursive: true }));

const open = () => Storage.open(folder, 0, (message) => warnings.push(message));
const pointFiles = () => fs.readdirSync(join(folder, 'points')).sort();
const stored = (path) => JSON.parse(fs.readFileSync(join(folder, path), 'utf8'));
const pointsOf = (count) =>
  Array.from({ length: count }, (_, index) => (index === 1 ? null : [index / count, 0.1]));
const cloud = (id, count) => strip(id, 1, undefined, { layout: { kind: 'points', points: pointsOf(count) } });
const coordinatesOf = ({ fixtures }) => fixtures.map(({ layout }) => layout.points.coordinates.join());

async function saved(rig) {
  const { storage, state } = await open();
  const save = (next) => storage.save({ ...state, rig: next }).then(() => storage.close());
  await save(rig);
  return save;
}

test("a few points stand in the rig's own file", async () => {
  await saved(rigOf([], [cloud('a', 3)]));
  expect(stored('rig.json').fixtures[0].layout.points).toEqual(pointsOf(3));
  expect(pointFiles()).toEqual([]);
});

test('many are written once, read back exactly, and leave and return with their fixtures', async () => {
  const rig = rigOf([], [cloud('a', 12_000), cloud('b', 12_001)]);
  const save = await saved(rig);
  const [file] = pointFiles();
  const { ino } = fs.statSync(join(folder, 'points', file));
  expect(stored(`points/${file}`).lists[1].slice(0, 3)).toEqual(pointsOf(12_001).slice(0, 3));

  await save({ ...rig, fixtures: [{ ...rig.fixtures[1], name: 'Renamed' }] });
  expect(fs.statSync(join(folder, 'points', file)).ino).toBe(ino);
  await save({ ...rig, fixtures: [] });
  expect(pointFiles()).toEqual([]);
  await save(rig);

  const { storage, state } = await open();
  expect(coordinatesOf(state.rig)).toEqual(coordinatesOf(rig));
  await storage.save({ ...state, rig: { ...state.rig } }).then(() => storage.close());
  expect([pointFiles(), warnings]).toEqual([[file, `${file}.bak`], []]);
});

test('a damaged file of points is restored from its copy, and a missing one is named', async () => {
  const rig = rigOf([], [cloud('a', 21_000)]);
  await saved(rig);
  const [file] = pointFiles();
  fs.writeFileSync(join(folder, 'points', file), '{');
  expect(coordinatesOf((await open()).state.rig)).toEqual(coordinatesOf(rig));
  fs.rmSync(join(folder, 'points', file));
  await open();
  expect(warnings.at(-1)).toMatch(new RegExp(`needs points from points/${file}.*kept as .*rig.json.damaged`));
});
