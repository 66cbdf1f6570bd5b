import { createSocket } from 'node:dgram';
import { existsSync, readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { consoleBrowser, eventually } from '../support/console.ts';
import { decodePng, startEngine, type Engine } from '../support/engine.ts';
import { freePort, mcpIn } from '../support/mcp.ts';
import { startReceiver, type Receiver } from '../support/udp-receiver.ts';
import { addWall } from '../support/wall.ts';

const open = consoleBrowser([
  '--use-fake-device-for-media-stream',
  '--use-fake-ui-for-media-stream',
  // Under this name the engine is another machine to the browser, and the browser to the engine.
  '--host-resolver-rules=MAP wall.test 127.0.0.1',
  '--no-proxy-server',
]);
let engine: Engine;
let receiver: Receiver;

beforeAll(async () => {
  receiver = await startReceiver();
  engine = await startEngine({ args: ['--mcp-port', String(await freePort())] });
  await engine.call('update_canvas', { width: 32, height: 16 });
  await addWall(engine, receiver);
  for (const name of ['red', 'blue'])
    await engine.call('record_cue', {
      name,
      contents: { source: { path: '/sources/solid' }, palette: [name, name] },
      fadeSeconds: 0,
    });
});
afterAll(async () => {
  await engine.close();
  await receiver.close();
});

const press = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true }).last().click();
const visit = (page: Page, name: string) => page.getByRole('link', { name, exact: true }).click();
const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
const row = (page: Page, list: string, text: string | RegExp) =>
  page.getByRole('list', { name: list }).getByRole('listitem').filter({ hasText: text }).first();
const wallShows = (...rgb: number[]) =>
  receiver.next(({ data }) => rgb.every((byte, at) => data[at] === byte));

async function downloaded(page: Page, button: string | RegExp) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()) };
}

/** What another program would be given. */
async function pasted(page: Page) {
  await page.evaluate(() => {
    const area = Object.assign(document.createElement('textarea'), { id: 'paste' });
    (document.querySelector('dialog[open]') ?? document.body).append(area);
  });
  await page.locator('#paste').press('ControlOrMeta+v');
  return page.locator('#paste').evaluate((area: HTMLTextAreaElement) => (area.remove(), area.value));
}

test('health plots the frames, lists the outputs and counts restarts, and the audit finds who did what', async () => {
  const page = await open(engine, '#/system');
  await row(page, 'Outputs', `ReceiverSending127.0.0.1:${receiver.port}`).waitFor();
  await engine.call('update_canvas', { fps: 40 });
  await page.getByText('Budget 25.0 ms').waitFor();
  const plot = page.getByRole('figure', { name: 'Frame time' });
  const over = plot.locator('.u-over');
  // A warning of slowness may move the plot from under the pointer.
  await eventually(async () => {
    await over.hover({ position: { x: (await over.boundingBox())!.width - 2, y: 20 } });
    return plot.textContent();
  }).toContain('Budget 25 ms');

  process.kill((await mcpIn(engine)).pid, 'SIGKILL');
  await page.getByText('MCP server: 1 restart').waitFor();

  await visit(page, 'Log');
  await row(page, 'Log', 'MCP server').waitFor();
  await engine.request('PATCH', '/settings', { paletteFadeSeconds: 0 }, { 'X-Ledloom-Surface': 'mcp' });
  const audit = () => page.getByRole('list', { name: 'Audit' }).getByRole('listitem').allTextContents();
  await press(page, 'Agents');
  await eventually(audit).toEqual([
    expect.stringMatching(/Update settings · local · agentpalette fade seconds 0$/),
  ]);
  await press(page, 'Everyone');
  await page.getByRole('searchbox').fill('record blue');
  await eventually(audit).toEqual([expect.stringContaining('name blue')]);
});

test('a schedule entry reaches the wall, and an edit that lost a race is kept', async () => {
  const page = await open(engine, '#/system/schedule');
  await field(page, 'Latitude, longitude').fill('52,52; 13,4');
  await page.keyboard.press('Enter');
  await eventually(() => engine.call('get_schedule')).toMatchObject({
    location: { latitude: 52.52, longitude: 13.4 },
  });
  await press(page, 'New entry');
  await field(page, 'Name').fill('<b>Evening</b>');
  await field(page, 'When').selectOption('At sunset');
  await field(page, 'Minutes later').fill('-15');
  await press(page, 'Sun');
  await field(page, 'Action 1').selectOption('Release scene');
  await press(page, 'Save');
  await page.getByText('Choose a scene for action 1.').waitFor();
  await field(page, 'Action 1').selectOption('Fire cue');
  await field(page, 'Cue number').fill('2');
  await page.keyboard.press('Enter');
  await row(page, 'Next runs', '<b>Evening</b>').waitFor();
  const [{ id, when, actions }] = (await engine.call('get_schedule')).items;
  expect(when).toEqual({
    at: 'sunset',
    offsetMinutes: -15,
    days: ['mon', 'tue', 'wed', 'thu', 'fri', 'sat'],
  });
  expect(actions).toEqual([{ operation: 'go_cue', input: { number: 2 } }]);

  await press(page, 'Edit <b>Evening</b>');
  await field(page, 'Name').fill('Mine');
  await engine.call('update_schedule_entry', { id, name: 'Theirs' });
  await page.getByText('Someone else changed this entry').waitFor();
  await press(page, 'Save mine over theirs');
  await row(page, 'Entries', 'Mine').waitFor();

  // On a loaded machine the moment may have passed by the time that it is stored.
  await eventually(async () => {
    const at = new Date(Date.now() + 2000).toLocaleTimeString('en-GB');
    const { nextRun } = await engine.call('update_schedule_entry', { id, when: { at } });
    return Date.parse(nextRun.time) - Date.now();
  }).toBeLessThan(60_000);
  await wallShows(0, 0, 255);
  await page.reload();
  await row(page, 'Past runs', 'Fire cue 2').waitFor();
  await press(page, 'Delete Mine');
  await page.getByText('Nothing is scheduled').waitFor();
});

test('a macro runs and is cancelled, and a render is downloaded and deleted', async () => {
  const page = await open(engine, '#/system/jobs');
  await press(page, 'New render');
  await field(page, 'Cue').selectOption('2 · blue');
  await press(page, 'PNG');
  await field(page, 'Width').fill('64');
  await press(page, 'Render');

  await press(page, 'New macro');
  await field(page, 'Name').fill('Doors');
  await press(page, 'Add action');
  await field(page, 'Seconds to wait first').last().fill('600');
  await press(page, 'Save');
  await press(page, 'Run Doors');
  await wallShows(255, 0, 0);
  await row(page, 'Jobs', /Doors.*50%/).waitFor();
  await press(page, 'Cancel Doors');
  await row(page, 'Jobs', 'DoorsCancelled').waitFor();

  const picture = decodePng((await downloaded(page, /^Download/)).buffer);
  expect([picture.width, picture.height, picture.at(3, 3)]).toEqual([64, 32, [0, 0, 255]]);
  await press(page, /^Delete Cue 2/);
  await press(page, 'Delete');
  await eventually(() => engine.call('list_jobs')).toMatchObject({ items: [{ name: 'Doors' }] });
});

test('on a phone, a video output is added, edited and switched off, and a show goes out and comes back', async () => {
  const page = await open(engine, '#/system/video', { phone: true });
  await press(page, 'New output');
  await field(page, 'Name').fill('Foyer');
  await field(page, 'Width').fill('64');
  await press(page, 'Save');
  await row(page, 'Video outputs', '64 × 32').waitFor();
  await press(page, 'Edit Foyer');
  await field(page, 'Width').fill('');
  await page.getByText('Part of the canvas').click();
  await field(page, 'Across, %').fill('50');
  await press(page, 'Save');
  await row(page, 'Video outputs', '16 × 16').waitFor();
  await page.getByRole('switch', { name: 'Run Foyer' }).click();
  await row(page, 'Video outputs', 'FoyerOff').waitFor();
  const [{ id }] = (await engine.call('list_video_outputs')).items;
  expect(await row(page, 'Video outputs', 'Foyer').getByRole('link').textContent()).toBe(
    `${engine.url}/video/${id}`,
  );

  await visit(page, 'Shows');
  await press(page, 'Save as…');
  await field(page, 'Name').fill('Rock & roll');
  await press(page, 'Save');
  const { buffer } = await downloaded(page, 'Export Rock & roll');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'Tour.json', mimeType: 'application/json', buffer });
  await page.getByRole('dialog').getByRole('button', { name: 'Import' }).click();
  await press(page, 'Open Tour');
  await press(page, 'Open');
  await page.getByRole('region', { name: 'Tour' }).getByText('2 cues').waitFor();
  await press(page, 'Delete Rock & roll');
  await press(page, 'Delete');
  await eventually(() => engine.call('list_shows')).toMatchObject({
    items: [{ name: 'Tour' }, { name: 'Untitled' }],
  });
});

test('OSC is switched on and heard, and the microphone goes on in another view', async () => {
  await engine.call('create_mapping', {
    trigger: { kind: 'osc', address: '/blue' },
    action: { kind: 'operation', operation: 'go_cue', input: { number: 2 } },
  });
  const page = await open(engine, '#/system/settings');
  await row(page, 'Mappings', '/blueOSCFire cue 2').waitFor();
  const osc = page.getByRole('region', { name: 'OSC' });
  const port = await freePort();
  await osc.getByText('Ports and senders').click();
  await osc.getByLabel('Port', { exact: true }).fill(String(port));
  await page.keyboard.press('Enter');
  await eventually(() => engine.call('get_settings')).toMatchObject({ osc: { port } });
  await osc.getByRole('switch', { name: 'Listen to OSC' }).click();
  await osc.getByText('Listening').waitFor();
  const sender = createSocket('udp4');
  sender.send('/blue\0\0\0,\0\0\0', port, '127.0.0.1', () => sender.close());
  await wallShows(0, 0, 255);
  await osc.getByText('1 message · last /blue').waitFor();

  await field(page, 'Source').selectOption('A browser’s microphone');
  await press(page, 'Use this microphone');
  await eventually(async () =>
    Number(await page.getByRole('meter').getAttribute('aria-valuenow')),
  ).toBeGreaterThan(0);
  await visit(page, 'Rig');
  // Chromium's stand-in microphone beeps.
  const { onsets } = await engine.call('get_audio');
  await eventually(async () => (await engine.call('get_audio')).onsets).toBeGreaterThan(onsets + 1);
  await engine.call('update_settings', { audio: { enabled: false } });
  await page.goBack();
  await page.getByRole('button', { name: 'Use this microphone', pressed: false }).waitFor();
});

test("an agent's set-up is copied, and the MCP server restarted", async () => {
  const { url, pid } = await mcpIn(engine);
  const page = await open(engine, '#/system/agents');
  await press(page, 'Copy the set-up');
  expect(await pasted(page)).toBe(`claude mcp add --transport http ledloom ${url}`);
  await press(page, 'Claude Desktop');
  await press(page, 'Copy the set-up');
  const { command, args } = JSON.parse(await pasted(page)).mcpServers.ledloom;
  expect([command, existsSync(args[0]), ...args.slice(1)]).toEqual([
    process.execPath,
    true,
    'mcp',
    '--url',
    engine.url,
  ]);
  await press(page, 'Restart');
  await eventually(async () => (await mcpIn(engine)).pid).not.toBe(pid);
});

test('over plain HTTP from another machine, the set-up gets its own token and is copied too', async () => {
  await engine.call('update_settings', { allowedHosts: ['wall.test'] });
  const { secret } = await engine.call('create_token', {
    name: 'laptop',
    scopes: ['read', 'control', 'configure'],
  });
  const far = await open({ url: engine.url.replace('127.0.0.1', 'wall.test') });
  await field(far, 'Token').fill(secret);
  await press(far, 'Sign in');
  await visit(far, 'System');
  await visit(far, 'Agents');
  expect(await far.evaluate(() => navigator.clipboard)).toBeUndefined();
  await press(far, 'Cursor');
  await press(far, 'Make a token and show the set-up');
  await press(far, 'Copy the set-up');
  const { env } = JSON.parse(await pasted(far)).mcpServers.ledloom;
  const { body } = await engine.request('GET', '/access', undefined, { 'X-API-Key': env.LEDLOOM_API_KEY });
  expect(body.data).toMatchObject({
    name: expect.stringMatching(/^cursor-/),
    scopes: ['read', 'control', 'configure'],
  });
});

test('tokens are made and revoked, and requiring one keeps the operator in', async () => {
  const page = await open(engine, '#/system/access');
  const accessWith = (secret: string) => engine.request('GET', '/access', undefined, { 'X-API-Key': secret });
  await press(page, 'New token');
  await field(page, 'Name').fill('tablet');
  await page.getByRole('switch', { name: /^Live/ }).click();
  await press(page, 'Create');
  await press(page, 'Copy the token');
  const secret = await pasted(page);
  expect((await accessWith(secret)).body.data).toMatchObject({
    name: 'tablet',
    scopes: ['read', 'control', 'live'],
  });
  await page.keyboard.press('Escape');

  await page.getByRole('switch', { name: 'Require a token' }).click();
  await press(page, 'Make my token');
  await press(page, 'Sign in and require a token');
  await page.getByText('Signed in as “operator”').waitFor();
  await eventually(async () => (await engine.send('get_status')).status).toBe(401);
  await press(page, 'Revoke tablet');
  await press(page, 'Revoke');
  await eventually(async () => (await accessWith(secret)).status).toBe(401);
  await press(page, 'Sign out');
  await page.getByText('Ledloom needs a token').waitFor();
});
