// Runs inside a network namespace: plays controllers at other addresses against an engine, and prints what it took.
import { Buffer } from 'node:buffer';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import process from 'node:process';
import { setTimeout as sleep } from 'node:timers/promises';
import { startEngine } from '../../../cli/engine.ts';
import { writeOsc } from '../../../engine/formats/osc.ts';
import { PROTOCOLS } from '../../../engine/formats/packets/protocols.ts';

const quiet = { log() {}, report() {} };
const engine = await startEngine({
  ...quiet,
  data: process.argv[2],
  host: '127.0.0.1',
  port: 0,
  software: true,
});

async function request(route, settings) {
  const write = {
    method: 'PATCH',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(settings),
  };
  return (await (await globalThis.fetch(`${engine.url}/api/v1${route}`, settings && write)).json()).data;
}

async function send(from, to, port, packet) {
  const socket = createSocket('udp4');
  await once(socket.bind(0, from), 'listening');
  socket.setBroadcast(true);
  socket.setMulticastInterface(from);
  await new Promise((sent) => socket.send(packet, port, to, sent));
  socket.close();
}

async function comesTrue(check) {
  for (let waits = 0; waits < 500; waits++, await sleep(10)) if (await check()) return true;
  return false;
}

async function oscOnceReceived(count) {
  await comesTrue(async () => (await request('/controllers')).osc.received >= count);
  const { received, strangers } = (await request('/controllers')).osc;
  return { received, strangers, dimmer: (await request('/live')).globals.dimmer };
}

await request('/settings', { osc: { enabled: true } });
await send('192.0.2.2', '192.0.2.1', 9000, writeOsc('/global/dimmer', 0.1));
await send('127.0.0.1', '127.0.0.1', 9000, writeOsc('/global/speed', 2));
const unnamed = await oscOnceReceived(1);

await request('/settings', { allowedSenders: ['192.0.2.2'] });
await send('192.0.2.3', '192.0.2.1', 9000, writeOsc('/global/dimmer', 0.1));
await send('192.0.2.2', '192.0.2.1', 9000, writeOsc('/global/dimmer', 0.5));
const named = await oscOnceReceived(2);

const heard = [];
const ways = { artnet: ['192.0.2.1', '192.0.2.255', '255.255.255.255'], sacn: ['192.0.2.1', '239.255.1.4'] };
for (const [protocol, addresses] of Object.entries(ways)) {
  await request('/settings', { dmxInput: { enabled: true, protocol, universe: 260 } });
  const { headerBytes, writeHeader, sequenceOffset, defaultPort } = PROTOCOLS[protocol];
  for (const to of addresses) {
    const level = heard.length + 1;
    const packet = Buffer.alloc(headerBytes + 2, 0).fill(level, headerBytes);
    writeHeader(packet, { start: 260 * 512, length: 2 }, { cid: 'ab'.repeat(16), sourceName: 'Desk' });
    packet[sequenceOffset] = level;
    await send('192.0.2.2', to, defaultPort, packet);
    if (await comesTrue(async () => Math.round((await request('/live')).globals.dimmer * 255) === level))
      heard.push(`${protocol} ${to}`);
  }
}
await engine.close();
process.stdout.write(JSON.stringify({ unnamed, named, heard }), () => process.exit());
