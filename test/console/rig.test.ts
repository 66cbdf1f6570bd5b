import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { consoleBrowser, eventually } from '../support/console.ts';
import { startEngine, type Engine } from '../support/engine.ts';
import { startReceiver, type Receiver } from '../support/udp-receiver.ts';

vi.setConfig({ testTimeout: 120_000, hookTimeout: 60_000 });
const open = consoleBrowser();
let engine: Engine;
let receiver: Receiver;

beforeAll(async () => void ([engine, receiver] = await Promise.all([startEngine(), startReceiver()])));
afterAll(() => Promise.all([engine.close(), receiver.close()]));
beforeEach(async () => {
  await engine.call('set_test_pattern', { pattern: 'off' });
  while ((await engine.call('get_history')).undo.length > 0) await engine.call('undo');
});

const fixtures = async () => (await engine.call('list_fixtures')).items;
const outputs = async () => (await engine.call('list_dmx_outputs')).items;
const button = (page, name) => page.getByRole('button', { name, exact: true });
const sent = (...bytes) => receiver.next(({ data }) => bytes.every((byte, at) => data[at] === byte));
/** A test pattern's quarter of 255. */
const ON = 64;

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

/** Left and Right: 4 LEDs each, at addresses 1 and 13, in the top corners of a canvas of 40 × 20. */
async function twoStrips() {
  await engine.call('update_canvas', { width: 40, height: 20 });
  const { host, port } = receiver;
  const { id: output } = await engine.call('create_dmx_output', {
    name: 'Node',
    protocol: 'artnet',
    host,
    port,
  });
  const strip = (name, x, address) => ({
    name,
    type: 'generic/rgb-pixel',
    layout: { kind: 'strip', count: 4 },
    region: { x, y: 0, width: 0.25, height: 0.25 },
    patch: { output, universe: 0, address },
  });
  return (await engine.call('create_fixtures', { fixtures: [strip('Left', 0, 1), strip('Right', 0.75, 13)] }))
    .fixtures;
}

test('an empty rig leads a phone to a lit panel, which with all its corrections is one undo step', async () => {
  const page = await open(engine, '#/rig', { phone: true });
  await button(page, '32 × 8').tap();
  await button(page, 'Next').tap();
  await button(page, 'Bottom left').tap();
  await button(page, 'Next').tap();
  await page.getByLabel('Controller', { exact: true }).selectOption({ label: 'WLED' });
  await type(page, 'Address', '127.0.0.256');
  await page.getByText('is not an address').waitFor();
  expect(await outputs()).toEqual([]);

  await type(page, 'Address', `127.0.0.1:${receiver.port}`);
  expect((await sent(ON, 0, 0, 0, ON, 0, 0, ON, 0, 0, 0, ON)).protocol).toBe('ddp');
  // The strip takes blue first, then red, then green.
  await button(page, 'blue, red, green').tap();
  await sent(0, ON, 0, 0, 0, ON, 0, 0, ON, ON, 0, 0);

  await button(page, 'Wiring').first().tap();
  await button(page, 'Snaking columns').tap();
  await button(page, 'Next').tap();
  await button(page, 'Light it up').tap();
  await button(page, 'Finish').tap();
  await page.getByRole('heading', { name: 'Panel', exact: true }).waitFor();
  expect(await fixtures()).toMatchObject([
    { order: 'BRG', layout: { columns: 32, rows: 8, wiring: 'serpentine-columns', start: 'bottom-left' } },
  ]);
  expect(await engine.call('get_canvas')).toMatchObject({ width: 32, height: 8 });
  expect(await outputs()).toHaveLength(1);
  expect((await engine.call('get_test_pattern')).test).toBeNull();

  await page.getByTitle('Undo several changes').tap();
  await page.getByText('No fixtures yet').waitFor();
  expect([await outputs(), (await engine.call('get_canvas')).width]).toEqual([[], 512]);
});

test('set-up adds to the fixtures that are there, or replaces them', async () => {
  await twoStrips();
  const page = await open(engine, '#/rig/setup');
  async function light() {
    await button(page, 'Controller').click();
    await page.getByLabel('Controller', { exact: true }).selectOption({ label: 'Art-Net to DMX gateway' });
    await type(page, 'Address', `127.0.0.1:${receiver.port}`);
    await button(page, 'Finish').waitFor();
  }
  await light();
  expect((await fixtures())[2]).toMatchObject({
    patch: { universe: 0, address: 25 },
    region: { x: 0.25, y: 0, width: 0.5, height: 1 },
  });
  await button(page, 'Size').click();
  await button(page, 'Replace them').click();
  await light();
  expect(await fixtures()).toMatchObject([{ name: 'Panel', patch: { universe: 0, address: 1 } }]);
  expect(await outputs()).toMatchObject([{ name: 'Node' }]);
});

test('a fixture is dragged, scaled, turned, nudged, identified, copied and deleted', async () => {
  const [left] = await twoStrips();
  const page = await open(engine, '#/rig/layout');
  const box = async () => (await engine.call('get_placement')).fixtures[0].box;
  const picture = page.getByRole('img', { name: 'The live picture' });
  await eventually(async () => (await picture.boundingBox())?.width).toBeGreaterThan(400);
  const { x, y, width } = (await picture.boundingBox())!;
  const pixel = width / 40;
  async function drag([fromX, fromY], [right, down], midway = async () => {}) {
    await page.mouse.move(fromX, fromY);
    await page.mouse.down();
    await page.mouse.move(fromX + right * pixel, fromY + down * pixel, { steps: 2 });
    await midway();
    await page.mouse.up();
  }
  async function grip(name) {
    const { x, y, width, height } = (await page
      .locator(`[data-grip='${JSON.stringify(name)}']`)
      .boundingBox())!;
    return [x + width / 2, y + height / 2];
  }

  await drag([x + 5 * pixel, y + 2 * pixel], [3.2, 6]);
  await eventually(box).toMatchObject({ x: 3, y: 6, width: 10, height: 5 });
  await drag(await grip({ x: 1, y: 1 }), [10, 5]);
  await eventually(box).toMatchObject({ x: 3, y: 6, width: 20, height: 10 });
  const knob = await grip('turn');
  await drag(knob, [8, 11 - (knob[1] - y) / pixel]);
  await eventually(box).toMatchObject({ x: 3, y: 6, rotation: 90 });
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('[');
  await eventually(box).toMatchObject({ x: 4, y: 6, rotation: 75 });

  await button(page, 'Duplicate').click();
  await page.getByRole('heading', { name: 'Left 2' }).waitFor();
  await page.keyboard.press('Delete');
  await eventually(fixtures).toHaveLength(2);

  await page.mouse.click(x + 35 * pixel, y + 2 * pixel);
  const name = page.getByLabel('Name', { exact: true });
  await eventually(() => name.inputValue()).toBe('Right');
  await name.fill('Typed, then left');
  await page.mouse.click(x + 14 * pixel, y + 11 * pixel);
  await eventually(async () => (await fixtures())[1].name).toBe('Typed, then left');

  await drag([x + 14 * pixel, y + 11 * pixel], [2, 0], async () => {
    await engine.call('update_fixture', { id: left.id, name: 'Theirs', region: { width: 0.5, height: 0.5 } });
    await page.getByRole('heading', { name: 'Theirs' }).waitFor();
  });
  await page.getByText('Someone else moved').waitFor();
  expect(await box()).toMatchObject({ x: 0, rotation: 0 });
  await button(page, 'Use mine').click();
  await eventually(box).toMatchObject({ rotation: 75 });

  await button(page, 'Identify').click();
  await sent(...Array(12).fill(ON));

  await page.keyboard.press('Control+a');
  await page.getByRole('heading', { name: '2 fixtures' }).waitFor();
  await type(page, 'Colour order', 'grb');
  await eventually(fixtures).toMatchObject([{ order: 'GRB' }, { order: 'GRB' }]);
});

test('a taken address shows on both rows and offers the next free one, and two fixtures can swap', async () => {
  await twoStrips();
  const page = await open(engine, '#/rig/patch');
  const addresses = async () => (await fixtures()).map(({ patch }) => patch?.address);
  await type(page, 'Address of Left', '13');
  await page.getByText('Collides with “Right”.').waitFor();
  await page.getByText('In the way of “Left”.').waitFor();
  expect(await page.getByLabel('Address of Left').inputValue()).toBe('13');
  expect(await addresses()).toEqual([1, 13]);
  await type(page, 'Address of Right', '1');
  await eventually(addresses).toEqual([13, 1]);

  await type(page, 'Address of Right', '7');
  await button(page, 'Use next free: 0/25').click();
  await eventually(addresses).toEqual([13, 25]);

  await page.getByLabel('Output of Right').selectOption({ label: 'None' });
  await button(page, 'Not patched (1)').waitFor();
  await button(page, 'Auto-patch').click();
  await page.getByLabel('From address').fill('100');
  await button(page, 'Patch 1 fixture').click();
  await eventually(addresses).toEqual([13, 100]);

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Patch sheet').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toMatch(/^Right,.*,100,/m);
});

test('a dropped file is shown before it is imported', async () => {
  const page = await open(engine, '#/rig/import');
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    const rows = 'Name,Type,Pixels,Universe,Address\n<b>Tube</b>,RGB,10,1,1\nClash,RGB,10,1,4\n';
    transfer.items.add(new File([rows], 'rig.csv'));
    return transfer;
  });
  await page.getByText('Drop a file here').dispatchEvent('drop', { dataTransfer });
  await page.getByText('This would add 2 fixtures and 1 output.').waitFor();
  await page.getByRole('table', { name: 'Left out or changed' }).getByText('<b>Tube</b>').waitFor();
  expect(await fixtures()).toEqual([]);
  await button(page, 'Import').click();
  await eventually(fixtures).toMatchObject([
    { name: '<b>Tube</b>', patch: { address: 1 } },
    { name: 'Clash' },
  ]);
});

test('the monitor names the owners of a test pattern, whose current is estimated and then limited', async () => {
  await twoStrips();
  const page = await open(engine, '#/rig/monitor');
  await button(page, 'All on').click();
  await sent(...Array(24).fill(ON));
  await page.locator('[data-at="16"]').hover();
  await page.getByText('Channel 17 at 64 · Right, LED 2, green · from the test pattern').waitFor();

  await page.getByRole('link', { name: 'Power' }).click();
  await type(page, 'One colour at full (mA)', '1000');
  // 24 channels of 1 A, at 64 of 255.
  await eventually(() => page.getByRole('definition').allTextContents()).toEqual(['6.0 A', '24.0 A']);
  await button(page, 'Add budget').click();
  await type(page, 'Limit (A)', '1,52');
  await page.getByText('dimming to 25%').waitFor();
  await sent(...Array(24).fill(16));
});

test('a node that answers on loopback is one click from an output, which can be edited and deleted', async () => {
  const node = createSocket({ type: 'udp4', reuseAddr: true });
  onTestFinished(() => void node.close());
  const reply = Buffer.alloc(239);
  reply.write('Art-Net\0\0!', 'latin1');
  reply.write('Gateway', 26);
  node.on('message', (packet, { port, address }) => packet[9] === 0x20 && node.send(reply, port, address));
  await once(node.bind(6454, '127.255.255.255'), 'listening');

  const page = await open(engine, '#/rig/outputs');
  await button(page, 'Search this machine').click();
  await page.getByRole('group', { name: 'Nodes found' }).getByText('Gateway').click();
  await button(page, 'Edit Gateway').click();
  expect(await outputs()).toMatchObject([{ protocol: 'artnet', host: '127.0.0.1' }]);
  await type(page, 'Address', `127.0.0.2:${receiver.port}`);
  await eventually(outputs).toMatchObject([{ host: '127.0.0.2', port: receiver.port }]);
  await button(page, 'Close').click();
  await button(page, 'Delete Gateway').click();
  await page.getByText('No outputs yet').waitFor();
});
