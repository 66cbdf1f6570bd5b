import {
  DITHER,
  EXTRACT_WHITE,
  FULL_GAIN,
  GAMMA_SCALE,
  HIGH_BYTES,
  LOW_BYTES,
  UNDIMMED,
} from '../rig/led-table.ts';
import { type LedKind, WHITE_BIT } from './led-kind.ts';

/** Reading the LED table, and packing results. A table that is not there is one neutral texel. */
export const LED_PRELUDE = `
uniform usampler2D ledPlaces, ledStyles, ledGains, ledAreas;
out uvec4 target;
// One component for each of the fragment's LEDs.
uvec4 places, styles, redGreenGains, blueWhiteGains, areas;

ivec2 cellOf(bool present) { return present ? ivec2(gl_FragCoord.xy) : ivec2(0); }
vec2 placeOf(uint word) { return vec2(ivec2(word & 65535u, word >> 16 & 32767u)); }
vec2 halves(uint word) { return vec2(ivec2(word & 65535u, word >> 16)); }
bool hasFlag(uint style, uint flags) { return (style >> 16 & flags) != 0u; }
uint packBytes(ivec4 bytes) { return uint(bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24); }

// A look on its way to a crossfade keeps 11, 11 and 10 bits, on scales that hold every 8-bit level exactly.
const vec3 KEPT_SCALE = vec3(2040.0, 2040.0, 1020.0);

uint keep(vec3 color) {
  ivec3 levels = ivec3(color * KEPT_SCALE + 0.5);
  return uint(levels.r | levels.g << 11 | levels.b << 22);
}

vec3 restore(uint kept) {
  return vec3(ivec3(uvec3(kept, kept >> 11, kept >> 22) & 2047u)) * (1.0 / KEPT_SCALE);
}
`;

const ANY_READS = `
  ivec2 gainsCell = cellOf(hasGains > 0.0) * ivec2(2, 1);
  uvec4 leftGains = texelFetch(ledGains, gainsCell, 0);
  uvec4 rightGains = texelFetch(ledGains, gainsCell + ivec2(hasGains > 0.0, 0), 0);
  redGreenGains = uvec4(leftGains.xz, rightGains.xz);
  blueWhiteGains = uvec4(leftGains.yw, rightGains.yw);
  areas = texelFetch(ledAreas, cellOf(taps > 1.0), 0);`;

/** Reads the fragment's part of the tables. The compiler drops a read that nothing uses. */
export function readLeds(leds: LedKind): string {
  return `
  places = texelFetch(ledPlaces, cellOf(pictureScale.x == 0.0), 0);
  styles = texelFetch(ledStyles, cellOf(pictureScale.x == 0.0), 0);${leds === 'any' ? ANY_READS : ''}`;
}

const SHARED_CURVE = [
  'vec3 root@ = sqrt(dimmed@);',
  'vec3 rgb@ = dimmed@ * ((curve.x + curve.y * root@) + dimmed@ * ((curve.z + curve.w * root@) + lastTerm * dimmed@));',
  `float extraction@ = places[lane + @] >= ${2 ** WHITE_BIT}u ? whiteShare : 0.0;`,
];

const OWN_CURVE = [
  'vec3 logs@ = log2(max(dimmed@, 1e-30));',
  `vec3 curved@ = exp2(logs@ * (halves(style@).x * ${1 / GAMMA_SCALE}));`,
  'vec3 rgb@ = mix(vec3(0.0), curved@, greaterThan(dimmed@, vec3(0.0)));',
  `float extraction@ = float(int(style@ >> 16 & ${EXTRACT_WHITE}u)) * ${1 / EXTRACT_WHITE};`,
];

/** Steps from `color@` to `finished@`. */
export function finishSteps(leds: LedKind): string[] {
  const light = [
    'uint style@ = styles[lane + @];',
    `vec3 dimmed@ = color@ * ${leds === 'any' ? `(hasFlag(style@, ${UNDIMMED}u) ? 1.0 : dimmer)` : 'dimmer'};`,
    ...(leds === 'alike' ? SHARED_CURVE : OWN_CURVE),
    'float white@ = min(rgb@.r, min(rgb@.g, rgb@.b)) * extraction@;',
    // A picture's fourth byte is its alpha.
    'vec4 light@ = vec4(rgb@ - white@, pictureScale.x > 0.0 ? 1.0 : white@);',
  ];
  if (leds !== 'any') return [...light, 'uint finished@ = packBytes(ivec4(light@ * 255.0 + 0.5));'];
  return [
    ...light,
    `float scale@ = hasFlag(style@, ${HIGH_BYTES | LOW_BYTES}u) ? ${65_535 / FULL_GAIN}.0 : 255.0 / ${FULL_GAIN}.0;`,
    'vec4 gains@ = vec4(halves(redGreenGains[lane + @]), halves(blueWhiteGains[lane + @])) * scale@;',
    // Neighbours dither out of step, or a dim wall would flicker as one.
    'float phase@ = fract(ditherPhase + dot(gl_FragCoord.xy, vec2(0.0195, 0.5698)) + float(lane + @) * 0.7549);',
    `float rounding@ = hasFlag(style@, ${DITHER}u) ? 0.01 + 0.98 * phase@ : 0.5;`,
    'ivec4 levels@ = ivec4(min(light@, 1.0) * gains@ + rounding@);',
    `uint finished@ = packBytes((hasFlag(style@, ${HIGH_BYTES}u) ? levels@ >> 8 : levels@) & 255);`,
  ];
}
