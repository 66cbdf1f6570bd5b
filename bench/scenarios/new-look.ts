import { setTimeout as sleep } from 'node:timers/promises';
import { timeToWire } from '../ledloom/latency.ts';
import { withLedloom } from '../ledloom/start.ts';
import type { Scenario, Session } from '../scenario.ts';
import {
  denseWall,
  FUSED_EFFECTS,
  PALETTE,
  scatteredOverFullHd,
  SOURCE,
  type Workload,
} from '../workload.ts';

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

/** Several programs each. They fill the canvas, so they are shown on the small one. */
const TEXTURED_CHAINS = [
  ['/sources/rings', ...effects('trails')],
  ['/sources/spiral', ...FUSED_EFFECTS, ...effects('blur', 'trails')],
];

export const newLook: Scenario = async (session) => {
  const fused = await switchThrough(session, 'A look', scatteredOverFullHd(100_000), CHAINS);
  const textured = await switchThrough(
    session,
    'A look with textures',
    denseWall(FUSED_EFFECTS),
    TEXTURED_CHAINS,
  );
  return {
    rows: [...fused.rows, ...textured.rows],
    details: { fused: fused.switches, textured: textured.switches },
  };
};

/** Each switch leaves the usual look, at its full cost but in black, so the first lit packet is the new one's. */
const switchThrough = (session: Session, what: string, workload: Workload, chains: string[][]) =>
  withLedloom(session, workload, async (setup) => {
    const engine = setup.player;
    const record = (number: number, [source, ...chain]: string[], palette: string[]) => {
      const contents = { source: { path: source }, effects: chain.map((path) => ({ path })), palette };
      return engine.call('POST', '/cues', { number, name: source, fadeSeconds: 0, contents });
    };
    const go = (number: number) => engine.call('POST', '/live/cue', { number });
    await engine.play();
    await record(1, [SOURCE, ...FUSED_EFFECTS], ['black', 'black']);

    const switches: { chain: string[]; ms: number; lost: number; repeated: number }[] = [];
    for (const [index, chain] of chains.slice(0, session.quick ? 2 : undefined).entries()) {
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
    const work = `${what} never shown before, worst of ${switches.length}`;
    const rows = [
      { work: `${work}: on the wire`, unit: 'ms', ledloom: worst('ms'), target: { atMost: 250 }, lost },
      { work: `${work}: repeated`, unit: 'frames', ledloom: worst('repeated'), target: { atMost: 0 }, lost },
    ];
    return { rows, switches };
  });
