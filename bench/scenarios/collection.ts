import { structureOf } from '../../engine/graph/structure.ts';
import type { LookPlan } from '../../engine/plan/plan.ts';
import { showcase } from '../../engine/plan/showcase.ts';
import { builtInShaders } from '../../engine/storage/built-in-shaders.ts';
import { findShaderFiles, readShader } from '../../engine/storage/shader-files.ts';
import { Studio } from '../../workers/render/backstage/studio.ts';
import { createContext } from '../../workers/render/gl/context.ts';
import { cpuBackToBack } from '../back-to-back.ts';
import type { Scenario } from '../scenario.ts';
import { percentile } from '../statistics.ts';
import { PALETTE, SOURCE } from '../workload.ts';

const canvas = { width: 1920, height: 1080 };
/** A picture of the canvas at this width is 100,000 samples, spread over it as LEDs are. */
const WIDTH_OF_LEDS = 422;
const QUICK_EFFECTS = 12;

/**
 * Puts each effect of the folder that `--collection` names after the usual source. Those that fuse are timed at
 * the LEDs, and pass by pass with every stage filling the canvas.
 */
export const collection: Scenario = async ({ collection: folder, software, quick }) => {
  if (folder === undefined) return { rows: [], details: { skipped: 'No --collection was given.' } };
  const gl = createContext({ software });
  const [fusing, plain] = [new Studio(gl), new Studio(gl, false)];
  const source = { shader: builtInShaders().get(SOURCE)!.shader, values: {} };
  const cost = async (studio: Studio, look: LookPlan, width: number) => {
    const draw = () => studio.drawLook({ look, canvas, width, bpm: 120, moments: [0] });
    return (await cpuBackToBack(draw, { runs: 4 })).meanMs;
  };

  const fused: { file: string; ms: number; passByPassMs: number }[] = [];
  const unfused: string[] = [];
  const failed: string[] = [];
  for (const found of findShaderFiles(folder).shaders) {
    const { file } = found;
    const shader = await readShader(folder, found).catch(() => void failed.push(file));
    if (shader?.kind !== 'effect') continue;
    const look = { ...showcase({ shader, values: {} }, PALETTE), source };
    const { graph, omissions } = fusing.compile(structureOf(look), canvas);
    if (omissions.length > 0) failed.push(file);
    else if (graph.passes.length > 0) unfused.push(file);
    else
      fused.push({
        file,
        ms: await cost(fusing, look, WIDTH_OF_LEDS),
        passByPassMs: await cost(plain, look, canvas.width),
      });
    if (quick && fused.length + unfused.length === QUICK_EFFECTS) break;
  }
  if (fused.length === 0) throw new Error(`${folder} holds no effect that fuses.`);
  const row = {
    work: `The ${fused.length} of ${fused.length + unfused.length} effects that fuse, at 100,000 LEDs against pass by pass: median CPU a frame`,
    unit: 'ms',
    ledloom: percentile(
      fused.map(({ ms }) => ms),
      0.5,
    ),
    baseline: percentile(
      fused.map(({ passByPassMs }) => passByPassMs),
      0.5,
    ),
    target: { timesLess: 5 },
  };
  return { rows: [row], details: { fused, unfused, failed } };
};
