import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { runCli, temporaryFolder } from '../support/engine.ts';
import { isf } from '../support/looks.ts';

const folder = temporaryFolder();
afterAll(() => rmSync(folder, { recursive: true }));
mkdirSync(join(folder, 'deep'));
mkdirSync(join(folder, 'empty'));
const files = {
  'bad.fs': isf('void main() {\n  gl_FragColor = nothing;\n}'),
  'notes.txt': 'No shader',
  'deep/toy.glsl': 'void mainImage(out vec4 O, vec2 U) { O = vec4(1); }',
  'deep/warp.fs': isf('varying float a;\nvoid main() { gl_FragColor = vec4(a); }'),
  'deep/warp.vs': 'varying float a;\nvoid main() {\n  a = b;\n}',
};
for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);

test('gives a verdict on every file, with progress beside the JSON', async () => {
  const [absent, empty] = [join(folder, 'absent.fs'), join(folder, 'empty')];
  const { code, stdout, stderr } = await runCli(['check', folder, absent, empty, '--json']).ended;
  expect(JSON.parse(stdout)).toEqual([
    {
      file: join(folder, 'bad.fs'),
      ok: false,
      error: expect.stringMatching(/^Line 3: (.nothing|undefined variable "nothing"$)/),
    },
    { file: join(folder, 'deep/toy.glsl'), ok: true },
    {
      file: join(folder, 'deep/warp.fs'),
      ok: false,
      error: expect.stringMatching(/^Line 3 of the vertex shader/),
    },
    { file: absent, ok: false, error: expect.stringContaining('no such file') },
    { file: empty, ok: false, error: expect.stringContaining('holds no') },
  ]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('[2/5] ok')]);
});

test('exits with 0 when all pass', async () => {
  const { code, stdout } = await runCli(['check', join(folder, 'deep/toy.glsl')]).ended;
  expect([code, stdout]).toEqual([0, '1 passed, 0 failed.\n']);
});
