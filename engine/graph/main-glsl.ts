import { MAX_IN_FLIGHT } from '../fades/crossfade.ts';
import type { BlendMode } from '../looks/blend-schema.ts';
import { BLEND_GLSL } from './blend-glsl.ts';
import type { Mixer } from './graph.ts';
import { inLanes, LEDS_PER_FRAGMENT, type Variant } from './lanes.ts';
import { finishSteps, LED_PRELUDE, readLeds } from './led-glsl.ts';
import type { LedKind } from './led-kind.ts';
import { stageValue } from './provided-names.ts';
import { END, withPrelude } from './prelude-glsl.ts';
import { programSource } from './program-source.ts';
import { type Entry, named } from './stage-glsl.ts';
import { STAGE_VALUE } from './stage-values.ts';
import type { Structure } from './structure.ts';

/** Draws a stage over the whole target. */
export function canvasMain({ at, run, result }: Entry): string {
  const steps = [`${at} = gl_FragCoord.xy / passSize;`, run, `target = ${result};`];
  return `out vec4 target;\nvoid main() {\nbegin();\n${inLanes(1, steps)}\n${END}\n}`;
}

/** The two halves of a pass that has its own vertex shader. `corner` is that shader's copy of the coordinate. */
export function quadMains({ at, run, result }: Entry, corner: string | undefined) {
  const vertex = [
    `${at} = vec2(gl_VertexID & 1, gl_VertexID >> 1);`,
    `gl_Position = vec4(${at} * 2.0 - 1.0, 0.0, 1.0);`,
    run,
    `quadAt = ${corner ?? at};`,
  ];
  const fragment = [`${at} = quadAt;`, run, `target = ${result};`];
  return {
    vertex: `out vec2 quadAt;\nvoid main() {\nbegin();\n${inLanes(1, vertex)}\n}`,
    fragment: `in vec2 quadAt;\nout vec4 target;\nvoid main() {\nbegin();\n${inLanes(1, fragment)}\n}`,
  };
}

export function packedCanvasMain({ at, run, result }: Entry): string {
  return ledMain('wide', '', [
    `${at} = (floor(gl_FragCoord.xy) * vec2(${LEDS_PER_FRAGMENT}, 1) + vec2(@, 0) + 0.5) * canvasTexel;`,
    run,
    `words[@] = packBytes(ivec4(${result} * 255.0 + 0.5));`,
  ]);
}

/** A layer over the base. Its opacity is the mix of its source, the stage `source`. */
export interface LayerEntry extends Entry {
  blend: BlendMode;
  source: number;
}

function layerSteps({ at, run, result, blend, source }: LayerEntry): string[] {
  const opacity = `${result}.a * ${named(stageValue(STAGE_VALUE.mix), source)}`;
  const blended = BLEND_GLSL[blend]('color@', `${result}.rgb`);
  return [`${at} = at@;`, run, `color@ = clamp(mix(color@, ${blended}, ${opacity}), 0.0, 1.0);`];
}

const RADIAL_FOLD = [
  'float wedge = 6.28318530718 / radialSymmetry;',
  'vec2 offset@ = (at@ - 0.5) * canvasSize;',
  'float angle@ = abs(mod(atan(offset@.x, offset@.y + 1e-6) + 0.5 * wedge, wedge) - 0.5 * wedge);',
  'if (radialSymmetry > 1.5) at@ = insideCanvas(0.5 + length(offset@) * vec2(sin(angle@), cos(angle@)) * canvasTexel);',
];

const HUE_AND_SATURATION = [
  'float high@ = max(color@.r, max(color@.g, color@.b));',
  'float chroma@ = high@ - min(color@.r, min(color@.g, color@.b));',
  'vec3 sixths@ = (color@.gbr - color@.brg) * (1.0 / max(chroma@, 1e-9)) + vec3(0.0, 2.0, 4.0);',
  'float hue@ = (high@ == color@.r ? sixths@.r : high@ == color@.g ? sixths@.g : sixths@.b) * (1.0 / 6.0) + hueTurns;',
  'vec3 away@ = abs(fract(hue@ + vec3(3.0, 1.0, 5.0) / 6.0) * 6.0 - 3.0);',
  'if (hueTurns != 0.0) color@ = high@ - chroma@ * clamp(away@ - 1.0, 0.0, 1.0);',
  'color@ = clamp(color@ * saturation + dot(color@, vec3(0.2126, 0.7152, 0.0722)) * (1.0 - saturation), 0.0, 1.0);',
];

export function lanesOf(variant: Variant): number {
  return variant === 'quick' ? 1 : LEDS_PER_FRAGMENT;
}

/** Evaluates the layers and the composition at each LED, or at each pixel of a picture. */
export function lookMain(
  { at, run, result }: Entry,
  layers: LayerEntry[],
  { radial, variant, leds }: Structure,
): string {
  const plain = variant === 'plain';
  const sample = [
    plain ? '' : 'pixel@ = mix(pixel@, min(pixel@, canvasSize - pixel@), mirror);',
    // LEDs and pictures count rows from the top, shaders from the bottom.
    'vec2 at@ = vec2(pixel@.x, canvasSize.y - pixel@.y) * canvasTexel;',
    ...(radial ? RADIAL_FOLD : []),
    `${at} = at@;`,
    run,
    `vec3 color@ = ${result}.rgb * ${result}.a;`,
    ...layers.flatMap(layerSteps),
    ...(plain ? [] : HUE_AND_SATURATION),
  ];
  return ledMain(variant, readLeds(leds), [
    `vec2 place@ = placeOf(places[lane + @]) + 0.5 + floor(
      (floor(gl_FragCoord.xy) * vec2(${LEDS_PER_FRAGMENT}, 1) + vec2(lane + @, firstRow) + 0.5) * pictureScale);`,
    ...(leds === 'any' ? averaged(sample) : ['vec2 pixel@ = place@;', ...sample]),
    ...finishSteps(leds),
    'words[lane + @] = toBeMixed > 0.0 ? keep(color@) : finished@;',
  ]);
}

/** The taps form a lattice. Its odd stride visits each row once, and lies near the golden section to spread evenly. */
function averaged(sample: string[]): string[] {
  return [
    'vec3 sum@ = vec3(0.0);',
    'float tap = 0.0, share = 1.0 / taps, stride = floor(taps * 0.191) * 2.0 + 1.0;',
    'do {',
    'vec2 pixel@ = place@ + floor(fract((vec2(tap, tap * stride) + 0.5) * share) * halves(areas[lane + @]));',
    ...sample,
    'sum@ += color@;',
    '} while (++tap < taps);',
    'vec3 color@ = sum@ * share;',
  ];
}

function ledMain(variant: Variant, reads: string, steps: string[]): string {
  const body = inLanes(lanesOf(variant), steps);
  // The loop's bound depends on a uniform so that the driver cannot unroll it.
  const loop = `int lane = 0;\ndo {\n${body}\n} while (++lane < (passSize.x < 0.0 ? 0 : ${LEDS_PER_FRAGMENT}));`;
  return `${LED_PRELUDE}
void main() {
  begin();
  ${reads}
  uvec4 words = uvec4(0);
  ${variant === 'quick' ? loop : `const int lane = 0;\n${body}`}
  target = words;
  ${END}
}`;
}

export const MIX_IMAGES = Array.from({ length: MAX_IN_FLIGHT }, (_, index) => `look${index}`);

/** Mixes the looks of a crossfade by their weights, and finishes the LEDs. */
export function mixerFor(leds: LedKind): Mixer {
  const main = ledMain('wide', readLeds(leds), [
    ...MIX_IMAGES.map((name) => `uvec4 ${name}Kept = texelFetch(${name}, ivec2(gl_FragCoord.xy), 0);`),
    `vec3 color@ = ${MIX_IMAGES.map((name, index) => `restore(${name}Kept[@]) * weights[${index}]`).join(' + ')};`,
    ...finishSteps(leds),
    'words[@] = finished@;',
  ]);
  return {
    ...programSource(withPrelude(`uniform usampler2D ${MIX_IMAGES.join(', ')};\n${main}`)),
    values: [],
    images: MIX_IMAGES.map((uniform) => ({ uniform, stage: 0, name: uniform })),
    mixes: true,
  };
}
