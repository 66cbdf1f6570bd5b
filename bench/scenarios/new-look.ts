import { setTimeout as sleep } from 'node:timers/promises';
import { timeToWire } from '../ledloom/latency.ts';
import { withLedloom } from '../ledloom/start.ts';
import type { Scenario } from '../scenario.ts';
import { FUSED_EFFECTS, PALETTE, scatteredOverFullHd, SOURCE } from '../workload.ts';

const effects = (...names: string[]) => names.map((name) => `/effects/${name}`);
const CHAINS = [
  ['/sources/clouds', ...FUSED_EFFECTS],
  ['/sources/rings', ...effects('hue-rotate')],
  ['/sources/spiral', ...effects('vignette', 'kaleidoscope', 'saturation')],
  ['/sources/sweep'],
  ['/sources/beat-bars', ...effects('kaleidoscope', 'hue-rotate')],
  [SOURCE, ...FUSED_EFFECTS.toReversed()],
  ['/sources/fire', ...effects('mirror', 'ripple')],
];

/** Each switch leaves the usual look, at its full cost but in black, so the first lit packet is the new one's. */
export const newLook: Scenario = (session) =>
  withLedloom(session, scatteredOverFullHd(100_000), async (setup) => {
    const engine = setup.player;
    const record = (number: number, [source, ...chain]: string[], palette: string[]) => {
      const contents = { source: { path: source }, effects: chain.map((path) => ({ path })), palette };
      return engine.call('POST', '/cues', { number, name: source, fadeSeconds: 0, contents });
    };
    const go = (number: number) => engine.call('POST', '/live/cue', { number });
    await engine.play();
    await record(1, [SOURCE, ...FUSED_EFFECTS], ['black', 'black']);

    const switches: { chain: string[]; ms: number; lost: number; repeated: number }[] = [];
    for (const [index, chain] of CHAINS.slice(0, session.quick ? 2 : undefined).entries()) {
      await go(1);
      await sleep(1000);
      const before = await engine.counts();
      await record(index + 2, chain, PALETTE);
      const { ms, lost } = await timeToWire(setup, 'lit', () => go(index + 2));
      // A first draw may stall the frames after the first as well.
      await sleep(300);
      switches.push({ chain, ms, lost, repeated: (await engine.counts()).repeated - before.repeated });
    }
    const worst = (figure: 'ms' | 'repeated') => Math.max(...switches.map((entry) => entry[figure]));
    const lost = { ledloom: switches.reduce((sum, entry) => sum + entry.lost, 0) };
    const work = `A look never shown before, worst of ${switches.length}`;
    const rows = [
      { work: `${work}: on the wire`, unit: 'ms', ledloom: worst('ms'), target: { atMost: 250 }, lost },
      { work: `${work}: repeated`, unit: 'frames', ledloom: worst('repeated'), target: { atMost: 0 }, lost },
    ];
    return { rows, details: { switches } };
  });
