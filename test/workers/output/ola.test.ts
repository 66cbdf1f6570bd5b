import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { packagePath } from '../../../engine/package.ts';
import { temporaryFolder } from '../../support/engine.ts';
import { startLab, WAIT } from './lab.ts';

/** Some would probe this machine's serial and USB devices. */
const OTHER_PLUGINS =
  `dmx4linux dummy espnet ftdidmx gpio karate kinet milinst nanoleaf opendmx openpixelcontrol osc
  pathport renard sandnet shownet spi spidmx stageprofi uartdmx usbdmx usbserial`.split(/\s+/);

/** OLA with universes 1 and 2 from Art-Net, and 3 and 4 from sACN. */
async function startOla(context, machine, folder) {
  for (const plugin of OTHER_PLUGINS) writeFileSync(join(folder, `ola-${plugin}.conf`), 'enabled = false\n');
  // It refuses to run as root.
  const asUser = ['unshare', '--map-user=1000', '--map-group=1000'];
  machine.start(...asUser, 'olad', '--config-dir', folder, '--no-register-with-dns-sd');
  // OLA's tools start a daemon of their own if they find none.
  await context.expect
    .poll(() => machine.call('fetch', 'http://127.0.0.1:9090/json/get_ports'), WAIT)
    .not.toEqual([]);
  await context.expect
    .poll(() => machine.shell('ola_dev_info'), WAIT)
    .toMatch(/Art-?Net[^]*E1\.31|E1\.31[^]*Art-?Net/);
  const devices = await machine.shell('ola_dev_info');
  const [artnet, sacn] = ['Art-?Net', 'E1.31'].map(
    (name) => new RegExp(`Device (\\d+): ${name}`).exec(devices)[1],
  );
  for (const universe of [1, 2, 3, 4]) {
    await machine.shell(`ola_patch -d ${universe < 3 ? artnet : sacn} -i -p ${universe % 2} -u ${universe}`);
  }
  return async (universe) => (await machine.call('fetch', `http://127.0.0.1:9090/get_dmx?u=${universe}`)).dmx;
}

test('OLA is discovered, shows every kind of delivery, and is left dark or holding', async (context) => {
  const { expect, skip, onTestFinished } = context;
  skip(spawnSync('olad', ['--version']).error !== undefined, 'OLA is not installed');
  const [olaFolder, data] = [temporaryFolder(), temporaryFolder()];
  onTestFinished(() => [olaFolder, data].forEach((folder) => rmSync(folder, { recursive: true })));
  const { desk, connect } = await startLab(context);
  const stop = desk.start(
    process.execPath,
    packagePath('dist/cli/main.js'),
    'serve',
    '--no-mcp',
    '--data',
    data,
  );
  const levelsOf = await startOla(context, await connect('eth1', '10.1.0'), olaFolder);
  async function api(route, ...request) {
    const reply = await desk.call('fetch', `http://127.0.0.1:8080/api/v1${route}`, ...request);
    if (reply.code) throw new Error(`${reply.code}: ${reply.detail}`);
    return reply.data;
  }

  await expect
    .poll(() => api('/network-interfaces?search=eth1'), WAIT)
    .toMatchObject({
      items: [{ name: 'eth1', address: '10.1.0.1', broadcast: '10.1.0.255', loopback: false }],
    });
  // Its two unpatched ports are listed too, on universe 0.
  expect(await api('/artnet-discovery', { interface: 'eth1' })).toMatchObject({
    nodes: [{ host: '10.1.0.2', name: expect.stringContaining('OLA'), outputUniverses: [0, 1, 2] }],
  });

  const showMode = (enabled) => api('/live/show-mode', { enabled }, 'PUT');
  await showMode(true);
  await expect(api('/artnet-discovery', { interface: 'eth1' })).rejects.toThrow('SHOW_RUNNING');
  await showMode(false);

  const source = '/*{}*/\nvoid main() { gl_FragColor = vec4(1.0, 0.2, 0.6, 1.0); }';
  await api('/live/content', { path: (await api('/shaders', { name: 'pink', source })).path });
  const outputs = [
    { preset: 'artnet-node', host: '10.1.0.2', delaySeconds: 0.1 },
    { protocol: 'artnet', delivery: 'broadcast', interface: 'eth1', sync: true, onExit: 'hold' },
    { preset: 'alphapix', host: '10.1.0.2' },
    { protocol: 'sacn', delivery: 'multicast', interface: 'eth1', sync: true },
  ];
  const lit = (universe) =>
    Array(512)
      .fill(0)
      .toSpliced(universe - 1, 3, 255, 51, 153);
  for (const [index, fields] of outputs.entries()) {
    const universe = index + 1;
    const { id } = await api('/dmx-outputs', { name: `Output ${universe}`, ...fields });
    const layout = { kind: 'grid', columns: 1, rows: 1 };
    const patch = { output: id, universe, address: universe };
    await api('/fixtures', {
      fixtures: [{ name: `Pixel ${universe}`, type: 'generic/rgb-pixel', layout, gamma: 1, patch }],
    });
    await expect.poll(() => levelsOf(universe), WAIT).toEqual(lit(universe));
  }

  await stop();
  for (const universe of [1, 3, 4]) {
    await expect.poll(async () => (await levelsOf(universe)).filter(Boolean), WAIT).toEqual([]);
  }
  expect(await levelsOf(2)).toEqual(lit(2));
});
