import { afterAll, beforeAll, expect, test } from 'vitest';
import { startEngine } from '../../support/engine.ts';
import { startReceiver } from '../../support/udp-receiver.ts';
import { showColor } from '../../support/wall.ts';

const ONE = { kind: 'strip', count: 1 };
const pixel = (type, fields = {}) => ({ type: `generic/${type}-pixel`, layout: ONE, gamma: 1, ...fields });
const channels = (...attributes) => attributes.map((attribute) => ({ attribute }));
const TYPES = {
  Head: [
    ...channels('pan', 'intensity'),
    { attribute: 'shutter', rest: 32 },
    ...channels('red', 'green', 'blue', 'uv'),
  ],
  Scroller: channels('cyan', 'magenta', 'yellow'),
  HSI: channels('hue', 'saturation', 'intensity'),
  Strobing: [{ attribute: 'intensity', range: [10, 110] }, ...channels('red', 'green', 'blue')],
  Pair: [
    { attribute: 'intensity' },
    { attribute: 'intensity', emitter: 0 },
    { attribute: 'intensity', emitter: 1 },
  ],
};

/** Each fixture's channels on #cc9933 (0.8, 0.6, 0.2): at full, with the dimmer at 0.4, and in a blackout. */
const CASES = {
  RGB: [pixel('rgb'), '204 153 51', '82 61 20', '0 0 0'],
  GRB: [pixel('rgb', { order: 'GRB' }), '153 204 51', '61 82 20', '0 0 0'],
  'default gamma': [pixel('rgb', { gamma: undefined }), '156 83 7', '21 11 1', '0 0 0'],
  RGBW: [pixel('rgbw'), '153 102 0 51', '61 41 0 20', '0 0 0 0'],
  'less white': [pixel('rgbw', { whiteExtraction: 0.2 }), '194 143 41 10', '78 57 16 4', '0 0 0 0'],
  balance: [pixel('rgb', { whiteBalance: [1, 0.8, 0.6] }), '204 122 31', '82 49 12', '0 0 0'],
  cap: [pixel('rgbw', { maxBrightness: 0.2 }), '31 20 0 10', '12 8 0 4', '0 0 0 0'],
  '16 bits': [
    pixel('rgb', { mode: '16-bit' }),
    '204 204 153 153 51 51',
    '81 235 61 112 20 123',
    '0 0 0 0 0 0',
  ],
  RGBA: [pixel('rgba', { maxBrightness: 0.8 }), '41 61 41 122', '16 24 16 49', '0 0 0 0'],
  RGBAW: [pixel('rgbaw', { maxBrightness: 0.8 }), '0 20 0 122 41', '0 8 0 49 16', '0 0 0 0 0'],
  'tunable white': [pixel('tunable-white', { maxBrightness: 0.8 }), '143 20', '57 8', '0 0'],
  'RGB and two whites': [pixel('rgbww'), '153 102 0 45 6', '61 41 0 18 3', '0 0 0 0 0'],
  'single colour': [pixel('single-color'), '204', '82', '0'],
  dead: [
    pixel('rgb', { layout: { kind: 'strip', count: 2 }, dead: [1] }),
    '0 0 0 204 153 51',
    '0 0 0 82 61 20',
    '0 0 0 0 0 0',
  ],
  placeless: [pixel('rgba', { layout: { kind: 'points', points: [null] } }), '0 0 0 0', '0 0 0 0', '0 0 0 0'],
  dimmer: [{ type: 'generic/dimmer' }, '204', '82', '0'],
  CMY: [{ type: 'generic/cmy-wash' }, '204 0 64 191', '82 0 64 191', '0 0 64 191'],
  'CMY without a dimmer': [{ type: 'test/scroller' }, '51 102 204', '173 194 235', '255 255 255'],
  HSI: [{ type: 'test/hsi' }, '28 191 204', '28 191 82', '28 191 0'],
  head: [
    { type: 'test/head', gamma: 1 },
    '128 255 32 204 153 51 0',
    '128 102 32 204 153 51 0',
    '128 0 32 0 0 0 0',
  ],
  range: [{ type: 'test/strobing', gamma: 1 }, '110 204 153 51', '50 204 153 51', '10 0 0 0'],
  'two dimmers under a third': [{ type: 'test/pair' }, '255 204 204', '102 204 204', '0 0 0'],
};

let engine, receiver, output, fixtures;

beforeAll(async () => {
  [engine, receiver] = await Promise.all([startEngine(), startReceiver()]);
  const { host, port } = receiver;
  ({ id: output } = await engine.call('create_dmx_output', { name: 'Out', protocol: 'artnet', host, port }));
  for (const [name, list] of Object.entries(TYPES)) {
    await engine.call('create_fixture_type', {
      manufacturer: 'Test',
      name,
      modes: [{ name: 'Only', channels: list }],
    });
  }
  ({ fixtures } = await engine.call('create_fixtures', {
    fixtures: Object.entries(CASES).map(([name, [fields]], index) => {
      return { name, ...fields, patch: { output, universe: 0, address: 1 + 10 * index } };
    }),
  }));
  await showColor(engine, '#cc9933');
});
afterAll(() => Promise.all([engine.close(), receiver.close()]));

const nextIn = async (universe) => [...(await receiver.next((packet) => packet.universe === universe)).data];
const eventually = (read) => expect.poll(read, { timeout: 15_000 });

async function sent() {
  const data = await nextIn(0);
  return Object.fromEntries(
    fixtures.map(({ name, footprint }, index) => [
      name,
      data.slice(10 * index, 10 * index + footprint).join(' '),
    ]),
  );
}

test.each([
  [{ dimmer: 1 }, 1],
  [{ dimmer: 0.4 }, 2],
  [{ dimmer: 1, blackout: true }, 3],
])('every kind of fixture shows one colour, with %j', async (globals, column) => {
  await engine.call('set_globals', globals);
  await eventually(sent).toEqual(
    Object.fromEntries(Object.entries(CASES).map(([name, row]) => [name, row[column]])),
  );
});

test('the dimmer at 0 moves no filter and no head', async () => {
  await engine.call('set_globals', { dimmer: 0, blackout: false });
  await eventually(sent).toMatchObject({ RGB: '0 0 0', CMY: '0 0 64 191', head: '128 0 32 204 153 51 0' });
  await engine.call('set_globals', { dimmer: 1 });
});

test('dithering averages to the level between two bytes, and black stays 0', async () => {
  const dithered = ['rgb', 'single-color'].map((type, index) => ({
    name: type,
    ...pixel(type, { dither: true, maxBrightness: 0.01 }),
    patch: { output, universe: 1, address: 1 + 3 * index },
  }));
  await engine.call('create_fixtures', { fixtures: dithered });
  await showColor(engine, '#ff0000');
  await eventually(async () => (await sent()).RGB).toBe('255 0 0');
  const frames = [];
  while (frames.length < 60) frames.push(await nextIn(1));
  for (const channel of [0, 3]) {
    expect(new Set(frames.map((frame) => frame[channel]))).toEqual(new Set([2, 3]));
    expect(Math.abs(frames.reduce((sum, frame) => sum + frame[channel], 0) / 60 - 2.55)).toBeLessThan(0.3);
  }
  expect(frames.flatMap((frame) => frame.slice(1, 3))).toEqual(Array(120).fill(0));

  await showColor(engine, '#000000');
  await eventually(sent).toMatchObject({
    RGBAW: '0 0 0 0 0',
    '16 bits': '0 0 0 0 0 0',
    CMY: '0 0 0 0',
    dimmer: '0',
  });
  expect(await nextIn(1)).toEqual(Array(512).fill(0));
});

test('a line one pixel wide reaches an LED that averages, wherever in its cell it lies', async () => {
  await engine.call('update_canvas', { width: 32, height: 16 });
  const layout = { kind: 'grid', columns: 2, rows: 1 };
  const pair = ['area', 'point'].map((sampling, index) => ({
    name: sampling,
    ...pixel('rgb', { layout, sampling }),
    patch: { output, universe: 2, address: 1 + 6 * index },
  }));
  await engine.call('create_fixtures', { fixtures: pair });
  const lines = 'vec4(floor(gl_FragCoord.xxx), 1.0)';
  const source = `/*{}*/\nvoid main() { gl_FragColor = vec4(equal(${lines}, vec4(0.0, 15.0, 24.0, 1.0))); }`;
  const { path } = await engine.call('create_shader', { name: 'lines', source });
  await engine.call('activate_content', { path, fadeSeconds: 0 });
  await eventually(async () => (await nextIn(2)).slice(0, 12).join(' ')).toBe('16 16 0 0 0 16 0 0 0 0 0 255');
});
