import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { pollPacket, replyPackets } from '../../../engine/formats/packets/artnet-poll.ts';
import { output, RGBW, rigOf, strip } from '../../support/rigs.ts';
import { createSender, listen } from './sending.ts';

const hex = (text) => text.replaceAll(/\s/g, '');
const zeros = (bytes) => '00'.repeat(bytes);
const ROOT = '0010 0000 4153432d45312e3137000000';
const CID = '00112233445566778899aabbccddeeff';
const NAME = '4c65646c6f6f6d' + zeros(57);

async function capture(protocol, fields, fixtures, count, options = {}) {
  const receiver = await listen();
  const { use, send } = createSender(options);
  await use(rigOf([output(protocol, receiver, fields)], fixtures));
  await send();
  return (await receiver.received(count)).map(({ bytes }) => bytes.toString('hex'));
}

test('DDP declares each kind of pixel as what it is', async () => {
  const kinds = [
    ['rgb-pixel', '16-bit', 6, '0c'],
    ['rgbw-pixel', '16-bit', 8, '1c'],
    ['single-color-pixel', '8-bit', 1, '23'],
    ['single-color-pixel', '16-bit', 2, '24'],
    ['tunable-white-pixel', '16-bit', 4, '00'],
    ['rgbw-pixel', '8-bit', 4, '1b'],
    ['rgb-par', 'Dimmer, colours', 4, '00'],
  ];
  let next = 1;
  const fixtures = kinds.map(([type, mode, size], index) =>
    strip(`f${index}`, 1, { address: (next += size) - size }, { type: `generic/${type}`, mode }),
  );
  const packets = await capture('ddp', {}, fixtures, kinds.length);
  expect(packets.map((packet) => packet.slice(4, 6))).toEqual(kinds.map((kind) => kind[3]));
});

describe.each([{ plainSockets: false }, { plainSockets: true }])('exact bytes with %j', (options) => {
  test('ArtDmx and ArtSync', async () => {
    const fixtures = [strip('a', 2, { universe: 0x1234, address: 2 })];
    expect(await capture('artnet', { sync: true }, fixtures, 2, options)).toEqual([
      hex(`4172742d4e657400 0050 000e 01 00 3412 0200 00 010203 050607 ${zeros(505)}`),
      hex('4172742d4e657400 0052 000e 0000'),
    ]);
  });

  test('sACN data, sync and discovery', async () => {
    const fields = { sync: true, priority: 0, syncUniverse: 0x0708 };
    expect(await capture('sacn', fields, [strip('a', 1, { universe: 0x0102 }, RGBW)], 3, options)).toEqual([
      hex(`${ROOT} 726e 00000004 ${CID} 7258 00000002 ${NAME} 00 0708 00 00 0102
           720b 02 a1 0000 0001 0201 00 01020304 ${zeros(508)}`),
      hex(`${ROOT} 7021 00000008 ${CID} 700b 00000001 00 0708 0000`),
      hex(`${ROOT} 706a 00000008 ${CID} 7054 00000002 ${NAME} 00000000 700a 00000001 00 00 0102`),
    ]);
  });

  test('DDP pushes with its last packet', async () => {
    const fixtures = [strip('a', 1, { address: 1 }), strip('b', 1, { address: 1001 }, RGBW)];
    expect(await capture('ddp', {}, fixtures, 2, options)).toEqual([
      hex('40 01 0b 01 00000000 0003 010203'),
      hex('41 02 1b 01 000003e8 0004 05060708'),
    ]);
  });

  test('DDP with sync pushes in a packet of its own', async () => {
    expect(await capture('ddp', { sync: true }, [strip('a', 1, {})], 2, options)).toEqual([
      hex('40 01 0b 01 00000000 0003 010203'),
      hex('41 02 0b 01 00000000 0000'),
    ]);
  });
});

test('a long source name is cut between characters and stays NUL-ended', async () => {
  const [packet] = await capture('sacn', {}, [strip('a', 1, { universe: 1 })], 1, {
    sourceName: 'é'.repeat(40),
  });
  expect(packet.slice(2 * 44, 2 * 109)).toBe('c3a9'.repeat(31) + '0000' + '64');
});

test('sACN discovery lists all the universes of a destination in order, 512 to a page', async () => {
  const receiver = await listen();
  const { use, send } = createSender();
  const outputs = [output('sacn', receiver), output('sacn', receiver, { id: 'low' })];
  await use(
    rigOf(outputs, [strip('a', 170 * 512, { universe: 2 }), strip('b', 1, { output: 'low', universe: 1 })]),
  );
  await send();
  const pages = (await receiver.received(515)).filter(({ kind }) => kind === 'discovery');
  expect(pages.map(({ bytes }) => [bytes[118], bytes[119]])).toEqual([
    [0, 1],
    [1, 1],
  ]);
  expect(pages.flatMap(({ universes }) => universes)).toEqual(
    Array.from({ length: 513 }, (_, index) => index + 1),
  );
});

/** For each packet, Wireshark's reading of `fields` and whatever it objects to. */
function dissect(packets, port, fields) {
  const folder = mkdtempSync(join(tmpdir(), 'ledloom-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'packets.pcap');
  const input = packets
    .map(({ bytes }) => `0000 ${bytes.toString('hex').replaceAll(/../g, '$& ')}\n`)
    .join('');
  execFileSync('text2pcap', ['-q', '-u', `50000,${port}`, '-', file], { input, stdio: 'pipe' });
  const columns = ['_ws.expert.message', '_ws.malformed', ...fields].flatMap((field) => ['-e', field]);
  const acn = ['--enable-heuristic', 'acn', '-o', 'acn.dmx_enable:TRUE'];
  const text = execFileSync('tshark', ['-r', file, ...acn, '-T', 'fields', ...columns], { stdio: 'pipe' });
  const lines = text.toString().split('\n');
  return packets.map(({ kind }, index) => {
    const [warning, malformed, ...values] = lines[index].split('\t');
    return { kind, objection: warning + malformed, reading: values.join(' ').trim() };
  });
}

// Wireshark knows no DDP, and older versions pass over sACN's sync and discovery packets.
test.for([
  {
    protocol: 'artnet',
    port: 6454,
    count: 10,
    fields: ['artnet.header.opcode', 'artnet.output.universe'],
    known: ['data', 'sync'],
    readings: ['0x5000 7', '0x5200'],
  },
  {
    protocol: 'sacn',
    port: 5568,
    count: 11,
    fields: ['acn.dmx.source_name', 'acn.dmx.universe', 'acn.dmx.option_s'],
    known: ['data'],
    readings: ['Ledloom 7 0', 'Ledloom 7 1'],
  },
])('Wireshark reads $protocol without a warning', async (row, { skip }) => {
  skip(spawnSync('tshark', ['-v']).status !== 0, 'tshark is not installed');
  const receiver = await listen();
  const { use, send } = createSender();
  await use(rigOf([output(row.protocol, receiver, { sync: true })], [strip('a', 170, { universe: 7 })]));
  await send();
  await use(rigOf([], []));
  await send(4);

  const packets = dissect(await receiver.received(row.count), row.port, row.fields);
  expect(packets.filter(({ objection }) => objection)).toEqual([]);
  const known = packets.filter(({ kind }) => row.known.includes(kind));
  // Newer versions spell flags out.
  const readings = known.map(({ reading }) => reading.replace('True', '1').replace('False', '0'));
  expect([...new Set(readings)]).toEqual(row.readings);
});

test('Wireshark reads a poll and a reply without a warning', ({ skip }) => {
  skip(spawnSync('tshark', ['-v']).status !== 0, 'tshark is not installed');
  const self = { host: '127.0.0.7', mac: '02:00:00:00:00:0a', name: 'Ledloom', longName: 'é'.repeat(40) };
  const packets = [pollPacket(), ...replyPackets(self, [0x1234])].map((bytes) => ({ bytes }));
  const fields = ['ip_address', 'port_nr', 'short_name', 'netswitch', 'subswitch', 'swin_1', 'style', 'mac'];
  const columns = ['artnet.header.opcode', ...fields.map((field) => `artnet.poll_reply.${field}`)];
  expect(dissect(packets, 6454, columns)).toMatchObject([
    { objection: '', reading: '0x2000' },
    { objection: '', reading: '0x2100 127.0.0.7 6454 Ledloom 0x12 0x03 0x04 0x01 02:00:00:00:00:0a' },
  ]);
});
