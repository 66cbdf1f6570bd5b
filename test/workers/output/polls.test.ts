import { protocol } from 'artnet-protocol';
import { test } from 'vitest';
import { output, rigOf, strip } from '../../support/rigs.ts';
import { startLab, WAIT } from './lab.ts';
import { SOURCE } from './sending.ts';

const bytes = (hex) => Buffer.from(hex.replaceAll(' ', ''), 'hex');
const POLL = bytes('4172742d4e657400 0020 000e 0000');
const DMX = bytes('4172742d4e657400 0050 000e 01 00 0000 0002 ff00');

function reply(name, fields, length = 239) {
  const packet = Buffer.alloc(length);
  packet.set(bytes('4172742d4e657400 0021'));
  packet.write(name, 26);
  for (const [offset, hex] of Object.entries(fields)) packet.set(bytes(hex), Number(offset));
  return packet;
}

/** Two nodes: one that replies to the poller, twice and among rubbish, and an old one that broadcasts. */
async function startNodes(context) {
  const { desk, connect } = await startLab(context);
  const [modern, office] = await Promise.all([connect('eth1', '10.1.0'), connect('eth2', '10.2.0')]);
  const replies = [
    reply('Gateway', { 18: '0102', 174: '80804000', 186: '00000500', 190: '23040000', 201: '02aabbccddee' }),
    reply('Port 5', { 18: '0103', 174: '80', 211: '02' }),
    ...[Buffer.alloc(0), DMX, reply('Cut', {}, 100)],
  ];
  await modern.call('listen', 'node', { port: 6454, replies });
  await modern.shell('ip address add 10.3.0.2/24 brd + dev eth0');
  await desk.shell('ip address add 10.3.0.1/24 brd + dev eth1');
  await office.call('listen', 'all', { port: 6454 });
  await desk.call('play', rigOf([], []), SOURCE);
  return { desk, modern, office };
}

test.concurrent(
  'discovery polls each network of one interface, and joins the replies of a node',
  async (context) => {
    const { desk, office } = await startNodes(context);
    const gateway = {
      name: 'Gateway',
      longName: '',
      kind: 'node',
      mac: '02:aa:bb:cc:dd:ee',
      report: '',
      outputUniverses: [0x123, 0x124, 0x130],
      inputUniverses: [0x125],
    };
    const found = { nodes: ['10.1.0.2', '10.3.0.2'].map((host) => ({ host, ...gateway })) };
    context
      .expect(await Promise.all([desk.call('discover', 'eth1'), desk.call('discover', 'eth1')]))
      .toEqual([found, found]);
    context.expect(await office.call('heard', 'all')).toEqual([]);
    await context.expect(desk.call('discover', 'eth9')).rejects.toThrow('eth9 is missing');
    // The port has been given back.
    await desk.call('listen', 'visualiser', { port: 6454, reuseAddr: false });
  },
);

test.concurrent(
  'polling and answering take no packet from a visualiser, and hear broadcast replies',
  async (context) => {
    const { desk, connect } = await startLab(context);
    const stage = await connect('eth1', '10.1.0');
    const replies = [reply('Old', { 174: '80', 190: '07' }, 207)];
    await stage.call('listen', 'node', { port: 6454, replies, to: '10.1.0.255' });
    await desk.call('listen', 'visualiser', { port: 6454 });
    const outputs = [output('artnet', { host: '10.1.0.2' }, { interface: 'eth1', answerPolls: true })];
    await desk.call('play', rigOf(outputs, [strip('a', 1, { universe: 0 })]), SOURCE);

    let found;
    let sent = 0;
    void desk.call('discover', 'eth1').then((result) => (found = result));
    for (; !found; sent += 2) {
      await Promise.all([
        stage.call('send', [DMX], 6454, '10.1.0.1'),
        desk.call('send', [DMX], 6454, '127.0.0.1'),
      ]);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    const received = async () =>
      (await desk.call('heard', 'visualiser')).filter(({ bytes }) => DMX.equals(bytes));
    await context.expect.poll(received, WAIT).toHaveLength(sent);
    context.expect(found).toMatchObject({
      nodes: [{ host: '10.1.0.2', name: 'Old', outputUniverses: [7] }],
      warning: context.expect.stringContaining('Another program'),
    });
  },
);

test.concurrent('polls are answered only while an output asks for it', async (context) => {
  const { desk, connect } = await startLab(context);
  const stage = await connect('eth1', '10.1.0');
  await stage.call('listen', 'replies', { port: 6454, address: '10.1.0.2' });
  const play = (answerPolls) => {
    const outputs = [output('artnet', { host: '10.1.0.2', port: 7000 }, { interface: 'eth1', answerPolls })];
    return desk.call('play', rigOf(outputs, [strip('a', 170 * 7, { universe: 0x12e })]), SOURCE);
  };
  const holdsPort = async () => (await desk.shell('cat /proc/self/net/udp')).includes(':1936 ');
  await play(undefined);
  await context.expect
    .poll(async () => (await desk.call('health', 'out')).packetsSent, WAIT)
    .toBeGreaterThan(0);
  context.expect(await holdsPort()).toBe(false);

  await play(true);
  await context.expect.poll(holdsPort, WAIT).toBe(true);
  await stage.call('send', [Buffer.alloc(3), DMX, ...Array(20).fill(POLL)], 6454, '10.1.0.255');
  await context.expect.poll(() => stage.call('heard', 'replies'), WAIT).toHaveLength(3);
  const replies = (await stage.call('heard', 'replies')).map(({ bytes }) => bytes);
  context
    .expect(protocol.decode(replies[0]))
    .toMatchObject({ ipAddress: '10.1.0.1', port: 6454, nameShort: 'Ledloom' });
  // Net and sub-net; port count and types; input addresses; bind index.
  const fields = (packet) =>
    [
      [18, 20],
      [172, 178],
      [186, 190],
      [211, 212],
    ]
      .map((at) => packet.toString('hex', ...at))
      .join(' ');
  context
    .expect(replies.map(fields))
    .toEqual([
      '0102 000240400000 0e0f0000 01',
      '0103 000440404040 00010203 02',
      '0103 000140000000 04000000 03',
    ]);

  await play(false);
  await context.expect.poll(holdsPort, WAIT).toBe(false);
});
