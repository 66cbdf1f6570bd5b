import { randomBytes, randomUUID } from 'node:crypto';
import { UNIVERSE_CHANNELS } from '../../engine/formats/packets/protocol.ts';
import { MergePlanner } from '../../engine/merge/planner.ts';
import { compileRig } from '../../engine/rig/compile.ts';
import { BYTES_PER_LED } from '../../engine/rig/led-table.ts';
import { BLANK_RIG, rigSchema } from '../../engine/rig/schema.ts';
import { blankState } from '../../engine/state.ts';
import { Merge } from '../../workers/output/merge/merge.ts';
import { Sender } from '../../workers/output/sender.ts';
import { cpuBackToBack } from '../back-to-back.ts';
import { createSender } from '../baseline/sender.ts';
import { Receiver } from '../receiver/handle.ts';
import type { Scenario } from '../scenario.ts';
import { GAMMA, LEDS_PER_UNIVERSE } from '../workload.ts';

const UNIVERSES = 512;
const LEDS = UNIVERSES * LEDS_PER_UNIVERSE;
const MAX_AMPS = 500;

export const packing: Scenario = async ({ quick }) => {
  await using receiver = new Receiver();
  const port = await receiver.call('port');
  const frame = new Uint8Array(randomBytes(LEDS * BYTES_PER_LED));
  const frames = quick ? 40 : 1000;
  const colors = frame.filter((_, index) => index % BYTES_PER_LED < 3);
  const isFrame = (picture: Uint8Array) => Buffer.compare(picture, colors) === 0;

  using plain = await ledloomSender(port, [wall('generic/rgb-pixel', LEDS_PER_UNIVERSE, 0, UNIVERSES)], []);
  const ledloom = await measure(receiver, frames, () => plain.send(frame), isFrame);

  const half = UNIVERSES / 2;
  const mixed = [
    wall('generic/rgb-pixel', LEDS_PER_UNIVERSE, 0, half),
    wall('generic/rgbw-pixel', UNIVERSE_CHANNELS / 4, half, half),
  ];
  const members = { outputs: ['out'], fixtures: [], groups: [], tags: [] };
  const budget = {
    id: 'supply',
    name: 'Supply',
    maxAmps: MAX_AMPS,
    milliampsPerChannel: 20,
    idleMilliampsPerLed: 0,
    ...members,
  };
  using limiting = await ledloomSender(port, mixed, [budget]);
  const limited = await measure(receiver, frames, () => limiting.send(frame), isLimited);

  using usual = await createSender(LEDS, port);
  const offsets = Uint32Array.from({ length: LEDS }, (_, led) => led * BYTES_PER_LED);
  const unchanged = Uint8Array.from({ length: 256 }, (_, level) => level);
  const baseline = await measure(receiver, frames, () => usual.send(frame, offsets, unchanged), isFrame);

  const row = (how: string, own: typeof ledloom) => ({
    work: `Packing and sending ${UNIVERSES} universes${how}: CPU for each`,
    unit: 'µs',
    ledloom: own.cpuMicrosecondsPerUniverse,
    baseline: baseline.cpuMicrosecondsPerUniverse,
    target: { timesLess: 10 },
    lost: { ledloom: own.lost, baseline: baseline.lost },
  });
  const rows = [row('', ledloom), row(', RGB and RGBW, power limited', limited)];
  return { rows, details: { ledloom, limited, baseline } };
};

function wall(type: string, columns: number, universe: number, rows: number) {
  const layout = { kind: 'grid', columns, rows };
  return { id: type, name: type, type, layout, gamma: GAMMA, patch: { output: 'out', universe } };
}

/** Unlimited, the random frame would draw five times the budget. */
function isLimited(picture: Uint8Array): boolean {
  const amps = (picture.reduce((sum, level) => sum + level, 0) / 255) * 0.02;
  return amps <= MAX_AMPS && amps > 0.9 * MAX_AMPS;
}

async function ledloomSender(port: number, fixtures: object[], powerBudgets: object[]) {
  const outputs = [{ id: 'out', name: 'Receiver', protocol: 'artnet', host: '127.0.0.1', port, sync: false }];
  const state = { ...blankState(), rig: rigSchema.parse({ ...BLANK_RIG, outputs, fixtures, powerBudgets }) };
  const compiled = compileRig(state.rig);
  const planner = new MergePlanner();
  planner.adopt(compiled, state);
  const merge = new Merge(compiled, planner.plan(state, 0));
  const sender = new Sender({ cid: randomUUID(), sourceName: 'Bench' });
  sender.adopt(sender.prepare(compiled.routes, new Map(), [], merge));
  await sender.ready();
  return {
    send(frame: Uint8Array) {
      merge.step(frame, 1, false, 0);
      sender.send(frame);
    },
    [Symbol.dispose]: () => sender.close(),
  };
}

/** The CPU time of `send` includes the kernel's delivery over loopback. */
async function measure(
  receiver: Receiver,
  frames: number,
  send: () => unknown,
  isRight: (picture: Uint8Array) => boolean,
) {
  let sent = 0;
  // Between samples the receiver catches up: a packet that a full buffer drops costs the sender less.
  const between = async () => {
    sent += UNIVERSES;
    await receiver.call('drain');
  };
  await receiver.call('begin', { universes: UNIVERSES, keepsPicture: true });
  const { meanMs, marginPercent } = await cpuBackToBack(send, { runs: frames, between });
  const { packets, picture } = await receiver.read();
  if (!isRight(picture)) throw new Error('The levels that arrived are not those of the frame.');
  return {
    cpuMicrosecondsPerUniverse: (meanMs * 1000) / UNIVERSES,
    marginPercent,
    packets,
    lost: sent - packets,
  };
}
