import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { startEngine } from '../../support/engine.ts';
import { isf } from '../../support/looks.ts';

let engine;
beforeAll(async () => {
  engine = await startEngine({ args: ['--no-mcp'] });
  await engine.call('update_canvas', { width: 8, height: 4 });
});
afterAll(() => engine.close());

const flat = (color) => isf(`void main() {\n  gl_FragColor = vec4(${color}, 1);\n}`);
const showing = (PATH) =>
  isf('void main() { gl_FragColor = IMG_THIS_PIXEL(logo); }', { IMPORTED: { logo: { PATH } } });
const png = (...rows) =>
  PNG.sync.write(Object.assign(new PNG(), { width: 1, height: rows.length, data: Buffer.from(rows.flat()) }));
const inLibrary = (file) => join(engine.data, 'library', file);
function drop(file, content) {
  fs.mkdirSync(dirname(inLibrary(file)), { recursive: true });
  fs.writeFileSync(inLibrary(file), content);
}
const soon = (read) => expect.poll(() => read(), { timeout: 40_000 });
const paths = async (search) =>
  (await engine.call('browse_content', { search })).items.map(({ path }) => path);
const refused = async (search) => (await engine.call('list_refused_shaders', { search })).items;
const color = async (y = 0) => (await engine.picture({ width: 8 })).at(0, y);
const settled = () => soon(async () => (await engine.call('get_status')).library.reloading).toBe(false);
async function restart(meanwhile = () => {}) {
  await settled();
  await engine.stop();
  meanwhile();
  engine = await startEngine({ data: engine.data, args: ['--no-mcp'] });
}

test('no file of a collection is lost to a clash of names', async () => {
  for (const file of ['plasma.fs', 'a/plasma.fs', 'b/plasma.fs', 'b/plasma.frag', 'c/plasma.GLSL'])
    drop(file, flat('1, 1, 1'));
  await soon(() =>
    paths('sources plasma').then((all) => all.filter((path) => /^.sources.*plasma/.test(path))),
  ).toEqual(
    ['a/plasma', 'b/plasma', 'b/plasma.fs', 'c/plasma', 'plasma', 'plasma.fs'].map(
      (name) => `/sources/${name}`,
    ),
  );
  expect((await engine.call('get_shader', { path: '/sources/plasma' })).builtIn).toBe(true);
  fs.renameSync(inLibrary('a'), inLibrary('moved'));
  fs.rmSync(inLibrary('b'), { recursive: true });
  await soon(() =>
    paths('/plasma sources/').then((all) => all.filter((path) => /^.sources.\w+.plasma/.test(path))),
  ).toEqual(['/sources/c/plasma', '/sources/moved/plasma']);
});

test('an edit reaches the wall, and a failed one leaves the last good version, after a restart too', async () => {
  drop('wall.fs', flat('1, 0, 0'));
  await soon(() => paths('/sources/wall')).toEqual(['/sources/wall']);
  await engine.call('activate_content', { path: '/sources/wall' });
  drop('wall.fs', flat('0, 1, 0'));
  await soon(color).toEqual([0, 255, 0]);

  drop('wall.fs', flat('0, 0, blue'));
  const reason = expect.stringMatching(/^Line 3: (.blue. undeclared|undefined variable "blue")/);
  await soon(() => refused('wall')).toEqual([{ file: 'wall.fs', reason, lastGoodVersion: '/sources/wall' }]);
  const log = () => fs.readFileSync(join(engine.data, '.auditions/log'), 'utf8');
  let logBefore;
  await restart(() => (logBefore = log()));
  expect(await color()).toEqual([0, 255, 0]);
  expect(JSON.stringify((await engine.call('get_status')).warnings)).toMatch(/wall.fs was refused.*Line 3/);
  await settled();
  expect(log()).toBe(logBefore);
  expect(fs.readFileSync(inLibrary('wall.fs'), 'utf8')).toBe(flat('0, 0, blue'));

  await engine.call('update_shader', { path: '/sources/wall', source: flat('0, 0, 1') });
  const kept = fs.readdirSync(inLibrary('')).find((file) => file.startsWith('wall.fs.replaced'));
  expect(fs.readFileSync(inLibrary(kept), 'utf8')).toBe(flat('0, 0, blue'));
  await soon(() => refused('wall')).toEqual([]);
  expect(await color()).toEqual([0, 0, 255]);
});

test('undo takes back an operation, and leaves what was dropped in since', async () => {
  await engine.call('create_shader', { name: 'undone', source: flat('1, 1, 0') });
  drop('undone not.fs', flat('0, 1, 1'));
  await soon(() => paths('undone')).toHaveLength(2);
  await engine.call('undo');
  expect(await paths('undone')).toEqual(['/sources/undone not']);
  expect(['undone.fs', 'undone not.fs'].map((file) => fs.existsSync(inLibrary(file)))).toEqual([false, true]);
});

test('vertex shaders and imported pictures load, reload and outlast a restart', async () => {
  const source = isf('varying vec3 shade;\nvoid main() { gl_FragColor = vec4(shade, 1); }');
  const vertex = (shade) =>
    `varying vec3 shade;\nvoid main() { isf_vertShaderInit(); shade = vec3(${shade}); }`;
  await engine.call('create_shader', { name: 'shaded', source, vertex: vertex('1, 0, 1') });
  await engine.call('activate_content', { path: '/sources/shaded' });
  expect(await color()).toEqual([255, 0, 255]);
  drop('shaded.vs', vertex('0, 1, 1'));
  await soon(color).toEqual([0, 255, 255]);

  drop('pictures/logo.png', png([9, 0, 0, 255]));
  drop('pack/logo.fs', showing('../pictures/logo.png'));
  await soon(() => paths('pack/logo')).toHaveLength(1);
  await engine.call('activate_content', { path: '/sources/pack/logo' });
  expect(await color()).toEqual([9, 0, 0]);
  drop('pictures/logo.png', png([200, 0, 0, 255], [0, 0, 200, 255]));
  await soon(color).toEqual([200, 0, 0]);
  await restart(() => fs.rmSync(inLibrary('shaded.fs')));
  expect([await color(0), await color(3), await paths('shaded')]).toEqual([[200, 0, 0], [0, 0, 200], []]);
});

test('nothing outside the folder is read, and a missing picture is only reported', async () => {
  fs.writeFileSync(join(engine.data, 'private.png'), png([1, 2, 3, 255]));
  fs.writeFileSync(join(engine.data, 'private.fs'), flat('1, 1, 1'));
  for (const file of ['private.png', 'private.fs']) fs.symlinkSync(join(engine.data, file), inLibrary(file));
  for (const path of ['../private.png', '../absent.png', 'private.png', join(engine.data, 'private.png')]) {
    const { code, detail } = await engine.refusal('create_shader', { name: 'nosy', source: showing(path) });
    expect([code, detail]).toEqual(['SHADER_REJECTED', expect.stringContaining('outside the library')]);
  }
  await soon(() => refused('private')).toMatchObject([
    { reason: expect.stringContaining('outside the library') },
  ]);
  drop('broken.png', 'not a picture');
  expect(
    (await engine.refusal('create_shader', { name: 'b', source: showing('broken.png') })).detail,
  ).toMatch(/broken.png cannot/);
  const { warnings } = await engine.call('create_shader', { name: 'lacking', source: showing('absent.png') });
  expect(warnings).toEqual([expect.stringContaining('absent.png is missing')]);
});

test('a show carries a shader from a subfolder, and finds it again', async () => {
  drop('set/one.fs', flat('1, 0.5, 0'));
  await soon(() => paths('set/one')).toHaveLength(1);
  await engine.call('record_cue', { number: 1, contents: { source: { path: '/sources/set/one' } } });
  const show = await engine.call('export_show');
  expect((await engine.call('import_show', { name: 'Here', show })).addedShaders).toEqual([]);
  fs.rmSync(inLibrary('set/one.fs'));
  await vi.waitFor(async () => expect(await paths('set/one')).toEqual([]), 40_000);
  expect((await engine.call('import_show', { name: 'There', show })).addedShaders).toEqual(['/sources/one']);
});

test('thumbnails show sources, presets, effects and transitions, and follow an edit', async () => {
  const thumbnail = (path) => engine.picture({ path }, 'get_thumbnail');
  const INPUTS = [{ NAME: 'level', TYPE: 'float', DEFAULT: 1 }];
  const dimmable = (color) =>
    isf(`void main() { gl_FragColor = vec4(level * vec3(${color}), 1); }`, { INPUTS });
  const { path } = await engine.call('create_shader', { name: 'lamp & co', source: dimmable('1, 0, 0') });
  const [{ thumbnail: url }] = (await engine.call('browse_content', { path })).items;
  expect((await fetch(engine.url + url)).headers.get('content-type')).toBe('image/png');
  await engine.call('update_shader', { path, source: dimmable('0, 1, 0') });
  expect((await thumbnail(path)).at(5, 5)).toEqual([0, 255, 0]);
  const preset = await engine.call('save_preset', { path, name: 'low', parameters: { level: 0.2 } });
  expect((await thumbnail(preset.path)).at(5, 5)).toEqual([0, 51, 0]);

  // The first test picture has a pale sun at the upper left, and the second an orange disc at the right.
  const header = { INPUTS: [{ NAME: 'inputImage', TYPE: 'image' }] };
  const source = isf('void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage).bgra; }', header);
  await engine.call('create_shader', { name: 'swapped', source });
  expect((await thumbnail('/effects/swapped')).at(58, 30)).toEqual([179, 242, 255]);
  const wipe = await thumbnail('/transitions/gl/wipeLeft');
  expect([wipe.at(58, 30), wipe.at(130, 65)]).toEqual([
    [255, 242, 179],
    [255, 115, 0],
  ]);
});

test('a shader keeps its path when a later version brings a built-in one of that name', async () => {
  drop('older.fs', flat('0, 1, 0'));
  await soon(() => paths('sources/older')).toEqual(['/sources/older']);
  const log = join(engine.data, '.auditions/log');
  await restart(() =>
    fs.writeFileSync(log, fs.readFileSync(log, 'utf8').replaceAll('/sources/older', '/sources/rings')),
  );
  await engine.call('activate_content', { path: '/sources/rings' });
  expect(await color()).toEqual([0, 255, 0]);
});

test("a refusal gives each fault's line as data", async () => {
  const faults = async (input) =>
    (await engine.refusal('create_shader', { name: 'faulty', ...input })).errors;
  const source = '/*{}*/\nvoid main() {\n  gl_FragColor = vec4(1.0);\n}';
  expect(await faults({ source: source.replace('=', '= =') })).toEqual([
    { path: 'source', line: 3, message: 'syntax error at "=".' },
  ]);
  expect((await faults({ source, vertex: '\nvoid main() { gl_Position = nowhere; }' }))[0]).toEqual({
    path: 'vertex',
    line: 2,
    message: expect.stringContaining('nowhere'),
  });
});
