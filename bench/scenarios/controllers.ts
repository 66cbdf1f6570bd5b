import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { statSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DESK_FOOTPRINT } from '../../engine/controllers/settings-schema.ts';
import { writeOsc } from '../../engine/formats/osc.ts';
import { artnet, OP_DMX, writeOpening } from '../../engine/formats/packets/artnet.ts';
import { timeToWire } from '../ledloom/latency.ts';
import { type LedloomSetup, withLedloom } from '../ledloom/start.ts';
import { runPaced, type Timing } from '../paced-run.ts';
import { type Row, type Scenario, timingFor } from '../scenario.ts';
import { percentile } from '../statistics.ts';
import { FRAME_MS, scatteredOverFullHd } from '../workload.ts';

const MESSAGES_A_SECOND = 2000;
const FADERS = ['/global/dimmer', '/global/hue', '/global/saturation', '/level/source/scale'].concat(
  ['a', 'b', 'c', 'd'].map((name) => `/level/control/${name}`),
);

type Send = (packet: Uint8Array | DataView) => Promise<unknown>;

/** OSC and a desk's Art-Net to the wire, and a flood of OSC, over 100,000 LEDs. */
export const controllers: Scenario = (session) =>
  withLedloom(session, scatteredOverFullHd(100_000), async (setup) => {
    const [oscPort, dmxPort] = [await freePort(), await freePort()];
    await setup.player.call('PATCH', '/settings', {
      osc: { enabled: true, port: oscPort },
      dmxInput: { enabled: true, port: dmxPort, universe: 0 },
    });
    await using socket = createSocket('udp4');
    const sendTo =
      (port: number): Send =>
      (packet) =>
        new Promise((sent) => socket.send(packet, port, '127.0.0.1', sent));

    const quiet = (await runPaced(setup, timingFor(session, 20))).figures;
    const flood = await floodOf(setup, timingFor(session, 20), sendTo(oscPort));
    const rounds = session.quick ? 3 : 100;
    const latency = {
      OSC: await toggle(setup, rounds, (lit) => sendTo(oscPort)(writeOsc('/global/dimmer', Number(lit)))),
      'Art-Net': await toggle(setup, rounds, (lit) => sendTo(dmxPort)(deskPacket(lit))),
    };
    const rows = Object.entries(latency).map(([name, { p99Ms, lost }]): Row => {
      const work = `${name} in to the wire: p99 of ${rounds * 2}`;
      return { work, unit: 'ms', ledloom: p99Ms, target: { atMost: 2 * FRAME_MS }, lost: { ledloom: lost } };
    });
    const underFlood = (what: string, unit: string, ledloom: number, atMost: number): Row => {
      const work = `${Math.round(flood.messagesASecond)} OSC messages a second on ${FADERS.length} faders: ${what}`;
      return { work, unit, ledloom, target: { atMost }, lost: { ledloom: flood.figures.lost } };
    };
    rows.push(
      underFlood('repeated', '%', flood.figures.repeatedPercent, 0),
      underFlood('saves', 'a second', flood.savesASecond, 5),
      underFlood('audit log', 'KB a second', flood.auditKbASecond, 3),
    );
    return { rows, details: { latency, quiet, flood } };
  });

async function freePort(): Promise<number> {
  await using socket = createSocket('udp4');
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  return socket.address().port;
}

function deskPacket(lit: boolean): Buffer {
  const packet = writeOpening(Buffer.alloc(artnet.headerBytes + DESK_FOOTPRINT + 1), OP_DMX);
  packet.writeUInt16BE(DESK_FOOTPRINT + 1, 16);
  packet.writeUInt16BE(lit ? 0xffff : 0, artnet.headerBytes);
  return packet;
}

async function toggle(setup: LedloomSetup, rounds: number, send: (lit: boolean) => Promise<unknown>) {
  const samples = [];
  for (let round = 0; round < rounds; round++) {
    samples.push(await timeToWire(setup, 'dark', () => send(false)));
    samples.push(await timeToWire(setup, 'lit', () => send(true)));
  }
  const ms = samples.map((sample) => sample.ms);
  const lost = samples.reduce((sum, sample) => sum + sample.lost, 0);
  return { p99Ms: percentile(ms, 0.99), medianMs: percentile(ms, 0.5), lost };
}

async function floodOf(setup: LedloomSetup, timing: Timing, send: Send) {
  const data = join(setup.player.folder, 'data');
  const auditBytes = () => statSync(join(data, 'audit', 'audit.jsonl')).size;
  let [sent, saves, start, auditAtStart] = [0, 0, 0, 0];
  const watcher = watch(data, (_event, name) => (saves += Number(start > 0 && name === 'live.json')));
  const meanwhile = async () => {
    if (start === 0) [start, auditAtStart] = [performance.now(), auditBytes()];
    for (const until = performance.now() + 500; performance.now() < until; await sleep(1)) {
      for (; sent < ((performance.now() - start) * MESSAGES_A_SECOND) / 1000; sent++)
        void send(writeOsc(FADERS[sent % FADERS.length]!, 0.7 + 0.25 * Math.sin(sent / 500)));
    }
  };
  const { figures } = await runPaced(setup, { ...timing, meanwhile }).finally(() => watcher.close());
  const seconds = (performance.now() - start) / 1000;
  const { osc } = await setup.player.call<{ osc: { received: number; failed: number } }>(
    'GET',
    '/controllers',
  );
  if (osc.failed > 0) throw new Error('Some OSC messages were refused.');
  return {
    figures,
    messagesASecond: osc.received / seconds,
    savesASecond: saves / seconds,
    auditKbASecond: (auditBytes() - auditAtStart) / 1000 / seconds,
  };
}
