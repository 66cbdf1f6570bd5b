import { beforeEach, expect, test } from 'vitest';
import { checkShow, showWarnings } from '../../../engine/show/check.ts';
import { Desk } from '../../support/desk.ts';

let desk;
const listed = async (input = {}) => (await desk.call('list_cues', input)).items.map(({ number }) => number);
const contents = {
  source: { path: '/sources/plain', parameters: { level: 2 } },
  palette: 'mono',
  effects: [{ path: '/effects/gain', mix: 0.5 }],
  composition: { hue: 30 },
};

beforeEach(() => void (desk = new Desk()));

test('cues are kept by number, and one without a number goes last', async () => {
  await desk.record([10, 2, 2.5, 10.5, undefined]);
  expect(await listed()).toEqual([2, 2.5, 10, 10.5, 11]);
});

test('a taken number is refused unless re-recording, which keeps the other fields and the pages', async () => {
  const page = await desk.call('create_cue_page', { name: 'A' });
  await desk.call('record_cue', { number: 1, name: 'Intro', fadeSeconds: 3, contents, page: page.id });
  expect((await desk.refusal('record_cue', { number: 1 })).message).toMatch(/Intro/);
  const cue = await desk.call('record_cue', { number: 1, overwrite: true, page: page.id });
  expect(cue).toMatchObject({ name: 'Intro', fadeSeconds: 3, contents: { source: null, effects: [] } });
  expect(await listed({ page: page.id })).toEqual([1]);
});

test('recording and editing leave the wall alone, even for the live cue', async () => {
  await desk.call('record_cue', { contents });
  await desk.call('go_cue', { number: 1 });
  const { plan } = desk;
  await desk.record([2]);
  await desk.call('update_cue', { number: 1, contents: { source: null } });
  expect(desk.plan).toEqual(plan);
});

test('explicit contents take only the palette from the live look', async () => {
  await desk.call('activate_palette', { id: 'fire' });
  await desk.call('set_globals', { hue: 50 });
  await desk.call('add_effect', { path: '/effects/gain' });
  const cue = await desk.call('record_cue', { contents: { source: contents.source } });
  expect(cue.contents).toMatchObject({ palette: 'fire', effects: [], composition: { hue: 0 } });
});

test('contents that are read can be written back, and an edit keeps what it leaves out', async () => {
  const first = await desk.call('record_cue', { contents });
  expect(first.palette).toEqual({ id: 'mono', name: 'Mono', colors: ['#000000', '#ffffff'] });
  expect((await desk.call('record_cue', { contents: first.contents })).contents).toEqual(first.contents);
  const edited = await desk.call('update_cue', { number: 1, contents: { composition: { mirrorY: true } } });
  expect(edited.contents).toEqual({
    ...first.contents,
    composition: { ...first.contents.composition, mirrorY: true },
  });
});

test.each([
  [{ effects: [{ path: '/effects/gain', parameters: { level: 9 } }] }, 'contents.effects.0.parameters.level'],
  [{ effects: Array(2).fill({ id: 'a', path: '/effects/gain' }) }, 'contents.effects'],
  [{ source: { path: '/sources/none' } }, 'contents.source.path'],
  [{ palette: 'none' }, 'contents.palette'],
  [{ palette: ['red', 'none'] }, 'contents.palette.1'],
])('bad contents name their field: %j', async (bad, path) => {
  expect((await desk.refusal('record_cue', { contents: bad })).errors[0].path).toBe(path);
});

test('renumbering keeps pages and the live cue, and refuses a taken number', async () => {
  await desk.record([1, 2, 3]);
  const page = await desk.call('create_cue_page', { name: 'A', cues: [3, 1] });
  await desk.call('go_cue', { number: 1 });
  expect((await desk.refusal('update_cue', { number: 1, newNumber: 2 })).code).toBe('CONFLICT');
  await desk.call('update_cue', { number: 1, newNumber: 2.5 });
  expect([await listed(), await listed({ page: page.id })].flat()).toEqual([2, 2.5, 3, 3, 2.5]);
  expect(await desk.call('get_live_state')).toMatchObject({ cue: { number: 2.5 }, nextCue: { number: 3 } });
});

test('pages are arranged, and lose a cue that is deleted', async () => {
  await desk.record([1, 2]);
  await desk.call('create_cue_page', { name: 'A', cues: [1, 2] });
  const { id } = await desk.call('create_cue_page', { name: 'B' });
  expect((await desk.refusal('update_cue_page', { id, cues: [1, 7] })).errors[0].path).toBe('cues.1');
  await desk.call('update_cue_page', { id, cues: [2, 1], position: 1 });
  expect((await desk.call('delete_cue', { number: 1 })).removedFromPages).toEqual(['B', 'A']);
  expect((await desk.call('list_cue_pages')).items).toMatchObject([
    { name: 'B', cues: [2] },
    { name: 'A', cues: [2] },
  ]);
});

test('a search covers names, palettes and shaders', async () => {
  await desk.call('record_cue', { name: 'Warm up' });
  await desk.call('record_cue', { contents });
  expect([await listed({ search: 'WARM' }), await listed({ search: 'mono gain' })]).toEqual([[1], [2]]);
});

test('a cue whose shader has gone fires with the rest of its look, and warns', async () => {
  await desk.call('record_cue', { contents });
  desk.state = {
    ...desk.state,
    library: new Map([...desk.state.library].filter(([path]) => path !== '/effects/gain')),
  };
  const missing = /\/effects\/gain is missing/;
  expect((await desk.call('go_cue', { number: 1 })).warnings).toEqual([expect.stringMatching(missing)]);
  expect(desk.look).toMatchObject({
    source: { values: { level: [2] } },
    effects: [],
    composition: { hue: 30 },
  });
  expect(showWarnings(desk.state.show, desk.state.library)).toEqual([expect.stringMatching(/^In cue 1: /)]);
  await desk.call('update_cue', { number: 1, contents: { palette: 'ice' } });
  expect((await desk.call('get_cue', { number: 1 })).contents.effects).toHaveLength(1);
});

test.each([
  [(show) => (show.cues[1].number = 1), /number 1 appears twice/],
  [(show) => (show.cues[0].contents.palette = 'lost'), /cue 1 uses "lost"/],
  [(show) => show.pages.push({ id: 'p', name: 'P', cues: ['lost'] }), /no cue has the id "lost"/],
  [(show) => show.palettes.push({ id: 'fire', name: 'F', colors: ['red', 'blue'] }), /fire appears twice/],
  [(show) => show.palettes.push({ id: 'p', name: 'P', colors: ['red', 'bleu'] }), /"bleu" is not/],
])('a show file that contradicts itself is refused: %#', async (damage, message) => {
  await desk.record([1, 2]);
  const show = structuredClone(desk.state.show);
  damage(show);
  expect(() => checkShow(show)).toThrow(message);
});
