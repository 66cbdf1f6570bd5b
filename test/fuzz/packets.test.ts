import { toBuffer } from 'osc-min';
import { expect, test } from 'vitest';
import { MidiParser } from '../../engine/formats/midi/parser.ts';
import { MidiTimeCode } from '../../engine/formats/midi/time-code.ts';
import { readOsc } from '../../engine/formats/osc.ts';
import { pollPacket, readPoll, readReply, replyPackets } from '../../engine/formats/packets/artnet-poll.ts';
import { readArtnet, readSacn } from '../../engine/formats/packets/incoming.ts';
import { sacn } from '../../engine/formats/packets/sacn.ts';
import { artnetNodeSchema } from '../../engine/rig/network-schema.ts';
import { artDmx } from '../api/controllers/packets.ts';
import { mutateBytes } from './mutate.ts';
import { Dice, Findings, SCALE, TIMEOUT } from './runs.ts';

const NODE = { host: '127.0.0.2', mac: '02:00:00:00:00:01', name: 'Node', longName: 'A node' };
const DAY_SECONDS = 86_400;

function sacnPacket() {
  const packet = Buffer.alloc(sacn.headerBytes + 6);
  const source = {
    cid: '00000000-0000-4000-8000-000000000001',
    sourceName: 'Desk',
    sync: false,
    syncUniverse: 1,
  };
  sacn.writeHeader(packet, { start: 512, length: 6, dataType: 0 }, source, true);
  return packet;
}

function oscBundle() {
  const message = {
    address: '/cue/go',
    args: [2.5, 'text', true, Buffer.from('blob'), [{ type: 'double', value: 1 }]],
  };
  const view = toBuffer({
    timetag: new Date(0),
    elements: [message, { timetag: new Date(0), elements: [message] }],
  });
  return Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

const isTime = ({ seconds }) => seconds >= 0 && seconds < DAY_SECONDS + 1;
const isLevels = ({ channels, universe }) => channels.length <= 512 && universe >= 0 && universe < 65_536;
const only = (kind, read) => (bytes) => [read(bytes)].filter((incoming) => incoming.kind === kind);

function readMidi(bytes) {
  const messages = [];
  new MidiParser(
    (message) => messages.push(message),
    () => undefined,
  ).push(bytes);
  return messages;
}

function readMidiTime(bytes) {
  const clock = new MidiTimeCode();
  return readMidi(bytes).flatMap((message) => clock.read(message) ?? []);
}

const hex = (text) => Buffer.from(text, 'hex');

// Each has a valid packet, what is read from one, and what must hold for all that is read.
test.for([
  ['ArtDmx', artDmx(3, [1, 2, 3, 4]), only('levels', readArtnet), isLevels],
  ['ArtTimeCode', hex('4172742d4e6574000097000e00001d3b3b1702'), only('time-code', readArtnet), isTime],
  ['sACN', sacnPacket(), only('levels', readSacn), isLevels],
  [
    'ArtPoll',
    pollPacket(),
    (bytes) => [readPoll(bytes) ?? []].flat(),
    ({ first, last }) => first >= 0 && last >= 0,
  ],
  [
    'ArtPollReply',
    replyPackets(NODE, [1, 2])[0],
    (bytes) => [readReply(bytes) ?? []].flat(),
    (node) => artnetNodeSchema.safeParse({ ...node, host: NODE.host }).success,
  ],
  [
    'OSC',
    oscBundle(),
    readOsc,
    ({ address, values }) =>
      typeof address === 'string' &&
      values.every((value) => typeof value === 'string' || Number.isFinite(value)),
  ],
  [
    'MIDI',
    hex('903c7f3c00b007f840c005e00040f20102fa'),
    readMidi,
    ({ channel = 1, value = 0 }) => channel >= 1 && channel <= 16 && value >= 0 && value < 2 ** 14,
  ],
  ['MIDI time code', hex('f07f7f0101613b3b1df7f100f110f120f130f140f150f161f176'), readMidiTime, isTime],
])('damaged %s is read within its ranges or passed over', TIMEOUT, ([name, packet, read, holds]) => {
  const [dice, findings] = [new Dice(name), new Findings()];
  const packets = Array.from({ length: 2000 * SCALE }, () => mutateBytes(packet, dice));
  const results = [];
  // Listeners catch nothing, so here even a refusal is a fault.
  expect(findings.attempt(name, () => packets.forEach((bytes) => results.push(...read(bytes))))).toBe(true);
  expect(results.filter((result) => !holds(result))).toEqual([]);
  expect(results.length).toBeGreaterThan(100);
});
