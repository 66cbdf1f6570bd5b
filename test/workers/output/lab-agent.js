// Runs inside a network namespace, as a sender or a receiver, and does what the test asks over IPC.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import process from 'node:process';
import { compileRig } from '../../../engine/rig/compile.ts';
import { startOutput } from '../../../workers/output/handle.ts';
import { FrameExchange } from '../../../workers/shared/frame-exchange.ts';
import { Signals } from '../../../workers/shared/signals.ts';

const heard = new Map();
const warnings = [];
let output;

const commands = {
  /** Keeps what arrives under `label`. With `replies`, it answers polls as a node does: at `to`, or the poller. */
  async listen(label, { port, address, group, reuseAddr = true, replies = [], to }) {
    const socket = createSocket({ type: 'udp4', reuseAddr, recvBufferSize: 4 << 20 });
    heard.set(label, []);
    socket.on('message', (bytes, sender) => {
      heard.get(label).push({ bytes, from: sender.address });
      if (bytes[9] === 0x20) for (const reply of replies) socket.send(reply, 6454, to ?? sender.address);
    });
    await once(socket.bind(port, group ?? address), 'listening');
    socket.setBroadcast(true);
    if (group) socket.addMembership(group, address);
  },

  heard: (label) => heard.get(label),

  async send(packets, port, address) {
    const socket = createSocket('udp4');
    await once(socket.bind(), 'listening');
    socket.setBroadcast(true);
    for (const packet of packets) await new Promise((sent) => socket.send(packet, port, address, sent));
    socket.close();
  },

  async fetch(url, body, method = 'POST') {
    const post = { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    return (await globalThis.fetch(url, body && post)).json();
  },

  /** Starts the output worker on a rig in which LED n shows the level n + 1. */
  async play(rig, options) {
    output ??= await startOutput(new Signals(), { ...options, onWarning: (text) => warnings.push(text) });
    const compiled = compileRig(rig);
    const memory = FrameExchange.allocate(compiled.leds.count);
    output.setRig(compiled, memory);
    const frames = new FrameExchange(memory);
    for (let led = 0; led < compiled.leds.count; led++) frames.draft.fill(led + 1, 4 * led, 4 * led + 4);
    frames.publish();
  },

  health: (id) => output.health(id),
  discover: (name) => output.discoverNodes(name),
  warnings: () => warnings,
};

process.on('message', async ({ id, name, input }) => {
  try {
    process.send({ id, result: await commands[name](...input) });
  } catch (error) {
    process.send({ id, error: error.stack });
  }
});
process.on('disconnect', () => process.exit());
process.send('ready');
