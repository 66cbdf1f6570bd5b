import { execFile, spawnSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { bitsPerSecond, checkBandwidth } from '../../../cli/doctor/bandwidth.ts';
import { checkFfmpeg } from '../../../cli/doctor/ffmpeg.ts';
import { checkFolders } from '../../../cli/doctor/folders.ts';
import { packagePath } from '../../../engine/package.ts';
import { compileRig } from '../../../engine/rig/compile.ts';
import { blankState } from '../../../engine/state.ts';
import { encodeDocument } from '../../../engine/storage/document.ts';
import { runCli, startEngine } from '../../support/engine.ts';
import { output, rigOf, strip } from '../../support/rigs.ts';
import { startReceiver } from '../../support/udp-receiver.ts';
import { addWall } from '../../support/wall.ts';

let engine, receiver, oscPort;
beforeAll(async () => {
  [engine, receiver] = await Promise.all([startEngine(), startReceiver()]);
  await addWall(engine, receiver);
  const free = await startReceiver();
  await free.close();
  await engine.call('update_settings', { osc: { enabled: true, port: (oscPort = free.port) } });
  await vi.waitFor(() => engine.call('get_health'), 30_000);
});
afterAll(() => Promise.all([engine.close(), receiver.close()]));

const flags = (port) => ['doctor', '--data', engine.data, '--no-mcp', '--port', `${port}`];
const said = (findings, wanted) =>
  findings.filter(({ check }) => check === wanted).map(({ status, message }) => `${status}: ${message}`);
const snapshot = (folder) =>
  ['', ...readdirSync(folder, { recursive: true })].map((name) => [
    name,
    statSync(join(folder, name)).ctimeMs,
  ]);

test('an engine that is running is no fault', async () => {
  const { code, stdout } = await runCli([...flags(new URL(engine.url).port), '--json']).ended;
  const { ok, findings } = JSON.parse(stdout);
  expect([code, ok]).toEqual([0, true]);
  expect(said(findings, 'renderer')[0]).toContain((await engine.call('get_status')).renderer);
  expect(said(findings, 'data folder')).toEqual([expect.stringMatching(/^ok.*an engine is running/)]);
  expect(said(findings, 'ports').join()).toMatch(/^ok: API.*held by Ledloom.*ok: OSC.*in use/);
  expect(said(findings, 'engine')).toEqual(['ok: Frames are flowing.']);
  expect(said(findings, 'outputs')).toEqual([
    `ok: "Receiver" (127.0.0.1:${receiver.port}) is on this machine.`,
  ]);
});

test('ports of other programs fail, a damaged file is named, and nothing is written or sent', async () => {
  await engine.stop();
  writeFileSync(join(engine.data, 'macros.json'), '{');
  for (const empty of ['points', 'library', '.auditions'])
    rmSync(join(engine.data, empty), { recursive: true, force: true });
  const web = createServer((_request, response) => response.end('hello')).listen(0, '127.0.0.1');
  const osc = createSocket('udp4').bind(oscPort, '127.0.0.1');
  await Promise.all([once(web, 'listening'), once(osc, 'listening')]);
  await new Promise(setImmediate);
  const [before, packets] = [snapshot(engine.data), receiver.packets.length];

  const { code, stdout } = await runCli(flags(web.address().port)).ended;
  [web, osc].forEach((each) => each.close());
  expect(code).toBe(1);
  expect(stdout).toMatch(/FAILED +ports +API: .* another program\.\n +→ .*--port/);
  expect(stdout).toMatch(/FAILED +ports +OSC: .* another program\.\n +→ .*osc\.port/);
  expect(stdout).toMatch(/WARNING +data folder +macros\.json is damaged/);
  expect(stdout).toMatch(/\n2 failures, /);
  expect([snapshot(engine.data), receiver.packets.length]).toEqual([before, packets]);
});

test('each output has its way out found, and adds to the load of that interface', async ({ skip }) => {
  const setUp = `mount -t sysfs none /sys && ip link set lo up && ip link add wall type veth peer name far &&
    ip address add 10.9.0.1/24 dev wall && ip link set wall up && ip link set far up &&
    ip route add 10.8.0.0/24 via 10.9.0.254`;
  skip(spawnSync('unshare', ['-rnm', 'sh', '-c', setUp]).status !== 0, 'needs network namespaces and ip');
  const outputs = [
    output('artnet', { host: '10.9.0.2' }, { id: 'near', name: 'Near' }),
    output('artnet', { host: '10.8.0.2' }, { id: 'routed', name: 'Routed' }),
    output('artnet', { host: '10.7.0.2' }, { id: 'lost', name: 'Lost' }),
    output('sacn', undefined, { id: 'group', name: 'Group', delivery: 'multicast', interface: 'gone' }),
  ];
  const fixtures = outputs.map(({ id }) => strip(id, 170 * 50, { output: id, universe: 1 }));
  writeFileSync(join(engine.data, 'rig.json'), encodeDocument(rigOf(outputs, fixtures)));
  const doctor = [process.execPath, packagePath('dist/cli/main.js'), ...flags(0), '--json'];
  const command = ['-rnm', 'sh', '-c', `${setUp} && exec "$@"`, 'sh', ...doctor];
  const { findings } = await new Promise((resolve) =>
    execFile('unshare', command, (_error, stdout) => resolve(JSON.parse(stdout))),
  );
  expect(said(findings, 'outputs')).toEqual([
    'ok: "Near" (10.9.0.2:6454) is on the network of wall.',
    expect.stringMatching(/^warning: "Routed".*router/),
    'failure: "Lost": This machine has no route to 10.7.0.2:6454.',
    expect.stringMatching(/^failure: "Group".*gone is missing/),
  ]);
  // 100 packets of 530 bytes and 66 around each, 44 times a second.
  expect(said(findings, 'bandwidth')).toEqual(['ok: The rig needs 21.0 Mbit/s on wall, at 10000 Mbit/s.']);
});

test.each([
  // Two packets of 638 bytes; and 1,020 bytes in one packet, after a header of 10.
  ['sacn', 2 * (638 + 66)],
  ['ddp', 1030 + 66],
])('340 pixels over %s take %i bytes of the wire a frame', (protocol, bytes) => {
  const patch = protocol === 'ddp' ? {} : { universe: 1 };
  const rig = rigOf([output(protocol, receiver)], [strip('strip', 340, patch)]);
  expect(bitsPerSecond(compileRig(rig).routes[0], 10)).toBe(bytes * 8 * 10);
});

test('a link is judged by the share that the rig takes of it', () => {
  const judged = (needed, megabits, wireless = false) =>
    checkBandwidth('eth0', needed * 1e6, { megabits, wireless }).status;
  expect([judged(69, 100), judged(71, 100), judged(101, 100)]).toEqual(['ok', 'warning', 'failure']);
  expect([judged(20), judged(200), judged(1, undefined, true)]).toEqual(['ok', 'warning', 'warning']);
});

test('a missing ffmpeg fails only a set-up that uses it', async () => {
  vi.stubEnv('PATH', engine.data);
  const state = blankState();
  const recording = { ...state, rig: { ...state.rig, videoOutputs: [{ kind: 'file', enabled: true }] } };
  const findings = [await checkFfmpeg(state), await checkFfmpeg(recording)].flat();
  vi.unstubAllEnvs();
  const hint = expect.stringContaining('apt install ffmpeg');
  expect(findings).toMatchObject([
    { status: 'warning', hint },
    { status: 'failure', hint },
  ]);
});

test('a data folder that cannot be made is a failure', async () => {
  const { findings } = await checkFolders(join(engine.data, 'rig.json', 'data'));
  expect(said(findings, 'data folder')).toEqual([
    expect.stringMatching(/^failure.*rig.json is not a folder/),
  ]);
});
