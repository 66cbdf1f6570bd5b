import { describe, test } from 'vitest';
import { output, rigOf, strip } from '../../support/rigs.ts';
import { decodePacket } from '../../support/udp-receiver.ts';
import { startLab, WAIT } from './lab.ts';
import { SOURCE } from './sending.ts';

const packetsAt = async (machine, label) =>
  (await machine.call('heard', label)).map(({ bytes }) => decodePacket(bytes));
const countAt = async (machine, label) => (await machine.call('heard', label)).length;
const brief = ({ kind, universe, universes, data }) =>
  [kind, universe ?? universes, data[0]].join(' ').trim();
/** Each different thing that has arrived. */
const kindsAt = async (machine, label) => [...new Set((await packetsAt(machine, label)).map(brief))].sort();

/** A stage on eth1, and an office on eth2, where the default route leads. */
async function startVenue(context) {
  const lab = await startLab(context);
  const [stage, office] = await Promise.all([lab.connect('eth1', '10.1.0'), lab.connect('eth2', '10.2.0')]);
  await lab.desk.shell('ip route add default via 10.2.0.2');
  return { ...lab, stage, office };
}

describe.concurrent.each([false, true])('plain sockets: %s', (plainSockets) => {
  const options = { ...SOURCE, plainSockets };

  test('Art-Net broadcast, sync included, stays on its interface and reaches a visualiser', async (context) => {
    const { desk, stage, office } = await startVenue(context);
    await stage.call('listen', 'broadcast', { port: 6454, address: '10.1.0.255' });
    await office.call('listen', 'all', { port: 6454 });
    await desk.call('listen', 'visualiser', { port: 6454, reuseAddr: false });
    const fields = { delivery: 'broadcast', interface: 'eth1', sync: true };
    await desk.call(
      'play',
      rigOf([output('artnet', undefined, fields)], [strip('a', 1, { universe: 3 })]),
      options,
    );
    await context.expect.poll(() => kindsAt(stage, 'broadcast'), WAIT).toEqual(['data 3 1', 'sync']);
    await context.expect.poll(() => kindsAt(desk, 'visualiser'), WAIT).toEqual(['data 3 1', 'sync']);
    context.expect(await countAt(office, 'all')).toBe(0);
  });

  test('sACN multicast puts data, sync and discovery in their groups, on its interface', async (context) => {
    const { desk, stage, office } = await startVenue(context);
    const expected = {
      '239.255.0.255': ['data 255 1'],
      '239.255.1.0': ['data 256 171'],
      '239.255.3.232': ['sync 1000'],
    };
    for (const group of [...Object.keys(expected), '239.255.250.214']) {
      await stage.call('listen', group, { port: 5568, address: '10.1.0.2', group });
      await office.call('listen', group, { port: 5568, address: '10.2.0.2', group });
    }
    // Enough universes for packets to be merged, were they all for one address.
    const fields = { delivery: 'multicast', interface: 'eth1', sync: true, syncUniverse: 1000 };
    const rig = rigOf([output('sacn', undefined, fields)], [strip('a', 170 * 130, { universe: 255 })]);
    await desk.call('play', rig, options);
    expected['239.255.250.214'] = [`discovery ${Array.from({ length: 130 }, (_, index) => 255 + index)}`];
    for (const [group, kinds] of Object.entries(expected)) {
      await context.expect.poll(() => kindsAt(stage, group), WAIT).toEqual(kinds);
      context.expect(await countAt(office, group)).toBe(0);
    }
  });

  test('an interface that vanishes is named once, replaced by no other, and used on its return', async (context) => {
    const { desk, stage, office, cable } = await startVenue(context);
    await office.shell('ip address add 10.1.0.2/32 dev lo');
    for (const machine of [stage, office]) await machine.call('listen', 'all', { port: 6454 });
    const outputs = [output('artnet', { host: '10.1.0.2' }, { interface: 'eth1' })];
    await desk.call('play', rigOf(outputs, [strip('a', 1, { universe: 0 })]), options);
    await context.expect.poll(() => countAt(stage, 'all'), WAIT).toBeGreaterThan(0);

    await desk.shell('ip link delete eth1');
    const problem = 'The interface eth1 is missing, unplugged or without an IPv4 address.';
    await context.expect
      .poll(() => desk.call('health', 'out'), WAIT)
      .toMatchObject({ state: 'failing', problem });
    const before = await countAt(stage, 'all');
    await cable('eth1', '10.1.0', stage);
    await context.expect.poll(() => countAt(stage, 'all'), WAIT).toBeGreaterThan(before);
    await context.expect.poll(() => desk.call('health', 'out'), WAIT).toMatchObject({ state: 'sending' });
    // The system's own error may come a moment before the cause is known.
    context.expect((await desk.call('warnings')).slice(-2)).toContain(`Output "out": ${problem}`);
    context.expect((await desk.call('warnings')).length).toBeLessThanOrEqual(2);
    // Node's sockets cannot be tied to an interface on Linux, so they learn of its loss up to a second late.
    if (!plainSockets) context.expect(await countAt(office, 'all')).toBe(0);
  });
});

test.concurrent('two networks with the same addresses each get their own universe 0', async (context) => {
  const { desk, connect } = await startLab(context);
  const [left, right] = await Promise.all([connect('eth1', '10.1.0'), connect('eth2', '10.1.0')]);
  for (const machine of [left, right]) await machine.call('listen', 'all', { port: 6454 });
  const names = ['eth1', 'eth2'];
  const outputs = names.map((id) => output('artnet', { host: '10.1.0.2' }, { id, interface: id }));
  const fixtures = names.map((id) => strip(id, 1, { output: id, universe: 0 }));
  await desk.call('play', rigOf(outputs, fixtures), SOURCE);
  await context.expect.poll(() => kindsAt(left, 'all'), WAIT).toEqual(['data 0 1']);
  await context.expect.poll(() => kindsAt(right, 'all'), WAIT).toEqual(['data 0 2']);
});

test.concurrent('dead controllers are named once, cost a live one nothing, and resume', async (context) => {
  const { desk, connect } = await startLab(context);
  const stage = await connect('eth1', '10.1.0');
  await desk.shell('ip ntable change name arp_cache dev eth1 retrans 200');
  await stage.call('listen', 'live', { port: 6454, address: '10.1.0.2' });
  const hosts = ['10.1.0.7', '10.1.0.8', '10.1.0.9', '10.1.0.2'];
  const outputs = hosts.map((host) => output('artnet', { host }, { id: host }));
  const fixtures = hosts.map((id, index) => strip(id, index < 3 ? 170 * 50 : 1, { output: id, universe: 0 }));
  await desk.call('play', rigOf(outputs, fixtures), SOURCE);
  const problemAt = (host) => `Nothing answers at ${host}:6454: check its power, cable and address.`;
  for (const host of hosts.slice(0, 3)) {
    await context.expect.poll(async () => (await desk.call('health', host)).errors, WAIT).toBeGreaterThan(2);
    context
      .expect(await desk.call('health', host))
      .toMatchObject({ state: 'failing', problem: problemAt(host) });
  }

  await stage.shell('ip address add 10.1.0.7/24 dev eth0');
  await stage.call('listen', 'revived', { port: 6454, address: '10.1.0.7' });
  await context.expect.poll(() => kindsAt(stage, 'revived'), WAIT).toContain('data 0 1');

  const sequences = (await packetsAt(stage, 'live')).map(({ sequence }) => sequence);
  context.expect(sequences).toEqual(sequences.map((_, index) => 1 + ((sequences[0] - 1 + index) % 255)));
  context.expect(await desk.call('health', '10.1.0.2')).toMatchObject({ state: 'sending', errors: 0 });
  context
    .expect((await desk.call('warnings')).sort())
    .toEqual(hosts.slice(0, 3).map((host) => `Output "${host}": ${problemAt(host)}`));
});
