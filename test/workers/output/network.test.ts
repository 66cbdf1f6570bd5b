import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../../engine/package.ts';
import { output, rigOf, strip } from '../../support/rigs.ts';
import { SOURCE } from './sending.ts';

const RUN = packagePath('dist/test/workers/output/network-run.js');
/** Holds 127.0.0.2 to 50 Mbit/s behind a queue of 1,000 packets, and leaves the rest of loopback alone. */
const SLOW_LINK = `tc qdisc add dev lo root handle 1: htb && tc class add dev lo parent 1: classid 1:1 htb rate 50mbit &&
  tc qdisc add dev lo parent 1:1 pfifo limit 1000 &&
  tc filter add dev lo parent 1: protocol ip u32 match ip dst 127.0.0.2 flowid 1:1`;

async function runInNamespace(skip, setUp, job) {
  const inNamespace = (script) => ['-rn', 'sh', '-c', `ip link set lo up && ${script}`];
  skip(spawnSync('unshare', inNamespace(setUp)).status !== 0, 'needs network namespaces, ip and tc');
  const command = [...inNamespace(`${setUp} && exec "$@"`), 'sh', process.execPath, RUN, JSON.stringify(job)];
  return JSON.parse((await promisify(execFile)('unshare', command, { timeout: 40_000 })).stdout);
}

describe.each([false, true])('on a real network stack (plain sockets: %s)', (plainSockets) => {
  const options = { ...SOURCE, plainSockets };

  test('3,000 universes cross a slow link whole, and hold up no other destination', async ({ skip }) => {
    const rig = rigOf(
      [
        output('artnet', { host: '127.0.0.2', port: 7001 }, { id: 'slow' }),
        output('artnet', { host: '127.0.0.3', port: 7002 }),
      ],
      [strip('wall', 170 * 3000, { output: 'slow', universe: 0 }), strip('bar', 1, { universe: 0 })],
    );
    const { slow, out } = await runInNamespace(skip, SLOW_LINK, { rig, options, frames: 10 });
    expect(out).toEqual({ packets: 10, sizes: [530], skipped: 0 });
    expect(slow.skipped).toBeGreaterThan(0);
    expect(slow).toMatchObject({ packets: 3000 * (10 - slow.skipped), sizes: [530] });
  });

  test('packets larger than the route allows still arrive', async ({ skip }) => {
    const rig = rigOf([output('ddp', { host: '127.0.0.2', port: 7001 })], [strip('wall', 480 * 130, {})]);
    expect(await runInNamespace(skip, 'ip link set lo mtu 1280', { rig, options, frames: 1 })).toEqual({
      out: { packets: 130, sizes: [1450], skipped: 0 },
      health: [],
    });
  });

  test('a network that comes up late is reported once, and then used', async ({ skip }) => {
    const rig = rigOf(
      [output('artnet', { host: '192.0.2.1', port: 7001 })],
      [strip('a', 1, { universe: 0 })],
    );
    const repair = 'ip address add 192.0.2.1/32 dev lo';
    const { out, health } = await runInNamespace(skip, 'true', { rig, options, frames: 1, repair });
    expect(health).toEqual(['ENETUNREACH']);
    expect(out.sizes).toEqual([530]);
  });
});
