import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { startEngine, type Engine } from '../../support/engine.ts';
import { flatShader } from '../../support/wall.ts';

let engine: Engine;
beforeEach(async () => void (engine = await startEngine()));
afterEach(() => engine.close());

const names = async (list, input = {}) => (await engine.call(list, input)).items.map(({ name }) => name);
const color = async () => (await engine.picture()).at(5, 5);

async function restart() {
  await engine.stop('SIGKILL');
  engine = await startEngine({ data: engine.data });
}

describe('shows', () => {
  it('keep their own cues and share the rig', async () => {
    await engine.call('update_canvas', { width: 32 });
    await engine.call('record_cue', { name: 'Intro' });
    await engine.call('save_show_as', { name: 'Tour' });
    await engine.call('record_cue', { name: 'Encore' });
    await engine.call('new_show', { name: 'Club' });
    expect(await names('list_cues')).toEqual([]);
    await restart();

    expect(await names('list_shows')).toEqual(['Club', 'Tour', 'Untitled']);
    expect(await engine.call('list_shows', { search: 'U T', offset: 1 })).toEqual({
      items: [{ name: 'Untitled', open: false }],
      page: { offset: 1, limit: 100, total: 2, returned: 1 },
    });
    await engine.call('open_show', { name: 'tour' });
    expect(await names('list_cues')).toEqual(['Intro', 'Encore']);
    await engine.call('open_show', { name: 'Untitled' });
    expect(await names('list_cues')).toEqual(['Intro']);
    expect((await engine.call('get_canvas')).width).toBe(32);

    for (const name of ['new_show', 'save_show_as']) {
      expect((await engine.refusal(name, { name: 'TOUR' })).code).toBe('CONFLICT');
    }
    expect((await engine.refusal('delete_show', { name: 'Untitled' })).code).toBe('CONFLICT');
    expect((await engine.refusal('open_show', { name: 'Nowhere' })).code).toBe('NOT_FOUND');
    await engine.call('delete_show', { name: 'Club' });
    await restart();
    expect(await names('list_shows')).toEqual(['Untitled', 'Tour']);
  });

  it('that cannot be read are not replaced by a blank one', async () => {
    await engine.call('record_cue', { name: 'Intro' });
    await engine.call('activate_content', { path: '/sources/plasma' });
    await engine.stop();
    const file = join(engine.data, 'shows/Untitled.json');
    const good = readFileSync(file);
    for (const path of [file, `${file}.bak`]) writeFileSync(path, '{');
    await restart();

    expect((await engine.call('get_status')).show).toBeNull();
    expect((await engine.call('get_live_state')).source.path).toBe('/sources/plasma');
    for (const [name, input] of Object.entries({
      list_cues: {},
      go_cue: { number: 1 },
      record_cue: {},
      save_preset: { path: '/sources/plasma', name: 'Mine' },
      batch: { operations: [{ operation: 'record_cue' }] },
      save_show_as: { name: 'Copy' },
      export_show: {},
    })) {
      expect((await engine.refusal(name, input)).code, name).toBe('NO_SHOW_OPEN');
    }
    await engine.call('set_globals', { blackout: true });
    await engine.call('update_canvas', { width: 32 });
    expect(readFileSync(file, 'utf8')).toBe('{');

    writeFileSync(file, good);
    await restart();
    expect(await names('list_cues')).toEqual(['Intro']);

    await engine.stop();
    rmSync(file);
    await restart();
    expect((await engine.refusal('record_cue')).code).toBe('NO_SHOW_OPEN');
    const operations = [{ operation: 'new_show', input: { name: 'Fresh' } }, { operation: 'record_cue' }];
    await engine.call('batch', { operations });
    expect([await names('list_shows'), await names('list_cues')]).toEqual([['Fresh'], ['Cue 1']]);
  });

  it('take any name, and stay in their folder', async () => {
    const odd = [
      '../up',
      'AC/DC: "live"?',
      '100%',
      '%2F',
      'CON',
      '.hidden',
      '__proto__',
      'export',
      '祭'.repeat(60),
    ];
    for (const name of odd) await engine.call('new_show', { name });
    await restart();
    expect((await names('list_shows')).sort()).toEqual([...odd, 'Untitled'].sort());
    expect(readdirSync(join(engine.data, 'shows')).filter((file) => file.endsWith('.json'))).toHaveLength(10);
    for (const name of odd.slice(0, -1)) expect(await engine.call('delete_show', { name })).toEqual({ name });
  });

  it('travel with their shaders, and never replace one', async () => {
    const { path } = await engine.call('create_shader', {
      name: 'mine',
      source: flatShader('1.0, 0.0, 0.0'),
    });
    await engine.call('record_cue', { number: 1, contents: { source: { path } } });
    const saved = (await engine.send('export_show')).bytes;
    await engine.call('update_shader', { path, source: flatShader('0.0, 0.0, 1.0') });

    const upload = (query) =>
      fetch(`${engine.url}/api/v1/shows/import${query}`, { method: 'POST', body: saved });
    expect((await (await upload('')).json()).code).toBe('CONFLICT');
    const { data } = await (await upload('?name=Guest')).json();
    expect(data).toEqual({ name: 'Guest', cueCount: 1, warnings: [], addedShaders: ['/sources/mine-2'] });
    await restart();

    await engine.call('go_cue', { number: 1 });
    expect(await color()).toEqual([0, 0, 255]);
    await engine.call('open_show', { name: 'Guest' });
    expect(await color()).toEqual([0, 0, 255]);
    await engine.call('go_cue', { number: 1 });
    expect(await color()).toEqual([255, 0, 0]);

    const show = await engine.call('export_show');
    const refusal = (changes) =>
      engine.refusal('import_show', { name: 'Bad', show: { ...show, ...changes } });
    expect((await refusal({ formatVersion: 2 })).detail).toContain('newer');
    expect((await refusal({ cues: [...show.cues, ...show.cues] })).detail).toContain('twice');
    expect((await refusal({ shaders: [{ name: 'bad', source: flatShader('oops') }] })).code).toBe(
      'SHADER_REJECTED',
    );
    expect(await names('list_shows')).toEqual(['Guest', 'Untitled']);
  });

  it('can be read back from an export, however many shaders they use', async () => {
    const shaders = Array.from({ length: 1001 }, (_, index) => ({
      name: `own-${index}`,
      source: flatShader(index < 1000 ? '1.0, 0.0, 0.0' : '0.0, 1.0, 0.0'),
    }));
    const presets = shaders.map(({ name }) => ({
      shader: `/sources/${name}`,
      name: 'Plain',
      parameters: {},
    }));
    if (process.platform === 'linux') execFileSync('prlimit', [`--pid=${engine.pid}`, '--nofile=256']);
    const blank = await engine.call('export_show');
    const first = await engine.call('import_show', { name: 'Packed', show: { ...blank, presets, shaders } });
    expect(first.addedShaders).toHaveLength(1001);

    const show = await engine.call('export_show', { name: 'Packed' });
    expect(show.shaders).toEqual(shaders);
    expect((await engine.call('import_show', { name: 'Again', show })).addedShaders).toEqual([]);
    await engine.call('activate_content', { path: '/sources/own-1000', fadeSeconds: 0 });
    expect(await color()).toEqual([0, 255, 0]);
  });
});

describe('undo', () => {
  it('takes back set-up writes in order, on disk too, and leaves live controls alone', async () => {
    await engine.call('record_cue', { name: 'One' });
    const { id } = await engine.call('add_effect', { path: '/effects/vignette' });
    await engine.call('update_composition', { mirrorX: true });
    await engine.call('update_effect', { id, mix: 0.5 });
    await engine.call('set_globals', { dimmer: 0.25, hue: 30 });
    expect((await engine.call('get_history')).undo).toEqual([
      'update_composition',
      'add_effect',
      'record_cue',
    ]);

    for (let step = 0; step < 3; step++) await engine.call('undo');
    expect((await engine.refusal('undo')).detail).toBe('There is nothing to undo.');
    const { effects, globals } = await engine.call('get_live_state');
    expect([effects, await names('list_cues')]).toEqual([[], []]);
    expect(globals).toMatchObject({ dimmer: 0.25, hue: 30, mirrorX: false });

    expect(await engine.call('redo')).toEqual({ operation: 'record_cue' });
    await engine.call('redo');
    await engine.call('update_settings', { paletteFadeSeconds: 3 });
    expect((await engine.refusal('redo')).code).toBe('CONFLICT');
    await engine.call('undo');
    await restart();
    expect(await names('list_cues')).toEqual(['One']);
    expect((await engine.call('list_effects')).items.map((effect) => effect.id)).toEqual([id]);
    expect((await engine.call('get_settings')).paletteFadeSeconds).toBe(1);
  });

  it('leaves alone the look of a cue that was fired since', async () => {
    await engine.call('record_cue', { number: 1, contents: { composition: { mirrorX: true } } });
    const { id } = await engine.call('add_effect', { path: '/effects/vignette' });
    await engine.call('update_composition', { mirrorX: true });
    await engine.call('remove_effect', { id });
    await engine.call('go_cue', { number: 1 });
    for (const step of ['undo', 'undo', 'undo', 'redo']) {
      await engine.call(step);
      expect((await engine.call('get_live_state')).cue).toMatchObject({ number: 1, modified: false });
    }
  });

  it('keeps the picture when it takes away the active palette', async () => {
    const source = flatShader('palette(0.0)');
    const { path } = await engine.call('create_shader', { name: 'first', source });
    const { id } = await engine.call('create_palette', { name: 'Mine', colors: ['#00ff00', '#0000ff'] });
    await engine.call('activate_content', { path });
    await engine.call('activate_palette', { id, fadeSeconds: 0 });
    await engine.call('undo');
    expect((await engine.refusal('get_palette', { id })).code).toBe('NOT_FOUND');
    expect(await color()).toEqual([0, 255, 0]);
  });
});
