import { afterAll, beforeAll, expect, test } from 'vitest';
import { consoleBrowser, eventually } from '../support/console.ts';
import { decodePng, startEngine } from '../support/engine.ts';
import { startReceiver } from '../support/udp-receiver.ts';
import { addWall } from '../support/wall.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const open = consoleBrowser(['--enable-features=WebMCP,WebMCPTesting']);
let engine, receiver;

beforeAll(async () => {
  [engine, receiver] = await Promise.all([startEngine(), startReceiver()]);
  await addWall(engine, receiver);
  for (const [name, color] of [
    ['Red', 'red'],
    ['Blue', 'blue'],
    [MARKUP, 'lime'],
  ]) {
    await engine.call('record_cue', {
      name,
      contents: { source: { path: '/sources/solid' }, palette: [color, color] },
    });
  }
});
afterAll(() => Promise.all([engine.close(), receiver.close()]));

const onTheWire = (...rgb) => receiver.next(({ data }) => rgb.every((value, at) => data[at] === value));
const centreOf = (canvas, across = 0.5) =>
  canvas.evaluate(
    (it, x) => [...it.getContext('2d').getImageData(it.width * x, it.height / 2, 1, 1).data].slice(0, 3),
    across,
  );

test('a night is run by mouse and keys, and the wire and the pictures follow', async () => {
  const page = await open(engine);
  await page.getByRole('button', { name: 'Cue 1, Red' }).click();
  await onTheWire(255, 0, 0);
  await eventually(() => centreOf(page.getByRole('img', { name: 'The live picture' }))).toEqual([255, 0, 0]);
  await eventually(() => centreOf(page.getByLabel('Next cue').locator('canvas'))).toEqual([0, 0, 255]);
  await eventually(() =>
    centreOf(page.getByRole('button', { name: `Cue 3, ${MARKUP}` }).locator('canvas')),
  ).toEqual([0, 255, 0]);

  await page.keyboard.press('Space');
  await onTheWire(0, 0, 255);
  await page.keyboard.press('v');
  await eventually(() => centreOf(page.getByRole('img', { name: 'The LEDs' }), 0.262)).toEqual([0, 0, 255]);

  await page.getByRole('slider', { name: 'Dimmer' }).press('PageDown');
  await page.keyboard.press('PageDown');
  await onTheWire(0, 0, 204);
  await page.keyboard.press('b');
  await onTheWire(0, 0, 0);
  await page.getByRole('button', { name: 'Blackout', pressed: true }).click();
  await page.getByRole('slider', { name: 'Dimmer' }).press('End');
  await page.keyboard.press('3');
  await onTheWire(0, 255, 0);

  const [output] = (await engine.call('list_dmx_outputs')).items;
  const failing = async () => (await engine.call('get_dmx_output_health', { state: 'failing' })).page.total;
  expect(await failing()).toBe(0);
  const { id } = await engine.call('create_power_budget', {
    name: 'Tiny',
    outputs: [output.id],
    maxAmps: 0.01,
  });
  await page.getByRole('link', { name: 'Limited by power' }).waitFor();
  await engine.call('delete_power_budget', { id });

  await engine.call('go_cue', { number: 1, fadeSeconds: 600 });
  await page.getByRole('progressbar', { name: 'Fading' }).first().waitFor();
  await page.getByRole('button', { name: 'Cue 1, Red' }).and(page.locator('[aria-current=true]')).waitFor();

  await page.getByRole('button', { name: 'Record cue' }).click();
  await page.getByRole('button', { name: 'Cue 4, Solid' }).waitFor();
  await page.getByTitle('Undo record cue').click();
  await page.getByRole('button', { name: 'Cue 4, Solid' }).waitFor({ state: 'detached' });
});

test('works by touch on a phone', async () => {
  const page = await open(engine, '', { phone: true });
  await page.getByRole('button', { name: 'Cue 2, Blue' }).tap();
  await onTheWire(0, 0, 255);
  const dimmer = page.getByRole('slider', { name: 'Dimmer' });
  await dimmer.tap({ position: { x: (await dimmer.boundingBox()).width * 0.2, y: 10 } });
  await onTheWire(0, 0, 51);
  expect(await page.evaluate(() => document.querySelector('main').scrollWidth)).toBe(390);
  await engine.call('set_globals', { dimmer: 1 });
});

test('an edit that lost a race says so, and what was typed can still be used', async () => {
  const page = await open(engine);
  await page.getByRole('button', { name: 'Edit cues and pages' }).click();
  await page.getByRole('button', { name: 'Edit cue 2, Blue' }).click();
  await page.getByLabel('Name').fill('Mine');
  await engine.call('update_cue', { number: 2, name: 'Theirs', fadeSeconds: 7 });
  await eventually(() => page.getByRole('dialog').getByLabel('Fade, seconds').inputValue()).toBe('7');
  await page.keyboard.press('Enter');
  await page.getByRole('alert').getByText('to “Theirs” while you typed “Mine”').waitFor();
  expect((await engine.call('get_cue', { number: 2 })).name).toBe('Theirs');
  await page.getByRole('button', { name: 'Use mine' }).click();
  await eventually(() => engine.call('get_cue', { number: 2 })).toMatchObject({
    name: 'Mine',
    fadeSeconds: 7,
  });
});

test("the browser's agent gets tools, is held to show mode, and asks before changing the screen", async () => {
  const page = await open(engine);
  const tools = () =>
    page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name).sort());
  const run = (name, input) =>
    page.evaluate(
      async ([name, input]) => {
        const tool = (await document.modelContext.getTools()).find((each) => each.name === name);
        return JSON.parse(await document.modelContext.executeTool(tool, input));
      },
      [name, input],
    );
  await eventually(tools).toEqual([
    'call_api_operation',
    'describe_api_operation',
    'get_preview_image',
    'search_api_operations',
    'show_console_page',
  ]);

  const goRed = { operation: 'go_cue', input: { number: 1 } };
  await run('call_api_operation', goRed);
  await onTheWire(255, 0, 0);
  const [picture] = (await run('get_preview_image', { width: 8, spanSeconds: 0 })).content;
  expect(decodePng(Buffer.from(picture.data, 'base64')).at(0, 0)).toEqual([255, 0, 0]);

  await page.getByRole('button', { name: 'Show mode' }).click();
  await page.getByRole('button', { name: 'Show mode', pressed: true }).waitFor();
  expect((await run('call_api_operation', goRed)).content[0].text).toContain('SHOW_RUNNING');
  await engine.call('set_show_mode', { enabled: false });

  const declined = run('show_console_page', { page: 'perform/live' });
  await page.getByRole('button', { name: 'Dismiss' }).click();
  expect([(await declined).content[0].text, new URL(page.url()).hash]).toEqual([
    '{"data":{"shown":false}}',
    '',
  ]);
  const agreed = run('show_console_page', { page: 'perform/live' });
  await page.getByRole('button', { name: 'Open', exact: true }).click();
  expect([(await agreed).content[0].text, new URL(page.url()).hash]).toEqual([
    '{"data":{"shown":true}}',
    '#/perform/live',
  ]);

  await page.goto(`${engine.url}/#/system/agents`);
  await page.getByRole('switch', { name: 'WebMCP' }).click();
  await eventually(tools).toEqual([]);
});

test('a view that cannot be fetched says so and comes with a reload, while Perform still works', async () => {
  const contents = { source: { path: '/sources/solid' }, palette: ['magenta', 'magenta'] };
  await engine.call('record_cue', { name: 'Magenta', contents });
  const page = await open(engine, 'openapi.json', { expectedErrors: /all-sections/ });
  await page.route('**/all-sections*', (route) => route.abort());
  await page.goto(`${engine.url}/#/rig/outputs`);
  await page.getByText('This page has failed, but the show goes on').waitFor();
  await page.getByRole('link', { name: 'Perform' }).click();
  await page.getByText('Magenta', { exact: true }).first().click();
  await onTheWire(255, 0, 255);

  await page.unrouteAll();
  await page.getByRole('link', { name: 'Rig' }).click();
  await page.getByRole('button', { name: 'Reload' }).click();
  await eventually(() => page.getByRole('link', { name: 'Outputs' }).count()).toBe(1);
});

test('a lost connection shows and heals, and a token is asked for when one is needed', async () => {
  const page = await open(engine);
  await page.getByRole('button', { name: 'Cue 1, Red' }).waitFor();
  await engine.stop();
  await page.getByText('No connection to the engine').waitFor();
  engine = await startEngine({ data: engine.data, args: ['--port', new URL(engine.url).port] });
  await engine.call('update_cue', { number: 1, name: 'Scarlet' });
  await page.getByRole('button', { name: 'Cue 1, Scarlet' }).waitFor();
  expect(await page.getByText('No connection').count()).toBe(0);

  const { secret } = await engine.call('create_token', {
    name: 'tablet',
    scopes: ['read', 'control', 'live'],
  });
  await engine.call('update_settings', { requireKey: true });
  await page.getByLabel('Token', { exact: true }).fill(secret);
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.getByRole('button', { name: `Cue 3, ${MARKUP}` }).click();
  await onTheWire(0, 255, 0);
  const scopesOf = (surface) =>
    page.evaluate(
      async (it) =>
        (await (await fetch('/api/v1/access', { headers: { 'X-Ledloom-Surface': it } })).json()).data.scopes,
      surface,
    );
  expect([await scopesOf('console'), await scopesOf('mcp')]).toEqual([
    ['read', 'control', 'live'],
    ['read', 'control'],
  ]);

  const stranger = await open(engine);
  await stranger.getByLabel('Token').fill(secret);
  await stranger.keyboard.press('Enter');
  await stranger.getByRole('button', { name: 'Cue 1, Scarlet' }).waitFor();
});
