import { CUT } from '../../engine/fades/curves.ts';
import { parseShader } from '../../engine/formats/isf/header.ts';
import { NEUTRAL_COMPOSITION } from '../../engine/looks/neutral.ts';
import { compile } from '../../engine/modulation/compile.ts';
import { modulationSchema } from '../../engine/modulation/schema.ts';
import type { LookPlan, Plan } from '../../engine/plan/plan.ts';
import { Playback } from '../../engine/playback/playback.ts';
import { cpuBackToBack } from '../back-to-back.ts';
import type { Scenario } from '../scenario.ts';
import { FPS } from '../workload.ts';

const COUNT = 200;
const FRAMES_A_RUN = 100;

/** Every kind in turn. Those with inputs read the ones before them. */
const kindsAt = (index: number) => [
  { kind: 'lfo', period: { beats: 1 + index } },
  { kind: 'noise', period: { seconds: 0.3 } },
  { kind: 'steps', values: [0, 1, 0.5, 0.2], slide: 0.5 },
  { kind: 'envelope', gate: `${index - 1}` },
  { kind: 'audio', band: 'bass' },
  { kind: 'control', name: 'knob' },
  { kind: 'math', operation: 'power', a: `${index - 6}`, b: `${index - 1}` },
  { kind: 'smooth', input: `${index - 1}` },
];

/** What playback costs more with each modulator on a parameter of its own. Drawing costs the same either way. */
export const modulators: Scenario = async ({ quick }) => {
  const indices = Array.from({ length: COUNT }, (_, index) => index);
  const INPUTS = indices.map((index) => ({ NAME: `p${index}`, TYPE: 'float' }));
  const shader = parseShader(`/*${JSON.stringify({ INPUTS })}*/ void main() {}`);
  const graph = modulationSchema.parse({
    modulators: indices.map((index) => ({ id: `${index}`, ...kindsAt(index)[index % 8] })),
    wires: indices.map((index) => ({ from: `${index}`, to: `source/p${index}` })),
  });
  const look: LookPlan = {
    source: { shader, values: {} },
    effects: [],
    layers: [],
    composition: NEUTRAL_COMPOSITION,
    palette: { colors: ['black', 'white'], fade: CUT },
  };
  const runs = quick ? 40 : 400;
  const plainMs = await frameMs(look, runs);
  const modulatedMs = await frameMs({ ...look, modulation: compile(graph.modulators, graph.wires) }, runs);
  const row = {
    work: `${COUNT} modulators: CPU added to a frame`,
    unit: 'ms',
    ledloom: modulatedMs - plainMs,
    target: { under: 0.3 },
  };
  return { rows: [row], details: { plainMs, modulatedMs } };
};

async function frameMs(look: LookPlan, runs: number): Promise<number> {
  const plan: Plan = {
    canvas: { width: 512, height: 288 },
    takes: [{ id: 1, look, fade: CUT }],
    dimmer: 1,
    blackout: false,
    speed: 1,
    tempo: { bpm: 128, beat: 0, time: 0 },
    controls: { names: ['knob'], values: [0.7] },
  };
  const playback = new Playback({ readiness: () => 'ready', onTakeStarted: () => undefined });
  const date = new Date();
  let frame = 0;
  const run = () => {
    for (let i = 0; i < FRAMES_A_RUN; i++) playback.advance(plan, frame++ / FPS, date);
  };
  return (await cpuBackToBack(run, { runs })).meanMs / FRAMES_A_RUN;
}
