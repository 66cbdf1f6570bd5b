import { randomBytes, randomUUID } from 'node:crypto';
import { compileRig } from '../../engine/rig/compile.ts';
import { BYTES_PER_LED } from '../../engine/rig/led-table.ts';
import { BLANK_RIG, rigSchema } from '../../engine/rig/schema.ts';
import { Sender } from '../../workers/output/sender.ts';
import { cpuBackToBack } from '../back-to-back.ts';
import { createSender } from '../baseline/sender.ts';
import { Receiver } from '../receiver/handle.ts';
import type { Scenario } from '../scenario.ts';
import { GAMMA, LEDS_PER_UNIVERSE } from '../workload.ts';

const UNIVERSES = 512;
const LEDS = UNIVERSES * LEDS_PER_UNIVERSE;

export const packing: Scenario = async ({ quick }) => {
  await using receiver = new Receiver();
  const port = await receiver.call('port');
  const frame = new Uint8Array(randomBytes(LEDS * BYTES_PER_LED));
  const frames = quick ? 40 : 1000;

  const sender = await ledloomSender(port);
  const ledloom = await measure(receiver, frame, frames, () => sender.send(frame)).finally(() =>
    sender.close(),
  );

  using usual = await createSender(LEDS, port);
  const offsets = Uint32Array.from({ length: LEDS }, (_, led) => led * BYTES_PER_LED);
  const unchanged = Uint8Array.from({ length: 256 }, (_, level) => level);
  const baseline = await measure(receiver, frame, frames, () => usual.send(frame, offsets, unchanged));

  const row = {
    work: `Packing and sending ${UNIVERSES} universes: CPU for each`,
    unit: 'µs',
    ledloom: ledloom.cpuMicrosecondsPerUniverse,
    baseline: baseline.cpuMicrosecondsPerUniverse,
    target: { timesLess: 10 },
    lost: { ledloom: ledloom.lost, baseline: baseline.lost },
  };
  return { rows: [row], details: { ledloom, baseline } };
};

async function ledloomSender(port: number): Promise<Sender> {
  const layout = { kind: 'grid', columns: LEDS_PER_UNIVERSE, rows: UNIVERSES };
  const patch = { output: 'out', universe: 0 };
  const rig = rigSchema.parse({
    ...BLANK_RIG,
    outputs: [{ id: 'out', name: 'Receiver', protocol: 'artnet', host: '127.0.0.1', port, sync: false }],
    fixtures: [{ id: 'wall', name: 'Wall', type: 'generic/rgb-pixel', layout, gamma: GAMMA, patch }],
  });
  const sender = new Sender({ cid: randomUUID(), sourceName: 'Bench' });
  sender.adopt(sender.prepare(compileRig(rig).routes));
  await sender.ready();
  return sender;
}

/** The CPU time of `send` includes the kernel's delivery over loopback. */
async function measure(receiver: Receiver, frame: Uint8Array, frames: number, send: () => unknown) {
  let sent = 0;
  // Between samples the receiver catches up: a packet that a full buffer drops costs the sender less.
  const between = async () => {
    sent += UNIVERSES;
    await receiver.call('drain');
  };
  await receiver.call('begin', { universes: UNIVERSES, keepsPicture: true });
  const { meanMs, marginPercent } = await cpuBackToBack(send, { runs: frames, between });
  const { packets, picture } = await receiver.read();
  if (
    Buffer.compare(
      picture,
      frame.filter((_, index) => index % BYTES_PER_LED < 3),
    ) !== 0
  ) {
    throw new Error('The levels that arrived are not those of the frame.');
  }
  return {
    cpuMicrosecondsPerUniverse: (meanMs * 1000) / UNIVERSES,
    marginPercent,
    packets,
    lost: sent - packets,
  };
}
