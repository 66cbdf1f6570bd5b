import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Engine, startEngine } from '../../support/engine.ts';

let engine: Engine;
const shader = (name, body) =>
  engine.call('create_shader', { name, source: `/*{}*/ void main() { gl_FragColor = vec4(${body}, 1.0); }` });
const figure = (picture, name) => JSON.parse(picture.headers.get(`x-${name}`));
const blind = (name, input = {}) =>
  engine.picture({ contents: { source: { path: `/sources/${name}` } }, ...input }, 'preview_look');

beforeAll(async () => {
  engine = await startEngine();
  await engine.call('update_canvas', { width: 8, height: 4 });
  const x = 'isf_FragNormCoord.x';
  await shader('bands', `${x} < 0.5 ? vec3(1, 0, 0) : ${x} < 0.875 ? vec3(0, 0, 0.4) : vec3(0)`);
  await shader('strobe', 'vec3(step(0.5, fract(TIME * 5.0 + 0.03)))');
  await shader('spark', `vec3(step(0.5, fract(TIME * 5.0)) * step(${x}, 0.125))`);
  await shader('ramp', 'vec3(TIME * 0.2, 0, 0)');
});
afterAll(() => engine.close());

test('a still comes with its figures, and is not watched for flashes unless asked', async () => {
  await engine.call('activate_content', { path: '/sources/bands' });
  const picture = await engine.picture();
  expect(figure(picture, 'mean-brightness')).toBe(0.65);
  expect(figure(picture, 'black-share')).toBe(0.125);
  expect(figure(picture, 'clipped-share')).toBe(0.5);
  expect(figure(picture, 'main-colors')).toEqual([
    { color: '#ff0000', share: 0.5 },
    { color: '#000066', share: 0.375 },
    { color: '#000000', share: 0.125 },
  ]);
  expect(figure(picture, 'flashes-per-second')).toBeNull();
});

test('flashes are counted when they cover a quarter of the picture', async () => {
  expect(figure(await blind('strobe'), 'flashes-per-second')).toBe(5);
  expect(figure(await blind('spark'), 'flashes-per-second')).toBe(0);
  expect(figure(await blind('bands'), 'flashes-per-second')).toBe(0);
  expect(figure(await blind('ramp'), 'flashes-per-second')).toBe(0);
});

test('the live output is watched with its blackout applied', async () => {
  await engine.call('activate_content', { path: '/sources/strobe' });
  // A loaded machine drops frames, and flashes with them.
  expect(figure(await engine.picture({ spanSeconds: 2 }), 'flashes-per-second')).toBeGreaterThan(1);
  await engine.call('set_globals', { blackout: true });
  expect(figure(await engine.picture({ spanSeconds: 1 }), 'flashes-per-second')).toBe(0);
  await engine.call('set_globals', { blackout: false });
});

test('a contact sheet holds its moments in reading order', async () => {
  const sheet = await blind('ramp', { frames: 4, spanSeconds: 3, atSeconds: 1, width: 170 });
  expect([sheet.width, sheet.height]).toEqual([80 + 4 + 80, 40 + 4 + 40]);
  const corners = [sheet.at(0, 0), sheet.at(163, 0), sheet.at(0, 83), sheet.at(163, 83)];
  expect(corners).toEqual([51, 102, 153, 204].map((red) => [red, 0, 0]));
  expect(sheet.at(81, 0)).toEqual([96, 96, 96]);
  expect(figure(sheet, 'frame-seconds')).toEqual([0, 1, 2, 3]);
});

test('a sheet of the live output moves on from frame to frame', async () => {
  await engine.call('activate_content', { path: '/sources/ramp' });
  const sheet = await engine.picture({ frames: 2, spanSeconds: 1 });
  expect(sheet.at(sheet.width - 1, sheet.height - 1)[0]).toBeGreaterThan(sheet.at(0, 0)[0]);
});

test.each([
  [1, 4000],
  [4000, 1],
])('a sheet of a %i × %i canvas stays a usable size', async (width, height) => {
  await engine.call('update_canvas', { width, height });
  const sheet = await blind('bands', { frames: 16, spanSeconds: 0 });
  expect(sheet.width).toBeLessThanOrEqual(1024);
  expect(sheet.width * sheet.height).toBeLessThan(1_000_000);
});
