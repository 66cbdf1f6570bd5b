// Runs inside a network namespace: sends a rig as fast as asked, and prints what each output's host received.
import { execSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import process from 'node:process';
import { setTimeout as sleep } from 'node:timers/promises';
import { compileRig } from '../../../engine/rig/compile.ts';
import { createCounters, FRAMES_SKIPPED, PACKETS_SENT } from '../../../workers/output/contract.ts';
import { Sender } from '../../../workers/output/sender.ts';

const { rig, options, frames, repair } = JSON.parse(process.argv[2]);
const { routes, leds } = compileRig(rig);
const counters = new Map(rig.outputs.map(({ id }) => [id, createCounters()]));
const health = [];
const received = {};
for (const { id, port } of rig.outputs) {
  const socket = createSocket({ type: 'udp4', recvBufferSize: 4 << 20 });
  received[id] = [];
  socket.on('message', ({ length }) => received[id].push(length));
  await once(socket.bind(port), 'listening');
}

const sender = new Sender({ ...options, onHealth: (_destination, code) => health.push(code) });
sender.adopt(sender.prepare(routes, counters));
await sender.ready();
const frame = new Uint8Array(4 * leds.count);
for (let count = 0; count < frames; count++) sender.send(frame);
if (repair) {
  execSync(repair);
  while (Object.values(received).some(({ length }) => length === 0)) {
    sender.send(frame);
    await sleep(20);
  }
}

const arrived = () => [...counters].every(([id, counts]) => received[id].length >= counts[PACKETS_SENT]);
for (let waits = 0; waits < 10_000 && !(sender.flush() && arrived()); waits++) await sleep(1);
const outputs = [...counters].map(([id, counts]) => [
  id,
  { packets: received[id].length, sizes: [...new Set(received[id])], skipped: counts[FRAMES_SKIPPED] },
]);
process.stdout.write(JSON.stringify({ ...Object.fromEntries(outputs), health }), () => process.exit());
