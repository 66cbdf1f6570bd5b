import { shaderRejected } from '../../../engine/formats/isf/rejection.ts';
import type { Shader } from '../../../engine/formats/isf/shader.ts';
import { LOOP_LIMIT } from '../../../engine/graph/rewrite.ts';
import { showcase } from '../../../engine/plan/showcase.ts';
import type { LookPreview, Picture } from '../contract.ts';
import { CORES } from './cost.ts';

/** llvmpipe ends all loops after 65,535 laps for one fragment, and a fragment holds four LEDs. */
const SOFTWARE_LAPS = 16_000;
/** That many laps take software longer than this for each pixel, on any processor. */
const SUSPECT_MS_PER_PIXEL = 1e-3 / CORES;
const canvas = { width: 33, height: 19 };
const MOMENTS = [0, 3, 70, 1000];

/**
 * Loops are cut off, so on a small rig one that never ends can be quick enough, but its picture is wrong. This
 * draws a copy of the shader that counts laps. It is one more compilation, and so is done only on suspicion.
 */
export function checkLoops(
  shader: Shader,
  cost: { ms: number; pixels: number },
  isSoftware: boolean,
  draw: (preview: LookPreview) => Picture[],
): void {
  const { source, passes } = shader;
  const isSlow = !isSoftware || cost.ms / cost.pixels > SUSPECT_MS_PER_PIXEL;
  if (!(/\bwhile\s*\(|\bfor\s*\([^;]*;\s*;/.test(source) || (isSlow && /\bfor\s*\(/.test(source)))) return;
  const lapLimit = isSoftware ? SOFTWARE_LAPS : LOOP_LIMIT;
  // It has one pass, which is told which to be, and reads empty pictures in place of its buffers.
  const counter: Shader = {
    ...shader,
    id: `${shader.id} counting`,
    lapLimit,
    remembers: false,
    passes: [{ persistent: false, float: false }],
    images: [...shader.images, ...passes.flatMap(({ target }) => target ?? [])],
    parameters: [
      ...shader.parameters,
      { name: 'PASSINDEX', type: 'long', label: '', default: [0], min: [0], max: [passes.length] },
    ],
  };
  for (const pass of passes.keys()) {
    const look = showcase({ shader: counter, values: { PASSINDEX: [pass] } });
    if (!draw({ look, canvas, width: canvas.width, bpm: 120, moments: MOMENTS }).some(hasMagenta)) continue;
    throw shaderRejected(
      `The shader is too slow: a loop never ends, or its loops run over ${lapLimit} laps for one pixel. ` +
        `Even cut off, they take about ${Math.ceil(cost.ms)} ms a frame.`,
      'Make sure that every loop ends, and give them fewer laps.',
    );
  }
}

function hasMagenta({ pixels }: Picture): boolean {
  return pixels.some(
    (red, at) => at % 4 === 0 && red === 255 && pixels[at + 1] === 0 && pixels[at + 2] === 255,
  );
}
