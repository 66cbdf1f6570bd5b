import { zipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BLANK_SHOW } from '../../engine/show/schema.ts';
import { startEngine } from '../support/engine.ts';
import { preset, qxf, rgbPresets, zipOf } from '../support/fixture-files.ts';
import { flatShader } from '../support/wall.ts';
import { claiming, macroBomb } from './bombs.ts';
import { furnish } from './furnish.ts';

const HEAP_MB = 512;
const MB = 2 ** 20;

let engine, show;
beforeAll(async () => {
  engine = await startEngine({ nodeOptions: [`--max-old-space-size=${HEAP_MB}`] });
  await furnish(engine, 'a');
  show = await engine.call('export_show');
});
afterAll(() => engine.close());

const many = (count, item) =>
  Array.from({ length: count }, (_, index) => (item instanceof Function ? item(index) : item));

// Each of these gives a function that sends one request.
const call = (operation, input) => () => engine.send(operation, input instanceof Function ? input() : input);
const batch = (count, operation, input) =>
  call('batch', () => ({
    operations: many(count, (index) => ({ operation, input: { name: `n${index}`, ...input } })),
  }));
const started = (count, create, input, start) =>
  call('batch', () => ({
    operations: [
      ...many(count, (index) => ({ operation: create, input: { name: `n${index}`, ...input() } })),
      ...many(count, (index) => ({ operation: start, input: { id: { $ref: `${index}.id` } } })),
    ],
  }));
const upload = (route, content) => async () => {
  const headers = { 'content-type': 'application/octet-stream' };
  const response = await fetch(`${engine.url}/api/v1${route}`, { method: 'POST', headers, body: content() });
  return { status: response.status, body: await response.json() };
};
const file = (content) => upload('/imports', content);
const showWith = (list, count, item = () => show[list][0]) =>
  upload('/shows/import', () =>
    JSON.stringify({ formatVersion: 1, name: 'Big', ...BLANK_SHOW, [list]: many(count, item) }),
  );
const fixtures = (count, fields = {}) =>
  call('create_fixtures', () => ({
    fixtures: many(count, (index) => ({ name: `n${index}`, type: 'generic/rgb-pixel', ...fields })),
  }));
const grid = (columns, rows) => ({ layout: { kind: 'grid', columns, rows } });
const cue = (contents) => call('record_cue', { contents });
const timeline = (fields) => call('create_timeline', () => ({ name: 'Long', seconds: 9, ...fields }));
const track = (keyframes) => ({
  address: 'master/dimmer',
  keyframes: many(keyframes, { time: 0, value: 1 }),
});
const shader = (source) => call('create_shader', () => ({ name: 'big', source }));
const mode = (channels) => ({ name: 'Main', channels: many(channels, { name: 'Red', attribute: 'red' }) });
const type = (modes) => call('create_fixture_type', { manufacturer: 'Acme', name: 'Big', modes });
const STEP = { operation: 'tap_tempo' };
const SOLID = { path: '/sources/solid' };
const lampModes = (count, channels) =>
  many(
    count,
    (index) =>
      `<Mode Name="M${index}">${many(channels, (number) => `<Channel Number="${number}">Red</Channel>`).join('')}</Mode>`,
  ).join('');

// The limits that docs/ states, each with a request past it and what the refusal must say.
// prettier-ignore
const PAST_LIMITS = [
  ['a body', call('record_cue', () => ({ name: 'x'.repeat(4 * MB) })), '4 MB'],
  ['an upload', file(() => Buffer.alloc(64 * MB + 1)), '64 MB'],
  ['a URL', call('list_cues', { search: 'a'.repeat(16_384) }), '16 KB'],
  ['a page', call('list_cues', { limit: 5001 }), '5000'],
  ['a batch', batch(5001, 'record_cue'), '5000'],
  ['a side of the canvas', call('update_canvas', { width: 8193 }), '8192'],
  ['the area of the canvas', call('update_canvas', { width: 8192, height: 4321 }), String(8192 * 4320)],
  ['the frame rate', call('update_canvas', { fps: 241 }), '240'],
  ['the width of a picture', call('get_preview_image', { width: 1921 }), '1920'],
  ['the wait for a picture', call('get_preview_image', { waitSeconds: 3.1 }), '<=3'],
  ['LEDs in a fixture', fixtures(1, grid(2000, 2001)), /4,?000,?000/],
  ['LEDs in a fixture, by far', fixtures(1, grid(4e6, 4e6)), /4,?000,?000/],
  ['LEDs in all, by far', fixtures(2000, grid(2000, 1000)), /4,?000,?000/],
  ['tags', fixtures(1, { ...grid(1, 1), tags: many(33, String) }), '32'],
  ['outputs', batch(2000, 'create_dmx_output', { protocol: 'ddp' }), /2,?000/],
  ['a DDP address', fixtures(1, { ...grid(1, 1), patch: { output: 'x', address: 100_000_001 } }), '100000000'],
  ['a delay', call('create_dmx_output', { name: 'Late', protocol: 'ddp', delaySeconds: 2.1 }), '<=2'],
  ['cues', showWith('cues', 20_001), '20000'],
  ['cues, by far', upload('/shows/import', () => `{"formatVersion":1,"cues":[${'{},'.repeat(20 * MB)}{}]}`), 'lists and objects'],
  ['pages', showWith('pages', 1001), '1000'],
  ['palettes', showWith('palettes', 2001), '2000'],
  ['presets', showWith('presets', 10_001), '10000'],
  ['scenes', showWith('scenes', 5001), '5000'],
  ['timelines', showWith('timelines', 1001), '1000'],
  ['chases', showWith('chases', 1001), '1000'],
  ['shaders in a show', showWith('shaders', 20_001, () => show.shaders[0]), '20000'],
  ['a shader in a show', showWith('shaders', 1, { name: 'big', source: flatShader('0, 0, 0').padEnd(1_000_001) }), '1000000'],
  ['the settings of a scene', call('record_scene', () => ({ name: 'Big', settings: many(100_001, { tag: 'a', attributes: {} }) })), '100000'],
  ['the scenes of a cue', call('record_cue', { scenes: many(101, 'a') }), '100'],
  ['a fade', call('record_cue', { fadeSeconds: 3601 }), '3600'],
  ['effects', cue({ effects: many(33, { path: '/effects/invert' }) }), '32'],
  ['layers', cue({ layers: many(9, SOLID) }), '<=8'],
  ['modulators', call('set_modulation', { modulators: many(501, { id: 'a', kind: 'lfo' }), wires: [] }), '500'],
  ['wires', call('set_modulation', { modulators: [], wires: many(501, { from: 'a', to: 'source/scale' }) }), '500'],
  ['control values', batch(257, 'set_control_value', { value: 1 }), '256'],
  ['the length of a timeline', timeline({ seconds: 86_401 }), '86400'],
  ['tracks', timeline({ tracks: many(257, track(1)) }), '256'],
  ['keyframes', timeline({ tracks: [track(20_001)] }), '20000'],
  ['the cues of a timeline', timeline({ cues: many(20_001, { time: 0, cue: 1 }) }), '20000'],
  ['the steps of a chase', call('create_chase', { name: 'Long', steps: many(257, { cue: 1 }) }), '256'],
  ['the actions of an entry', call('create_schedule_entry', { name: 'Busy', when: { at: '4:00' }, actions: many(51, STEP) }), '50'],
  ['timelines that run', started(65, 'create_timeline', () => ({ seconds: 9 }), 'play_timeline'), '64'],
  ['chases that run', started(33, 'create_chase', () => ({ steps: [{ scene: show.scenes[0].id }] }), 'start_chase'), '32'],
  ['mappings', batch(5000, 'create_mapping', { trigger: { kind: 'bend', channel: 1 }, action: { kind: 'operation', ...STEP } }), /5,?000/],
  ['inputs', batch(200, 'create_input', { source: { kind: 'push' } }), '200'],
  ['a text', call('activate_content', { path: '/sources/scrolling-text', parameters: { text: 'x'.repeat(1001) } }), /1,?000/],
  ['video outputs', batch(33, 'create_video_output', { kind: 'file', enabled: false }), '32'],
  ['the pixels of a video output', call('create_video_output', { name: 'Big', kind: 'file', enabled: false, width: 4096, height: 2306 }), '2304'],
  ['the name of a token', call('create_token', { name: 'x'.repeat(61), scopes: ['read'] }), '60'],
  ['the name of a shader', call('create_shader', { name: 'x'.repeat(51), source: flatShader('0, 0, 0') }), '50'],
  ['a shader', shader(flatShader('0, 0, 0').padEnd(1_000_001)), '1000000'],
  ['macros that double', shader(macroBomb(40)), /macro/i],
  ['macros in a long chain', shader(`${many(300, (index) => `#define M${index} M${index + 1}\n`).join('')}${flatShader('M0')}`), '200 deep'],
  ['brackets in code', shader(flatShader('('.repeat(5000))), /nested/],
  ['brackets in a header', shader(`/*{"a":${'['.repeat(30_000)}*/`), /nested/],
  ['quotes in a header', shader(`/*{${'"a'.repeat(400_000)}*/`), 'not valid JSON'],
  ['inputs in a header', shader(`/*{"INPUTS":[${'0,'.repeat(400_000)}0]}*/`), 'INPUTS.0'],
  ['brackets in a body', upload('/shows/import', () => '['.repeat(MB) + ']'.repeat(MB)), '100 deep'],
  ['numbers in a body', upload('/shows/import', () => `[${'0,'.repeat(17e6)}0]`), 'values'],
  ['the modes of a type', type(many(501, mode(1))), '500'],
  ['the channels of a mode', type([mode(16_385)]), '16384'],
  ['the channels of an imported type', file(() => qxf(preset('Red', 'IntensityRed'), { more: lampModes(10, 10_000) })), /100,?000/],
  ['the files of a zip', file(() => zipSync(Object.fromEntries(many(50_001, (index) => [index, new Uint8Array()])), { level: 0 })), '50000'],
  ['a file in a zip', file(() => claiming(128 * MB + 1)), '128 MB'],
  ['a zip, unpacked', file(() => claiming(1024 * MB + 1)), '1024 MB'],
  ['a zip that unpacks to more than it states', file(() => claiming(9, zipOf({ 'description.xml': Buffer.alloc(20 * MB) }))), 'damaged'],
  ['XML elements', file(() => `<xrgb>${'<a/>'.repeat(2_000_000)}</xrgb>`), '2000000'],
  ['XML depth', file(() => '<a>'.repeat(101)), '100 deep'],
  ['XML entities', file(() => `<!DOCTYPE a [<!ENTITY b "bb">]>${qxf(rgbPresets())}`), 'entities'],
  ['the fixtures of a file', file(() => `Name,Address\n${'A,1\n'.repeat(100_001)}`), /100,?000/],
  ['the rows of a file', file(() => `x,y\n${'0,1\n'.repeat(4_000_001)}`), /4,?000,?000/],
  ['the LEDs of a file', file(() => '<matrixmodel name="M" parm1="2000" parm2="2001"/>'), '4000000'],
  ['the points of a map', file(() => `[${'[0,1],'.repeat(4_000_000)}[0,0]]`), /4,?000,?000/],
  ['the cells of a map', file(() => `{"map":[${'1,'.repeat(4_000_000)}0]}`), /4,?000,?000/],
  ['unknown types in a file', file(() => `Type,Footprint\n${many(2001, (index) => `Lamp ${index},1`).join('\n')}`), /2,?000/],
];

test.for(PAST_LIMITS)('%s', async ([, send, cause]) => {
  const { status, body } = await send();
  expect(body.detail).toMatch(cause);
  expect([400, 413, 422]).toContain(status);
});

test('the engine has lost no part, and the show is as it was', async () => {
  const { restarts } = await engine.call('get_status');
  expect(Object.entries(restarts).filter(([, count]) => count > 0)).toEqual([]);
  expect(await engine.call('export_show')).toEqual(show);
});
