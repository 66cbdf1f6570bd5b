import type { Workload } from '../../../engine/content/workload.ts';
import { shaderRejected } from '../../../engine/formats/isf/rejection.ts';
import type { Shader } from '../../../engine/formats/isf/shader.ts';
import type { Graph } from '../../../engine/graph/graph.ts';
import { parameterOffset, STAGE_VALUE } from '../../../engine/graph/stage-values.ts';
import type { Structure } from '../../../engine/graph/structure.ts';
import { restingFrame } from '../../../engine/playback/look-frame.ts';
import type { Gl } from '../gl/context.ts';
import type { Painter } from '../painter.ts';
import { PictureSamples } from '../samples.ts';
import { frameCost, shareOf, stopwatch } from './cost.ts';

/** Ten frames a second. It grows in proportion beyond `LARGE_RIG`, where even a plain colour takes a while. */
const LIMIT_MS = 100;
const LARGE_RIG = 500_000;
/** A small or empty rig counts as this many LEDs, since previews need pictures too. */
const SMALLEST_RIG = 4096;
/** An operator chooses the end of a range and can turn back, so that may cost this many times more. */
const ALLOWANCE_AT_ENDS = 4;
/** The last is just short of where playback starts a look afresh. */
const LATER_SECONDS = [3, 70, 1000, 16_000];
const MOST_SINGLE_PROBES = 24;
const FRAME_SECONDS = 1 / 44;

interface Probe {
  /** For the refusal. */
  when: string;
  seconds: number;
  values: [parameter: number, components: number[]][];
}

/**
 * Times a look's last shader, as compiled, at what the rig would ask of it. Refuses one that is far too slow, and
 * otherwise gives its highest cost with parameters at their defaults.
 */
export function checkSpeed(
  gl: Gl,
  painter: Painter,
  structure: Structure,
  graph: Graph,
  workload: Workload,
): { ms: number; pixels: number } {
  const { width, height } = workload;
  const leds = Math.max(workload.ledCount ?? 0, SMALLEST_RIG);
  const fillsCanvas = graph.passes.length > 0;
  const look = restingFrame(structure);
  for (const { values } of look.stages) values[STAGE_VALUE.mix] = 1;
  const { values } = look.stages.at(-1)!;
  const shader = structure.shaders.at(-1)!;
  const progress =
    shader.kind === 'transition' ? shader.parameters.findIndex(({ name }) => name === 'progress') : -1;
  if (progress >= 0) values[parameterOffset(progress)] = 0.4;
  const defaults = values.slice();
  const pictures = new PictureSamples(gl);

  const timeShare = (share: number) => {
    const side = Math.ceil(Math.sqrt(leds * share));
    const samples = pictures.of({ width: side, height: side });
    const bytes = new Uint8Array(side * side * 4);
    const canvas = shareOf(workload, fillsCanvas ? share : 1);
    const frame = { canvas, dimmer: 1, looks: [{ value: look, weight: 1 }] };
    return stopwatch(gl.isSoftware, () => {
      painter.drawPasses(frame);
      painter.sample(frame, samples, bytes);
    });
  };

  const usual = { ms: 0, pixels: Math.max(leds, fillsCanvas ? width * height : 0) };
  try {
    for (const probe of probesOf(shader)) {
      values.set(defaults);
      values[STAGE_VALUE.time] = values[STAGE_VALUE.beat] = probe.seconds;
      values[STAGE_VALUE.timeDelta] = FRAME_SECONDS;
      values[STAGE_VALUE.frameIndex] = Math.round(probe.seconds / FRAME_SECONDS);
      for (const [index, components] of probe.values) values.set(components, parameterOffset(index));
      const limit =
        LIMIT_MS * Math.max(1, leds / LARGE_RIG) * (probe.values.length > 0 ? ALLOWANCE_AT_ENDS : 1);
      const ms = frameCost(timeShare, usual.pixels, limit);
      if (probe.values.length === 0) usual.ms = Math.max(usual.ms, ms);
      if (ms <= limit) continue;
      const work = fillsCanvas ? `the whole ${width} × ${height} canvas` : `${leds} LEDs`;
      const message = `The shader is too slow${probe.when}: about ${Math.round(ms)} ms a frame for ${work}, and the limit is ${Math.round(limit)} ms.`;
      const hint = 'Give its loops fewer laps, narrow the ranges of its parameters, or use a smaller canvas.';
      throw shaderRejected(message, hint);
    }
    return usual;
  } finally {
    pictures.dispose();
  }
}

function probesOf({ parameters }: Shader): Probe[] {
  const ends = parameters.map(({ type, min, max, options }): number[][] => {
    if (options) return options.map(({ value }) => [value]);
    if (type === 'bool' || type === 'event') return [[0], [1]];
    return min && max ? [min, max] : [];
  });
  const singly = ends.flatMap((choices, index) => {
    const { name, default: usual } = parameters[index]!;
    return choices
      .filter((choice) => choice.join() !== usual.join())
      .map((choice): Probe => ({
        when: ` with ${name} at ${choice.join(', ')}`,
        seconds: 1,
        values: [[index, choice]],
      }));
  });
  const together = (word: string, at: number): Probe => ({
    when: ` with every parameter at its ${word}`,
    seconds: 1,
    values: ends.flatMap((choices, index): Probe['values'] =>
      choices.length > 0 ? [[index, choices.at(at)!]] : [],
    ),
  });
  return [
    { when: '', seconds: 0, values: [] },
    ...LATER_SECONDS.map((seconds) => ({ when: ` once TIME reaches ${seconds}`, seconds, values: [] })),
    ...singly.slice(0, MOST_SINGLE_PROBES),
    ...(singly.length > 0 ? [together('lowest', 0), together('highest', -1)] : []),
  ];
}
