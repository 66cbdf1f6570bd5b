import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../../workers/shared/clock.ts';
import { timeToWire } from '../ledloom/latency.ts';
import { withLedloom } from '../ledloom/start.ts';
import type { Scenario } from '../scenario.ts';
import { percentile } from '../statistics.ts';
import { scatteredOverFullHd } from '../workload.ts';

const RATE = 48_000;
/** Samples are sent when the last of them has sounded, as a browser or sound card hands them over. */
const PIECE = 256;
const GAP_MS = 500;

/** A black layer hides the look until an onset lifts it, so the first lit packet is the answer to the hit. */
const CURTAIN = { path: '/sources/colour', parameters: { color: 'black' } };
const LIFT = {
  modulators: [
    { id: 'hit', kind: 'audio', band: 'onset' },
    { id: 'open', kind: 'math', operation: 'above', a: 'hit', b: 0.1 },
  ],
  wires: [{ from: 'open', to: 'layer/1/opacity', range: [1, 0] }],
};

export const audioOnset: Scenario = (session) =>
  withLedloom(session, scatteredOverFullHd(100_000), async (setup) => {
    const engine = setup.player;
    const rounds = session.quick ? 5 : 60;
    await engine.play();
    await engine.call('PATCH', '/settings', { audio: { enabled: true, source: 'socket' } });
    await engine.call('POST', '/layers', CURTAIN);
    await engine.call('PUT', '/modulation', LIFT);
    await engine.settledPreview();

    const socket = await engine.connect();
    let hitAt = -1e3;
    let sentTo = now();
    const microphone = setInterval(() => {
      for (; sentTo + PIECE / RATE <= now(); sentTo += PIECE / RATE) {
        const piece = Float32Array.from({ length: PIECE }, (_, i) => kick(sentTo + i / RATE - hitAt));
        socket.audio(piece, RATE);
      }
    }, 1);
    const samples = [];
    try {
      for (let round = 0; round <= rounds; round++) {
        await sleep(GAP_MS);
        samples.push(await timeToWire(setup, 'lit', () => Promise.resolve((hitAt = now()))));
      }
    } finally {
      clearInterval(microphone);
    }
    // The first round warms the audio thread up.
    const ms = samples.slice(1).map((sample) => sample.ms);
    const row = {
      work: `A kick drum, sent over the WebSocket, to the wire: worst of ${rounds}`,
      unit: 'ms',
      ledloom: percentile(ms, 1),
      target: { under: 60 },
      lost: { ledloom: samples.reduce((sum, { lost }) => sum + lost, 0) },
    };
    return { rows: [row], details: { medianMs: percentile(ms, 0.5), ms } };
  });

function kick(seconds: number): number {
  if (seconds < 0) return 0;
  const cycles = 55 * seconds + 3 * (1 - Math.exp(-seconds / 0.03));
  return 0.5 * Math.sin(2 * Math.PI * cycles) * Math.exp(-seconds / 0.08);
}
