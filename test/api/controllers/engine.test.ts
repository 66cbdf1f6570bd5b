import { execFile, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { createClient } from '../../../api/client/client.ts';
import { packagePath } from '../../../engine/package.ts';
import { startEngine, temporaryFolder } from '../../support/engine.ts';
import { startReceiver } from '../../support/udp-receiver.ts';
import { addWall, showColor } from '../../support/wall.ts';
import { freePort, openSocket, oscPacket, until } from './booth.ts';
import { artDmx } from './packets.ts';

let engine, receiver;
beforeAll(async () => {
  [engine, receiver] = await Promise.all([startEngine(), startReceiver()]);
  await addWall(engine, receiver);
  await showColor(engine, '#ff0000');
});
afterAll(() => Promise.all([engine.close(), receiver.close()]));
const red = (level) => receiver.next(({ data }) => data[0] === level);

test('a mapped fader reaches the wire after a restart and in a show, as few audit entries', async () => {
  const [port, socket] = [await freePort(), await openSocket()];
  await engine.call('update_settings', { osc: { enabled: true, port } });
  const action = { kind: 'parameter', address: 'master/dimmer' };
  await engine.call('create_mapping', { trigger: { kind: 'osc', address: '/fader' }, action });
  await engine.stop();
  engine = await startEngine({ data: engine.data });
  await engine.call('set_show_mode', { enabled: true });
  for (let step = 200; step >= 0; step--) await socket.send(oscPacket('/fader', 0.2 + step / 400), port);
  await red(51);
  const { items } = await engine.call('list_audit_log', { search: 'set_parameter' });
  expect(items[0]).toMatchObject({ surface: 'osc', name: '127.0.0.1', input: { value: 0.2 } });
  expect(items.length).toBeLessThan(10);
});

test('a learn that is cancelled, or whose client has gone, maps nothing', async () => {
  const [port, socket] = [await freePort(), await openSocket()];
  await engine.call('update_settings', { osc: { enabled: true, port } });
  const learning = (address) => ({ action: { kind: 'parameter', address }, waitSeconds: 60, keep: true });
  const input = learning('control/given up');
  const request = new AbortController();
  const overRest = createClient(engine).call('learn_mapping', input, { signal: request.signal });
  const [staying, leaving] = [0, 1].map(() => new WebSocket(`${engine.url}/api/v1/ws`));
  onTestFinished(() => staying.close());
  const messages = [];
  staying.on('message', (message) => messages.push(JSON.parse(message)));
  await Promise.all([once(staying, 'open'), once(leaving, 'open')]);
  for (const each of [staying, leaving])
    each.send(JSON.stringify({ type: 'call', id: 7, operation: 'learn_mapping', input }));
  await engine.call('get_status');

  request.abort();
  leaving.close();
  await Promise.all([expect(overRest).rejects.toThrow('aborted'), once(leaving, 'close')]);
  staying.send(JSON.stringify({ type: 'cancel', id: 7 }));
  await until(() => expect(messages.find(({ id }) => id === 7).problem.detail).toBe('It was cancelled.'));

  let learned;
  void engine.call('learn_mapping', learning('control/wanted')).then((mapping) => (learned = mapping));
  await until(async () => {
    await socket.send(oscPacket('/knob', 0.5), port);
    expect(learned).toBeDefined();
  });
  const { items } = await engine.call('list_mappings', { search: '/knob' });
  expect(items.map(({ action }) => action.address)).toEqual(['control/wanted']);
});

test.each(['artnet', 'sacn'])('our own %s output is not taken for a desk', async (protocol) => {
  const [port, socket] = [await freePort(), await openSocket()];
  const status = async () => (await engine.call('get_controller_status')).dmxInput;
  await engine.call('update_settings', { dmxInput: { enabled: true, protocol, port } });
  const { received } = await status();
  const { id } = await engine.call('create_dmx_output', {
    name: protocol,
    protocol,
    host: '127.0.0.1',
    port,
  });
  const layout = { kind: 'grid', columns: 8, rows: 1 };
  const patch = { output: id, universe: 1, address: 1 };
  await engine.call('create_fixtures', {
    fixtures: [{ name: protocol, type: 'generic/rgb-pixel', layout, patch }],
  });
  const health = async () =>
    (await engine.call('get_dmx_output_health')).items.find((each) => each.id === id);
  await until(async () => expect((await health()).packetsSent).toBeGreaterThan(5));
  await engine.call('delete_dmx_output', { id, unpatch: true });
  for (let frame = 0; frame < 8; frame++) await receiver.next();
  expect(await status()).toMatchObject({ state: 'listening', received, malformed: 0 });
  if (protocol === 'sacn') return;
  await socket.send(artDmx(1, [102, 102]), port);
  await red(102);
  expect((await status()).received).toBe(received + 1);
});

test("the desk's GDTF file has the channels of the manual", async () => {
  const { name, base64 } = await engine.call('export_desk_fixture');
  const { fixtureTypes } = await engine.call('import_file', { name, base64 });
  expect(fixtureTypes).toMatchObject([{ modes: [{ name: 'Standard', footprint: 19 }] }]);
  const type = await engine.call('get_fixture_type', { id: fixtureTypes[0].id });
  const rgb = ['red', 'green', 'blue'];
  expect(
    type.modes[0].channels.map(({ name, attribute }) => (attribute === 'other' ? name : attribute)),
  ).toEqual([
    ...['intensity', 'intensity', 'Master MediaFolder1', 'Master MediaContent1', 'Master Effects1Rate'],
    ...['Master VideoHueShift', 'colorWheel', ...rgb, ...rgb, ...rgb, ...rgb],
  ]);
});

test('other machines are heard only once named, by unicast, broadcast and multicast', async ({ skip }) => {
  const setUp = `ip link set lo up && ip link add wall type veth peer name far && ip address add 192.0.2.1/24 dev wall &&
    ip address add 192.0.2.2/24 dev wall && ip address add 192.0.2.3/24 dev wall && ip link set wall up && ip link set far up`;
  skip(spawnSync('unshare', ['-rn', 'sh', '-c', setUp]).status !== 0, 'needs network namespaces and ip');
  const data = temporaryFolder();
  onTestFinished(() => rmSync(data, { recursive: true, force: true }));
  const run = packagePath('dist/test/api/controllers/network-run.js');
  const command = ['-rn', 'sh', '-c', `${setUp} && exec "$@"`, 'sh', process.execPath, run, data];
  const { stdout } = await promisify(execFile)('unshare', command, { timeout: 50_000 });
  expect(JSON.parse(stdout)).toEqual({
    unnamed: { received: 1, strangers: 0, dimmer: 1 },
    named: { received: 2, strangers: 1, dimmer: 0.5 },
    heard: [
      'artnet 192.0.2.1',
      'artnet 192.0.2.255',
      'artnet 255.255.255.255',
      'sacn 192.0.2.1',
      'sacn 239.255.1.4',
    ],
  });
}, 60_000);
