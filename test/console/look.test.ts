import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { freePort, openSocket, oscPacket } from '../api/controllers/booth.ts';
import { makeClip } from '../support/clips.ts';
import { consoleBrowser, eventually } from '../support/console.ts';
import { startEngine } from '../support/engine.ts';
import { startReceiver } from '../support/udp-receiver.ts';
import { addWall, flatShader } from '../support/wall.ts';

const isf = (INPUTS, body) => `/*${JSON.stringify({ INPUTS })}*/\nvoid main() { ${body} }`;
const effect = (color) =>
  isf(
    [{ NAME: 'inputImage', TYPE: 'image' }],
    `gl_FragColor = vec4(IMG_THIS_PIXEL(inputImage).${color}, 1.0);`,
  );
const SHADERS = {
  red: flatShader('1.0, 0.0, 0.0'),
  blue: flatShader('0.0, 0.0, 1.0'),
  'keep red': effect('rgb * vec3(1.0, 0.0, 0.0)'),
  swap: effect('bgr'),
  knobs: isf(
    [
      { NAME: 'level', TYPE: 'float', DEFAULT: 0.2 },
      { NAME: 'shade', TYPE: 'long', VALUES: [0, 102], LABELS: ['Dark', 'Light'] },
      { NAME: 'allWhite', TYPE: 'bool', DEFAULT: 0 },
      { NAME: 'centre', TYPE: 'point2D', DEFAULT: [0, 0] },
      { NAME: 'tint', TYPE: 'color', DEFAULT: [0, 0, 0, 1] },
    ],
    'gl_FragColor = vec4(allWhite ? vec3(1.0) : vec3(level, float(shade) / 255.0, centre.y) + tint.rgb, 1.0);',
  ),
};

vi.setConfig({ testTimeout: 120_000 });
const open = consoleBrowser();
let engine, receiver;
beforeAll(async () => {
  [engine, receiver] = await Promise.all([startEngine(), startReceiver()]);
  await addWall(engine, receiver);
  for (const [name, source] of Object.entries(SHADERS)) await engine.call('create_shader', { name, source });
  await engine.call('record_cue', { number: 1, contents: { source: { path: '/sources/knobs' } } });
}, 120_000);
beforeEach(() => engine.call('go_cue', { number: 1 }));
afterAll(() => Promise.all([engine.close(), receiver.close()]));

const lit = (...color) =>
  eventually(async () => [...(await receiver.next()).data.subarray(0, 3)]).toEqual(color);
const live = () => engine.call('get_live_state');

async function openLook(options = {}) {
  const page = await open(engine, '#/design/look', options);
  const role = (kind) => (name) => page.getByRole(kind, { name, exact: true });
  const [button, slider] = [role('button'), role('slider')];
  async function find(words, kind = 'Sources') {
    await page.getByRole('searchbox').fill(words);
    await button(kind).click();
  }
  return { page, button, slider, find };
}

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test('a look is built by click and drag, and recorded', async () => {
  const { page, button, slider, find } = await openLook();
  await find('/sources/blue');
  await button('Play blue').click();
  await lit(0, 0, 255);
  await find('/effects/swap', 'Effects');
  await button('Add swap').click();
  await find('/effects/keep', 'Effects');
  await button('Add keep red').dragTo(page.getByRole('img', { name: 'The live picture' }));
  await button('Move keep red').waitFor();
  await lit(255, 0, 0);

  await button('Move keep red').press('ArrowUp');
  await lit(0, 0, 0);
  await button('Move keep red').press('ArrowDown');
  await lit(255, 0, 0);
  await button('Move keep red').hover();
  await page.mouse.down();
  const { x, y } = await centreOf(button('Move swap'));
  await page.mouse.move(x, y, { steps: 5 });
  await page.mouse.up();
  await lit(0, 0, 0);
  await page.getByRole('switch', { name: 'Apply keep red' }).press('Space');
  await lit(255, 0, 0);

  await find('/sources/blue');
  await button('Play blue').dragTo(page.getByText('For another layer'));
  await lit(0, 0, 255);
  await page.getByLabel('Blend of blue').selectOption({ label: 'Add' });
  await lit(255, 0, 255);
  await slider('Opacity').first().press('Home');
  await lit(255, 0, 0);
  await button('Record cue').click();
  await page.getByText('Recorded cue 2').waitFor();
  expect((await engine.call('get_cue', { number: 2 })).contents).toMatchObject({
    effects: [{ path: '/effects/keep red', enabled: false }, { path: '/effects/swap' }],
    layers: [{ path: '/sources/blue', blend: 'add', opacity: 0 }],
  });
});

test('generated controls reach the wire, and are kept as a preset', async () => {
  const { page, button, slider } = await openLook();
  await slider('Level').press('Home');
  await page.getByLabel('Shade', { exact: true }).selectOption({ label: 'Light' });
  await slider('Centre Y').press('End');
  await page.getByLabel('Tint', { exact: true }).fill('#100100');
  await lit(16, 103, 255);
  await button('Save a preset of knobs').click();
  await page.getByLabel('Name').fill('<b>Mine');
  await button('Save').click();
  await page.getByRole('switch', { name: 'All white' }).click();
  await lit(255, 255, 255);
  await page.getByLabel('Preset of knobs', { exact: true }).selectOption({ label: '<b>Mine' });
  await lit(16, 103, 255);
  await engine.call('update_source', { parameters: { level: 0.75 } });
  await eventually(() => slider('Level').getAttribute('aria-valuenow')).toBe('0.75');
});

test('a parameter is modulated, and learns a control unless that is cancelled', async () => {
  const { page, button, slider, find } = await openLook();
  await button('Modulate Level').click();
  await button('Knob').click();
  await slider('energy').press('End');
  await lit(255, 0, 0);
  await slider('To').press('PageDown');
  await slider('To').press('PageDown');
  await lit(204, 0, 0);
  await find('/sources/blue');
  await button('Play blue').click();
  await lit(0, 0, 255);
  await button('Back to knobs').click();
  await lit(204, 0, 0);
  await button('Modulate Level').click();
  const kinds = async () => (await engine.call('get_modulation')).modulators.map(({ kind }) => kind);
  await page.getByLabel('Moved by').selectOption({ label: 'Smoothed' });
  await eventually(kinds).toEqual(['control', 'smooth']);
  await page.getByLabel('Follows', { exact: true }).selectOption({ label: 'LFO' });
  await eventually(kinds).toEqual(['smooth', 'lfo']);
  await button('Remove this modulation').click();
  await lit(51, 0, 0);

  const [port, socket] = [await freePort(), await openSocket()];
  await engine.call('update_settings', { osc: { port } });
  await button('MIDI or OSC for Centre Y').click();
  const learning = page.waitForRequest(/mappings\/learn/);
  await page.getByRole('switch', { name: 'OSC' }).click();
  await learning;
  await page.keyboard.press('Escape');
  await button('MIDI or OSC for Level').click();
  await eventually(async () => {
    await socket.send(oscPacket('/fader', 0.4), port);
    return page.getByText('/fader', { exact: true }).count();
  }).toBeGreaterThan(0);
  await socket.send(oscPacket('/fader', 0.4), port);
  await lit(102, 0, 0);
  expect((await engine.call('list_audit_log', { search: 'learn_mapping' })).items).toHaveLength(1);
  await button('MIDI or OSC for Level').click();
  await button('Remove /fader').click();
  await eventually(() => engine.call('list_mappings')).toMatchObject({ items: [] });
});

test('each uploaded file has its own result, and media can be deleted', async () => {
  const { page, button, find } = await openLook();
  await makeClip(join(engine.data, 'green.png'), () => [0, 255, 0], '', { frames: 1 });
  const file = (name, content) => ({
    name,
    mimeType: 'application/octet-stream',
    buffer: Buffer.from(content),
  });
  const vertex = 'void main() { isf_vertShaderInit(); }';
  await page
    .locator('input[type=file]')
    .setInputFiles([
      file('Pair.vs', vertex),
      file('pair.fs', flatShader('1.0, 1.0, 0.0')),
      file('broken.fs', isf([], '\ngl_FragColor = oops;\n')),
      file('RED.frag', flatShader('0.4, 0.0, 0.0')),
      file('green.png', readFileSync(join(engine.data, 'green.png'))),
      file('notes.txt', 'x'),
    ]);
  await page.getByText('2 of 5 added').waitFor({ timeout: 60_000 });
  await expect(page.getByRole('region', { name: 'Uploads' }).innerText()).resolves.toMatch(
    /pair.fs with Pair.vs\s+Added to sources.\s+broken.fs\s+Line 3.*oops.*RED.frag\s+The library has one.*notes.txt\s+It is not a shader/s,
  );
  expect(await engine.call('get_shader', { path: '/sources/pair', includeSource: true })).toMatchObject({
    vertex,
  });
  await button('Replace').click();
  await page.getByText('3 of 5 added').waitFor({ timeout: 60_000 });
  await find('/sources/red');
  await button('Play red').click();
  await lit(102, 0, 0);

  await find('', 'Media');
  await button('Play green.png').click();
  await lit(0, 255, 0);
  await button('More about green.png').click();
  await button('Delete').click();
  await page
    .getByRole('dialog')
    .filter({ hasText: 'used by the live look' })
    .getByText('Delete anyway')
    .click();
  await page.getByText('No clips or images yet').waitFor();
});

test('on a phone, text and an input are made and layers reordered by touch', async () => {
  const { page, button } = await openLook({ phone: true });
  await button('New live input').tap();
  await page.getByLabel('Name').fill('Sketch');
  await button('A program').tap();
  await button('Add').tap();
  await button('More about Sketch').tap();
  await button('Add as a layer').tap();
  await button('New text').tap();
  await page.getByLabel('Text', { exact: true }).fill('Doors\nat nine');
  await page.keyboard.press('Enter');
  await button('Layers').tap();

  await button('Move text').waitFor();
  const [from, to] = [await centreOf(button('Move text')), await centreOf(button('Move Sketch'))];
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => device.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', from);
  for (const share of [0.3, 0.6, 1])
    await touch('touchMove', { x: from.x, y: from.y + (to.y - from.y) * share });
  await page.getByText('was moved over').waitFor({ state: 'attached' });
  await touch('touchEnd');
  await eventually(async () => (await live()).layers).toMatchObject([
    { path: '/sources/text', parameters: { text: 'Doors\nat nine' } },
    { path: '/inputs/Sketch' },
  ]);
  expect(await page.evaluate('document.querySelector("main").scrollWidth')).toBe(390);
});
