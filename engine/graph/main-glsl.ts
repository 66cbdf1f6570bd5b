import { MAX_IN_FLIGHT } from '../fades/crossfade.ts';
import { EXTRACT_WHITE, GAMMA_SCALE } from '../rig/led-table.ts';
import { inLanes, LEDS_PER_FRAGMENT, type Variant } from './lanes.ts';
import { PRELUDE } from './prelude-glsl.ts';
import type { Entry } from './stage-glsl.ts';

/** Draws a stage over the whole target. */
export function canvasMain({ at, run, result }: Entry): string {
  const steps = [`${at} = gl_FragCoord.xy / passSize;`, run, `target = ${result};`];
  return `out vec4 target;\nvoid main() {\nbegin();\n${inLanes(1, steps)}\nend();\n}`;
}

const LED_PRELUDE = `
uniform usampler2D leds;
out uvec4 target;
uvec4 places, styles;

// A picture has one neutral entry in place of an LED table.
void readLeds() {
  ivec2 cell = pictureScale.x > 0.0 ? ivec2(0) : ivec2(gl_FragCoord.xy) * ivec2(2, 1);
  uvec4 first = texelFetch(leds, cell, 0);
  uvec4 second = texelFetch(leds, cell + ivec2(1, 0), 0);
  places = uvec4(first.xz, second.xz);
  styles = uvec4(first.yw, second.yw);
}

// A look on its way to a crossfade keeps 11, 11 and 10 bits, on scales that hold every 8-bit level exactly.
const vec3 KEPT_SCALE = vec3(2040.0, 2040.0, 1020.0);

uint keep(vec3 color) {
  ivec3 levels = ivec3(color * KEPT_SCALE + 0.5);
  return uint(levels.r | levels.g << 11 | levels.b << 22);
}

vec3 restore(uint kept) {
  return vec3(ivec3(uvec3(kept, kept >> 11, kept >> 22) & 2047u)) * (1.0 / KEPT_SCALE);
}

uint quantise(vec3 light, uint style) {
  float white = (style >> 16 & ${EXTRACT_WHITE}u) != 0u ? min(light.r, min(light.g, light.b)) : 0.0;
  ivec4 bytes = ivec4(vec4(light - white, pictureScale.x > 0.0 ? 1.0 : white) * 255.0 + 0.5);
  return uint(bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24);
}
`;

/** From `color@` to `finished@`: dimmer, gamma and white extraction, rounded once. */
const FINISH = [
  'uint style@ = styles[lane + @];',
  'vec3 light@ = log2(max(color@ * dimmer, 1e-30));',
  `light@ = exp2(light@ * (float(int(style@ & 65535u)) * ${1 / GAMMA_SCALE}));`,
  'uint finished@ = quantise(light@, style@);',
];

const RADIAL_FOLD = [
  'float wedge = 6.28318530718 / radialSymmetry;',
  'vec2 offset@ = (at@ - 0.5) * canvasSize;',
  'float angle@ = abs(mod(atan(offset@.x, offset@.y + 1e-6) + 0.5 * wedge, wedge) - 0.5 * wedge);',
  'at@ = insideCanvas(0.5 + length(offset@) * vec2(sin(angle@), cos(angle@)) * canvasTexel);',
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

/** Evaluates a stage and the composition at each LED, or at each pixel of a picture. */
export function lookMain({ at, run, result }: Entry, radial: boolean, variant: Variant): string {
  const composed = variant !== 'plain';
  return ledMain(variant, [
    `vec2 pixel@ = vec2(ivec2(places[lane + @] & 65535u, places[lane + @] >> 16)) + 0.5 + floor(
      (floor(gl_FragCoord.xy) * vec2(${LEDS_PER_FRAGMENT}, 1) + vec2(lane + @, firstRow) + 0.5) * pictureScale);`,
    composed ? 'pixel@ = mix(pixel@, min(pixel@, canvasSize - pixel@), mirror);' : '',
    // LEDs and pictures count rows from the top, shaders from the bottom.
    'vec2 at@ = vec2(pixel@.x, canvasSize.y - pixel@.y) * canvasTexel;',
    ...(radial ? RADIAL_FOLD : []),
    `${at} = at@;`,
    run,
    `vec3 color@ = ${result}.rgb * ${result}.a;`,
    ...(composed ? HUE_AND_SATURATION : []),
    ...FINISH,
    'words[lane + @] = toBeMixed > 0.0 ? keep(color@) : finished@;',
  ]);
}

function ledMain(variant: Variant, steps: string[]): string {
  const body = inLanes(lanesOf(variant), steps);
  // The loop's bound depends on a uniform so that the driver cannot unroll it.
  const loop = `int lane = 0;\ndo {\n${body}\n} while (++lane < (passSize.x < 0.0 ? 0 : ${LEDS_PER_FRAGMENT}));`;
  return `${LED_PRELUDE}
void main() {
  begin();
  readLeds();
  uvec4 words = uvec4(0);
  ${variant === 'quick' ? loop : `const int lane = 0;\n${body}`}
  target = words;
  end();
}`;
}

export const MIX_IMAGES = Array.from({ length: MAX_IN_FLIGHT }, (_, index) => `look${index}`);

/** Mixes the looks of a crossfade by their weights, and finishes the LEDs. */
export const MIX_FRAGMENT = `${PRELUDE}
uniform usampler2D ${MIX_IMAGES.join(', ')};
${ledMain('wide', [
  ...MIX_IMAGES.map((name) => `uvec4 ${name}Kept = texelFetch(${name}, ivec2(gl_FragCoord.xy), 0);`),
  `vec3 color@ = ${MIX_IMAGES.map((name, index) => `restore(${name}Kept[@]) * weights[${index}]`).join(' + ')};`,
  ...FINISH,
  'words[@] = finished@;',
])}`;
