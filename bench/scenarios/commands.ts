import { timeToWire } from '../ledloom/latency.ts';
import { type LedloomSetup, withLedloom } from '../ledloom/start.ts';
import type { Scenario } from '../scenario.ts';
import { percentile } from '../statistics.ts';
import { FRAME_MS, scatteredOverFullHd, SOURCE } from '../workload.ts';

export const commands: Scenario = (session) =>
  withLedloom(session, scatteredOverFullHd(100_000), async (setup) => {
    const engine = setup.player;
    const rounds = session.quick ? 3 : 30;
    await engine.play();
    const details = {
      dimmer: await toggle(setup, rounds, (lit) => engine.setGlobals({ dimmer: lit ? 1 : 0 })),
      cut: await toggle(setup, rounds, (lit) => engine.activate(lit ? SOURCE : '/sources/solid')),
    };
    const rows = Object.entries(details).map(([name, { worstMs, lost }]) => ({
      work: `A ${name} command to the wire: worst of ${rounds * 2}`,
      unit: 'ms',
      ledloom: worstMs,
      target: { atMost: 2 * FRAME_MS },
      lost: { ledloom: lost },
    }));
    return { rows, details };
  });

async function toggle(setup: LedloomSetup, rounds: number, request: (lit: boolean) => Promise<unknown>) {
  const samples = [];
  for (let round = 0; round <= rounds; round++) {
    samples.push(await timeToWire(setup, 'dark', () => request(false)));
    samples.push(await timeToWire(setup, 'lit', () => request(true)));
  }
  // The first round compiles the looks.
  const ms = samples.slice(2).map((sample) => sample.ms);
  const lost = samples.reduce((sum, sample) => sum + sample.lost, 0);
  return { worstMs: percentile(ms, 1), medianMs: percentile(ms, 0.5), ms, lost };
}
