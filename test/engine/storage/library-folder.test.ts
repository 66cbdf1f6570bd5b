import * as fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { parseShader } from '../../../engine/formats/isf/header.ts';
import { LibraryFolder } from '../../../engine/storage/library-folder.ts';
import { temporaryFolder } from '../../support/engine.ts';
import { flatShader } from '../../support/looks.ts';

let folder;
beforeEach(() => fs.mkdirSync(join((folder = temporaryFolder()), 'library')));
afterEach(() => fs.rmSync(folder, { recursive: true }));

const path = '/sources/mine';
const open = () => new LibraryFolder(folder, expect.unreachable);
const write = (file, text) => fs.writeFileSync(join(folder, 'library', file), text);
const pass = (shader, vertexFile?) => open().log.append([{ file: 'mine.fs', vertexFile, path, shader }], []);
const sighting = { stamp: '', pictureFiles: [] };
const sight = (playing?) => open().log.append([], [{ file: 'mine.fs', sighting, playing: playing?.id }]);
const [red, green] = ['1, 0, 0, 1', '0, 1, 0, 1'].map(flatShader);

test('an edit that was cut off before it reached its file never plays', async () => {
  write('mine.fs', red.source);
  await pass(red);
  await pass(green);
  expect(open().atStart.get(path).shader.source).toBe(red.source);
  await sight(red);
  expect(open().atStart.get(path).shader.source).toBe(red.source);
  write('mine.fs', 'oops');
  expect(open().atStart.get(path).shader.source).toBe(red.source);
});

test('nor does such an edit of the vertex shader alone', async () => {
  const vertices = ['', '// later'].map((rest) => `void main() { isf_vertShaderInit(); }${rest}`);
  write('mine.fs', red.source);
  write('mine.vs', vertices[0]);
  for (const vertex of vertices) await pass(parseShader(red.source, vertex), 'mine.vs');
  expect(open().atStart.get(path).shader.vertex).toBe(vertices[0]);
});

test.each([green, undefined])(
  'an earlier version that has since been refused does not play (%#)',
  async (named) => {
    write('mine.fs', red.source);
    await pass(red);
    await pass(green);
    await sight(named);
    expect(open().atStart.get(path).shader.source).toBe(green.source);
  },
);

test('a file is read again if the version that played was never noted', async () => {
  write('mine.fs', green.source);
  await pass(red);
  await sight(red);
  expect(open().sightings.size).toBe(1);
  await sight(green);
  expect(open().sightings.size).toBe(0);
});
