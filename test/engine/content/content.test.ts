import { beforeEach, describe, expect, test } from 'vitest';
import { shaderNameSchema } from '../../../engine/content/schema.ts';
import { Desk, INPUT_IMAGE, isf, LEVEL } from '../../support/desk.ts';

let desk;
const browse = async (input) => (await desk.call('browse_content', input)).items.map(({ path }) => path);

beforeEach(() => void (desk = new Desk()));

test('browsing narrows by folder, kind and words', async () => {
  await desk.call('save_preset', { path: '/sources/plain', name: 'Dim', parameters: { level: 0.1 } });
  const preset = '/presets/sources/plain/Dim';
  expect(await browse({})).toEqual(['/sources/every-type', '/sources/plain', '/effects/gain', preset]);
  expect(await browse({ path: '/effects/' })).toEqual(['/effects/gain']);
  expect(await browse({ search: 'PLAIN', kind: 'preset' })).toEqual([preset]);
  expect(await browse({ path: '/presets/effects/gain' })).toEqual([]);
  expect((await desk.refusal('browse_content', { path: '/source' })).code).toBe('NOT_FOUND');
});

test('effect types list their parameters with ranges', async () => {
  expect((await desk.call('list_effect_types')).items).toMatchObject([
    { path: '/effects/gain', parameters: [{ name: 'level', type: 'float', min: 0, max: 2, default: 1 }] },
  ]);
});

test("a source's preset is content, and outlives its deletion in cues", async () => {
  await desk.call('activate_content', { path: '/sources/every-type', parameters: { level: 2, count: 5 } });
  const { path } = await desk.call('save_preset', { path: '/sources/every-type', name: 'Big' });
  expect((await desk.refusal('save_preset', { path: '/sources/every-type', name: 'Big' })).code).toBe(
    'CONFLICT',
  );
  await desk.call('activate_content', { path, parameters: { count: 6 } });
  expect(desk.look.source.values).toEqual({ level: [2], count: [6] });
  await desk.call('record_cue', { contents: { source: { path } } });
  await desk.call('delete_preset', { path });
  await desk.call('go_cue', { number: 1 });
  expect(desk.look.source.values).toEqual({ level: [2], count: [5] });
});

test("an effect's preset applies to that effect alone", async () => {
  const { path } = await desk.call('save_preset', {
    path: '/effects/gain',
    name: 'Hot',
    parameters: { level: 2 },
  });
  const { id } = await desk.call('add_effect', { path: '/effects/gain' });
  expect((await desk.call('update_effect', { id, preset: path })).parameters).toEqual({ level: 2 });
  await desk.call('activate_content', { path: '/sources/plain' });
  expect((await desk.refusal('update_source', { preset: path })).message).toMatch(/is for \/effects\/gain/);
});

describe("the presets in a shader's header", () => {
  const withPresets = (PRESETS) => `/*${JSON.stringify({ INPUTS: [LEVEL], PRESETS })}*/ void main() {}`;
  const shader = '/sources/own';
  const path = '/presets/sources/own/Hot';
  beforeEach(() => desk.call('create_shader', { name: 'own', source: withPresets({ Hot: { level: 2 } }) }));

  test('are listed and used like stored ones, and stay out of the show', async () => {
    await desk.call('save_preset', { path: shader, name: 'Dim', parameters: { level: 0.1 } });
    expect(await browse({ kind: 'preset' })).toEqual(['/presets/sources/own/Dim', path]);
    expect((await desk.call('get_shader', { path: shader })).presets[0]).toEqual({
      path,
      parameters: { level: 2 },
    });
    await desk.call('activate_content', { path });
    expect(desk.look.source.values).toEqual({ level: [2] });
    expect(desk.state.show.presets.map(({ name }) => name)).toEqual(['Dim']);
  });

  test('cannot be replaced or deleted', async () => {
    const input = { path: shader, name: 'Hot', parameters: {}, overwrite: true };
    expect((await desk.refusal('save_preset', input)).message).toMatch(/comes with its shader/);
    expect((await desk.refusal('delete_preset', { path })).message).toMatch(/comes with its shader/);
  });

  test('never hide a stored one of the same name', async () => {
    const stored = await desk.call('save_preset', { path: shader, name: 'Dim', parameters: { level: 0.1 } });
    await desk.call('update_shader', { path: shader, source: withPresets({ Dim: { level: 0.5 } }) });
    const presets = async () => (await desk.call('get_shader', { path: shader })).presets;
    expect(await presets()).toEqual([stored]);
    await desk.call('delete_preset', { path: stored.path });
    expect(await presets()).toEqual([{ ...stored, parameters: { level: 0.5 } }]);
  });

  test.each([
    [{ Hot: { level: 3 } }, /preset "Hot", level must be a number from 0 to 2/],
    [{ Hot: { levle: 1 } }, /levle is not a parameter/],
    [{ 'a/b': {} }, /cannot hold a slash/],
  ])('are refused when they are %j', async (presets, message) => {
    const refusal = await desk.refusal('create_shader', { name: 'bad', source: withPresets(presets) });
    expect([refusal.code, refusal.message]).toEqual(['SHADER_REJECTED', expect.stringMatching(message)]);
  });

  test("are ignored in another host's shape", async () => {
    await desk.call('create_shader', { name: 'foreign', source: withPresets([{ NAME: 'One' }]) });
    expect(await browse({ path: '/presets/sources/foreign' })).toEqual([]);
  });
});

test.each(['', '..', '../up', 'a\\b', 'c:d', '.hidden', 'dot.', 'space ', 'CON', 'nul.x', 'a\nb', '\ud800'])(
  '%j is no name for a shader',
  (name) => expect(shaderNameSchema.safeParse(name).success).toBe(false),
);

describe("a user's shader", () => {
  const path = '/sources/Mine 2.0';
  beforeEach(async () => {
    await desk.call('create_shader', { name: 'Mine 2.0', source: isf([LEVEL]) });
    await desk.call('activate_content', { path, parameters: { level: 2 } });
    await desk.call('save_preset', { path, name: 'Hot' });
    await desk.call('record_cue');
    await desk.call('record_cue', { contents: { source: { path, parameters: { level: 0.5 } } } });
  });

  test.each(['__proto__', 'console', 'Größe', '星空'])('may be named %s', async (name) => {
    await desk.call('create_shader', { name, source: isf([INPUT_IMAGE]) });
    expect((await desk.call('add_effect', { path: `/effects/${name}` })).enabled).toBe(true);
  });

  test('replaces neither a built-in nor another, in any letter case', async () => {
    const source = isf([]);
    expect((await desk.call('create_shader', { name: 'plain', source })).path).toBe('/sources/plain.fs');
    expect((await desk.call('get_shader', { path: '/sources/plain' })).builtIn).toBe(true);
    expect((await desk.refusal('create_shader', { name: 'mine 2.0', source })).hint).toMatch(/update_shader/);
    expect((await desk.refusal('update_shader', { path: '/sources/plain', source })).message).toMatch(
      /built in/,
    );
    expect((await desk.refusal('delete_shader', { path: '/sources/plain', force: true })).code).toBe(
      'CONFLICT',
    );
  });

  test('changes on the wall when edited, but cannot change its kind', async () => {
    const source = isf([LEVEL], 'gl_FragColor = vec4(level);');
    await desk.call('update_shader', { path, source });
    expect(desk.look.source).toMatchObject({ shader: { source }, values: { level: [2] } });
    expect(await desk.call('get_shader', { path, includeSource: true })).toMatchObject({
      source,
      usedByCues: [1, 2],
    });
    const effect = { path, source: isf([INPUT_IMAGE, LEVEL]), force: true };
    expect((await desk.refusal('update_shader', effect)).code).toBe('VALIDATION_FAILED');
  });

  test('names what a narrower range would break, and by force resets only that', async () => {
    const source = isf([{ ...LEVEL, MAX: 1 }]);
    const { message } = await desk.refusal('update_shader', { path, source });
    expect(message).toMatch(/cue 1 and preset \/presets\/sources\/Mine 2.0\/Hot/);
    await desk.call('update_shader', { path, source, force: true });
    const { items } = await desk.call('list_cues');
    expect(items.map((cue) => cue.contents.source.parameters)).toEqual([{}, { level: 0.5 }]);
    expect((await desk.call('get_live_state')).warnings).toEqual([]);
  });

  test('names its users when deleted, and by force leaves none that refers to it', async () => {
    expect((await desk.refusal('delete_shader', { path })).message).toMatch(
      /cues 1, 2 and preset .* the live look/,
    );
    await desk.call('delete_shader', { path, force: true });
    expect(JSON.stringify([desk.state.show, desk.state.live, await browse({})])).not.toContain('Mine');
    expect(desk.state.show.cues).toHaveLength(2);
  });
});
