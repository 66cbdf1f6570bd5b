import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { formatTime, readTime } from '../../console/design/timelines/time.ts';
import { consoleBrowser, eventually } from '../support/console.ts';
import { startEngine } from '../support/engine.ts';
import { startReceiver } from '../support/udp-receiver.ts';
import { addWall, flatShader } from '../support/wall.ts';

vi.setConfig({ testTimeout: 120_000 });
const open = consoleBrowser();
let engine, receiver;
beforeAll(async () => {
  [engine, receiver] = await Promise.all([startEngine(), startReceiver()]);
  await engine.call('update_canvas', { width: 8, height: 4 });
  await addWall(engine, receiver);
  for (const [name, color] of Object.entries({ Red: '#ff0000', Blue: '#0000ff' })) {
    await engine.call('record_cue', {
      name,
      contents: { source: { path: '/sources/solid' }, palette: [color, color] },
    });
  }
}, 60_000);
afterAll(() => Promise.all([engine.close(), receiver.close()]));

const wallShows = (...rgb) => receiver.next(({ data }) => rgb.every((level, at) => data[at] === level));
const button = (within, name) => within.getByRole('button', { name, exact: true });
const openId = (page) => page.url().split('/').at(-1);

async function enter(page, label, text) {
  await page.getByRole('textbox', { name: label, exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

async function drag(page, handle, across, down) {
  await handle.hover();
  const { x, y, width, height } = await handle.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + across, y + height / 2 + down, { steps: 4 });
  await page.mouse.up();
}

test('a built-in palette is copied, edited on the wall and deleted', async () => {
  await engine.call('activate_content', { path: '/sources/solid' });
  await engine.call('update_settings', { paletteFadeSeconds: 0 });
  const page = await open(engine, '#/design/palettes/mono');
  await button(page, 'Duplicate').click();
  await page.getByRole('heading', { name: 'Mono copy' }).waitFor();
  const id = openId(page);
  const stored = () => eventually(async () => (await engine.call('get_palette', { id })).colors);
  await button(page, 'Put on the wall').click();

  await enter(page, 'Colour 1', '102030');
  await page.getByLabel('Pick colour 2').fill('#102030');
  await wallShows(16, 32, 48);
  await button(page, 'Add colour').click();
  await enter(page, 'Colour 3', 'no colour');
  await page.getByText('“no colour” is not a colour').waitFor();
  await enter(page, 'Colour 3', 'Teal');
  await button(page, 'Move colour 3').press('ArrowUp');
  await page.keyboard.press('ArrowUp');
  await stored().toEqual(['teal', '#102030', '#102030']);
  await drag(page, button(page, 'Move colour 1'), 0, 40);
  await stored().toEqual(['#102030', 'teal', '#102030']);

  await page.getByLabel('Base colour').fill('#ff0000');
  await page.getByRole('slider', { name: 'Colours' }).press('ArrowRight');
  await eventually(() => button(page, 'Triadic').innerHTML()).toContain('rgb(255, 0, 0), rgb(0, 255, 0)');
  await button(page, 'Triadic').click();
  await button(page, 'Remove colour 2').click();
  await stored().toEqual(['#ff0000', '#0000ff']);

  await button(page, 'Delete palette').click();
  await eventually(async () => (await engine.send('get_palette', { id })).status).toBe(404);
});

test('shader code is checked on its lines, reaches the wall, and is never lost', async () => {
  const path = '/sources/Mine';
  mkdirSync(join(engine.data, 'library'), { recursive: true });
  writeFileSync(join(engine.data, 'library', 'broken.fs'), flatShader('nothing'));
  const page = await open(engine, '#/design/shaders');
  await button(page, 'New').click();
  await enter(page, 'Name', 'Mine');
  await page.getByRole('heading', { name: 'Mine' }).waitFor();
  const code = page.getByRole('textbox', { name: 'Shader code' });
  async function type(text) {
    await code.press('ControlOrMeta+a');
    await page.keyboard.insertText(text);
  }

  await type(flatShader('0.2, green, 0.6'));
  await page.getByRole('button', { name: /^Line 2: .*green/ }).waitFor();
  await eventually(() => page.locator('.cm-line:nth-child(2) .cm-lintRange-error').count()).toBeGreaterThan(
    0,
  );

  await type(flatShader('0.2, 0.4, 0.6'));
  await page.getByText('No errors').waitFor();
  const result = page.getByRole('region', { name: 'Result' }).locator('canvas');
  const pixel = () => result.evaluate((canvas) => [...canvas.getContext('2d').getImageData(5, 5, 1, 1).data]);
  await eventually(pixel).toEqual([51, 102, 153, 255]);
  expect((await engine.call('get_shader', { path, includeSource: true })).source).toContain('rings');
  await code.press('ControlOrMeta+s');
  await page.getByText('Saved', { exact: true }).waitFor();
  await button(page, 'Put on the wall').click();
  await wallShows(51, 102, 153);

  await type(flatShader('1.0, 1.0, 0.0'));
  await page.getByRole('link', { name: 'Chases' }).click();
  await engine.call('update_shader', { path, source: flatShader('0.0, 1.0, 0.0') });
  await page.goBack();
  await button(page, 'Save mine over theirs').click();
  await wallShows(255, 255, 0);

  await page.getByText('Saved', { exact: true }).waitFor();
  await type(flatShader('0.0, 1.0, 1.0'));
  await engine.call('delete_shader', { path, force: true });
  await page.getByText('Someone deleted this shader').waitFor();
  await button(page, 'Save it anew').click();
  await button(page, 'Create').click();
  await page.getByRole('heading', { name: 'Mine copy' }).waitFor();
  await button(page, 'Put on the wall').click();
  await wallShows(0, 255, 255);

  await button(page, '1 refused file').click();
  await page
    .getByRole('dialog')
    .getByText(/Line 2: .*nothing/)
    .waitFor();
});

test('a chase is made from cues, retimed and run, on a phone', async () => {
  const page = await open(engine, '#/design/chases', { phone: true });
  await button(page, 'New chase').tap();
  await button(page, '2 · Blue').tap();
  await button(page, '1 · Red').tap();
  await button(page, 'Create chase').tap();
  await enter(page, 'Beats per step', '0,5');
  await enter(page, 'Beats of step 2', '1');
  await button(page, 'Start').tap();
  await wallShows(0, 0, 255);
  await wallShows(255, 0, 0);
  const chase = () => eventually(() => engine.call('get_chase', { id: openId(page) }));
  await chase().toMatchObject({ beats: 0.5, steps: [{ cue: 2 }, { cue: 1, beats: 1 }], running: true });
  await page.locator('[aria-current=step]').waitFor();
  await button(page, 'Stop').tap();
  await chase().toMatchObject({ running: false });
});

test('a timeline is drawn by pointer and keyboard, sought and played', async () => {
  const page = await open(engine, '#/design/timelines');
  await button(page, 'New timeline').click();
  await button(page, 'Add cue').click();
  const id = openId(page);
  const stored = () => eventually(() => engine.call('get_timeline', { id }));
  await button(page, '1 · Red').click();
  await button(page, 'Add track').click();
  await button(page, 'Master · dimmer').click();

  // The minute lies between margins of 16 pixels.
  const ruler = page.getByRole('slider', { name: 'Playhead' });
  const second = ((await ruler.boundingBox()).width - 32) / 60;
  const lane = page.getByRole('group', { name: 'Master · dimmer' });
  const area = lane.locator('> div');
  await area.dblclick({ position: { x: 16 + 20 * second, y: 20 } });
  await drag(page, lane.getByRole('button', { name: / at 0:20$/ }), 10 * second, 200);
  await lane.getByRole('button', { name: '0 at 0:30' }).focus();
  for (const key of ['ArrowUp', 'ArrowUp', 'ArrowUp', 'ArrowUp', 'ArrowRight'])
    await page.keyboard.press(key);
  const keyframes = [
    { time: 0, value: 1 },
    { time: 30.5, value: 0.2 },
  ];
  await stored().toMatchObject({
    cues: [{ time: 0, cue: 1 }],
    tracks: [{ address: 'master/dimmer', keyframes }],
  });

  await enter(page, 'Time', '0:40');
  await page.getByLabel('Curve to here').selectOption('Ease in');
  await stored().toMatchObject({ tracks: [{ keyframes: [{}, { time: 40, curve: 'ease-in' }] }] });
  await button(page, 'Zoom in').click();
  await ruler.click({ position: { x: 16 + 20 * 2 * second, y: 10 } });
  await stored().toMatchObject({ state: 'paused', position: 20 });
  // Halfway, an ease-in has come a quarter of the way from 1 to 0.2.
  await wallShows(204, 0, 0);

  await button(page, 'Loop').click();
  await button(page, 'Play').click();
  await eventually(() => page.getByRole('timer').innerText()).not.toBe('0:20.0');
  await button(page, 'Pause').waitFor();
  await lane.getByRole('button', { name: '0.2 at 0:40' }).press('Delete');
  await page.getByText('It is playing').waitFor();
  await stored().toMatchObject({ state: 'playing', loop: true, tracks: [{ keyframes: [{}, {}] }] });
  await button(page, 'Pause').click();
  await stored().toMatchObject({ state: 'paused', tracks: [{ keyframes: [{ time: 0 }] }] });
  await wallShows(255, 0, 0);

  await button(page, 'Follow time code').click();
  await page.getByText('Waiting for time code').waitFor();
  await button(page, 'Stop').click();
  await stored().toMatchObject({ state: 'stopped' });
});

test('times are read as people type them, and written back', () => {
  expect(['90', '1:30', ' 1:29,5 ', '1:00:00', '2.5 s', '', '1:', '-1'].map(readTime)).toEqual([
    90,
    90,
    89.5,
    3600,
    2.5,
    NaN,
    NaN,
    NaN,
  ]);
  expect([formatTime(65.25), formatTime(3600), formatTime(59.96, 1)]).toEqual([
    '1:05.25',
    '1:00:00',
    '1:00.0',
  ]);
});
