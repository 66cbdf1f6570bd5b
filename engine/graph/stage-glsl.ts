import type { Shader } from '../formats/isf/shader.ts';
import { INPUT_IMAGE } from './input-reads.ts';
import { inLanes } from './lanes.ts';
import { passGlsl } from './pass-glsl.ts';
import { stageValue } from './provided-names.ts';
import { STAGE_VALUE } from './stage-values.ts';
import type { Translation } from './translate.ts';

/** One pass of one shader, as a link in a program. */
export interface Link {
  /** The shader's place in the look. */
  stage: number;
  shader: Shader;
  code: Translation;
  pass: number;
  /** An effect takes its input from the link before it, or from a texture. */
  input: 'none' | 'fused' | 'texture';
  /** The pass has already been drawn into this buffer, and the link only reads it. */
  drawnInto?: string;
}

/** How generated code uses a link: it sets `at` in every lane, calls `run`, and finds each lane's `result`. */
export interface Entry {
  at: string;
  run: string;
  result: string;
}

/** Stands in front of a chain that has no source. */
export const BLACK: Entry = { at: 'vec2 nowhere@', run: '', result: 'vec4(0.0, 0.0, 0.0, 1.0)' };

/** `raw` is the pass as written; `out` is the stage as the next one sees it, clamped and mixed. */
export function entryOf({ stage }: Link, step: 'raw' | 'out'): Entry {
  return { at: named('$at', stage), run: named(`$$${step}();`, stage), result: named('$result', stage) };
}

/** In a stage's code `$` begins a name that each lane has for itself, and `$$` one that all lanes share. */
export function named(text: string, stage: number): string {
  return text.replaceAll('$$', `L#${stage}_`).replaceAll('$', `L#${stage}x@_`);
}

/**
 * Finishes the names in a program's text, counting its stages from 0. A pass then has the same text wherever it
 * stands in whichever look, and the driver's cache knows it again.
 */
export function numbered(text: string, stages: readonly { stage: number }[]): string {
  return text.replace(/L#(\d+)/g, (_, own: string) => `L${stages.findIndex(({ stage }) => stage === +own)}`);
}

/** The images and buffers that a link samples, by their names in the shader. */
export function imagesOf({ shader, code, input, drawnInto }: Link): string[] {
  const declared = [...shader.images, ...shader.passes.flatMap((pass) => pass.target ?? [])];
  const own = drawnInto
    ? [drawnInto]
    : declared.filter(
        (name) => (code.uses.has(name) || code.uses.has(`_${name}_imgSize`)) && name !== INPUT_IMAGE,
      );
  return [...new Set(input === 'texture' ? [...own, INPUT_IMAGE] : own)];
}

export function linkGlsl(link: Link, upstream: Entry, lanes: number, wholeMix: boolean): string {
  const pass = link.drawnInto
    ? { declarations: '', steps: [`$result = texture($u${link.drawnInto}, $at);`] }
    : passGlsl(link.shader, link.code, link.pass, link.input === 'texture');
  const steps = [
    ...imagesOf(link).flatMap((name) => [`uniform sampler2D $$u${name};`, `#define $u${name} $$u${name}`]),
    'vec2 $at;\nvec4 $result;',
    pass.declarations,
    ...['void $$raw() {', ...pass.steps, '}'],
    ...['void $$out() {', ...outputSteps(link, upstream, wholeMix), '}'],
  ];
  return inLanes(
    lanes,
    steps.map((step) => named(step, link.stage)),
  );
}

function outputSteps({ input, code }: Link, upstream: Entry, wholeMix: boolean): string[] {
  const amount = stageValue(STAGE_VALUE.mix);
  const runOver = (dry: string) => [
    '$$raw();',
    wholeMix || input === 'none'
      ? '$result = legalColor($result);'
      : `$result = blend(${dry}, legalColor($result), ${amount});`,
  ];
  const fetch = (at: string) => [`${upstream.at} = ${at};`, upstream.run];
  if (input !== 'fused') return runOver(`texture($u${INPUT_IMAGE}, $at)`);
  if (code.inputReads === 'here')
    return [...fetch('$at'), `$input = ${upstream.result};`, ...runOver('$input')];

  // A first run only finds where the effect reads, and the compiler keeps just that part of it.
  const findPlace = [
    '$readAt = $at; $input = vec4(0.0);',
    '$$raw();',
    'vec2 $place = insideCanvas($readAt);',
  ];
  if (wholeMix) return [...findPlace, ...fetch('$place'), `$input = ${upstream.result};`, ...runOver('')];
  // The loop holds one copy of everything upstream, and goes round twice only while the effect is partly mixed.
  return [
    ...findPlace,
    'int tap = 0;',
    'do {',
    ...fetch(`tap == 0 && ${amount} > 0.0 ? $place : $at`),
    `if (tap == 0) $input = ${upstream.result};`,
    `} while (++tap < (${amount} > 0.0 && ${amount} < 1.0 ? 2 : 1));`,
    ...runOver(upstream.result),
  ];
}
