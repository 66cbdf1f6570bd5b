import { MAX_IN_FLIGHT } from '../fades/crossfade.ts';
import { RAMP_FULL_SCALE, RAMP_SAMPLES } from '../palettes/ramp.ts';
import { EXTRACT_WHITE, GAMMA_SCALE } from '../rig/led-table.ts';
import { DRAW_VALUE, DRAW_VALUE_COUNT } from './draw-values.ts';

const VECTOR_WIDTHS: Record<string, number> = {
  passSize: 2,
  canvasSize: 2,
  canvasTexel: 2,
  pictureScale: 2,
  mirror: 2,
  weights: 4,
};

const DRAW_GLOBALS = Object.entries(DRAW_VALUE).map(([name, offset]) => {
  const width = VECTOR_WIDTHS[name] ?? 1;
  const value = `drawValues[${offset >> 2}].${'xyzw'.slice(offset & 3, (offset & 3) + width)}`;
  return { name, type: width > 1 ? `vec${width}` : 'float', value };
});

/** What every program begins with, after its version line. */
export const PRELUDE = `
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
uniform vec4 drawValues[${DRAW_VALUE_COUNT / 4}];
uniform sampler2D paletteRamp;
uniform usampler2D leds;
out vec4 result;
${DRAW_GLOBALS.map(({ name, type }) => `${type} ${name};`).join('\n')}
void begin() {
  ${DRAW_GLOBALS.map(({ name, value }) => `${name} = ${value};`).join(' ')}
}

void end(vec4 color) {
  result = color;
  // Never true. llvmpipe compiles a program twice, for whole and for partial tiles, unless it may discard.
  if (passSize.x < 0.0) discard;
}

vec3 paletteAt(float t) {
  float along = t * (${RAMP_SAMPLES - 1}.0 / ${RAMP_SAMPLES}.0) + 0.5 / ${RAMP_SAMPLES}.0;
  return texture(paletteRamp, vec2(along, 0.5)).rgb * (1023.0 / ${RAMP_FULL_SCALE}.0);
}

// What a texture between two passes would do. The comparison is false for NaN, which so becomes 0.
vec4 legalColor(vec4 color) { return mix(vec4(0.0), min(color, 1.0), greaterThan(color, vec4(0.0))); }
vec2 insideCanvas(vec2 at) { return clamp(at, 0.5 * canvasTexel, 1.0 - 0.5 * canvasTexel); }
vec4 nothing(vec2 at) { return vec4(0.0, 0.0, 0.0, 1.0); }

// Alpha is straight, so each colour counts by its opacity.
vec4 blend(vec4 dry, vec4 wet, float amount) {
  float alpha = mix(dry.a, wet.a, amount);
  return vec4(mix(dry.rgb, wet.rgb, alpha > 0.0 ? amount * wet.a / alpha : amount), alpha);
}
`;

/** Draws `stage` over the whole target. */
export function canvasMain(stage: string): string {
  return `void main() { begin(); end(${stage}(gl_FragCoord.xy / passSize)); }`;
}

// A look on its way to a crossfade keeps 3, 3 and 2 more bits of red, green and blue in its fourth byte. Using
// the same kind of target as for LEDs means that the driver compiles each look once.
const FINISH = `
const vec3 FINE_STEPS = vec3(8.0, 8.0, 4.0);

// A picture has one neutral entry in place of an LED table.
uvec4 thisLed() { return texelFetch(leds, pictureScale.x > 0.0 ? ivec2(0) : ivec2(gl_FragCoord.xy), 0); }

vec4 finish(vec3 color, uvec4 led) {
  vec3 light = pow(color * dimmer, vec3(float(int(led.z)) * ${1 / GAMMA_SCALE}));
  float white = (led.w & ${EXTRACT_WHITE}u) != 0u ? min(light.r, min(light.g, light.b)) : 0.0;
  return vec4(light - white, pictureScale.x > 0.0 ? 1.0 : white);
}
`;

const RADIAL_FOLD = `
  vec2 offset = (at - 0.5) * canvasSize;
  float wedge = 6.28318530718 / radialSymmetry;
  float angle = abs(mod(atan(offset.x, offset.y + 1e-6) + 0.5 * wedge, wedge) - 0.5 * wedge);
  at = insideCanvas(0.5 + length(offset) * vec2(sin(angle), cos(angle)) * canvasTexel);
`;

/** Evaluates `stage` and the composition at each LED, or at each pixel of a picture. */
export function lookMain(stage: string, radial: boolean): string {
  return `${FINISH}
vec3 grade(vec3 color) {
  float high = max(color.r, max(color.g, color.b));
  float chroma = high - min(color.r, min(color.g, color.b));
  vec2 sector = high == color.r ? vec2(color.g - color.b, 0.0)
    : high == color.g ? vec2(color.b - color.r, 2.0) : vec2(color.r - color.g, 4.0);
  float hue = (sector.x / max(chroma, 1e-9) + sector.y) * (1.0 / 6.0) + hueTurns;
  vec3 away = abs(fract(hue + vec3(0.5, 1.0 / 6.0, 5.0 / 6.0)) - 0.5);
  vec3 turned = hueTurns == 0.0 ? color : high - chroma * clamp(away * 6.0 - 1.0, 0.0, 1.0);
  return clamp(turned * saturation + dot(turned, vec3(0.2126, 0.7152, 0.0722)) * (1.0 - saturation), 0.0, 1.0);
}

void main() {
  begin();
  uvec4 led = thisLed();
  vec2 pixel = vec2(ivec2(led.xy)) + floor((gl_FragCoord.xy + vec2(0.0, firstRow)) * pictureScale) + 0.5;
  pixel = mix(pixel, min(pixel, canvasSize - pixel), mirror);
  // LEDs and pictures count rows from the top, shaders from the bottom.
  vec2 at = vec2(pixel.x, canvasSize.y - pixel.y) * canvasTexel;
  ${radial ? RADIAL_FOLD : ''}
  vec4 layer = ${stage}(at);
  vec3 color = grade(layer.rgb * layer.a);
  vec3 fine = floor(color * 255.0 * FINE_STEPS + 0.5);
  vec3 coarse = floor(fine / FINE_STEPS);
  vec4 kept = vec4(coarse, dot(fine - coarse * FINE_STEPS, vec3(32.0, 4.0, 1.0))) * (1.0 / 255.0);
  end(toBeMixed > 0.0 ? kept : finish(color, led));
}`;
}

export const MIX_IMAGES = Array.from({ length: MAX_IN_FLIGHT }, (_, index) => `look${index}`);

/** Mixes the looks of a crossfade by their weights, and finishes the LEDs. */
export const MIX_FRAGMENT = `${PRELUDE}${FINISH}
uniform sampler2D ${MIX_IMAGES.join(', ')};

vec3 restore(sampler2D look) {
  vec4 kept = texelFetch(look, ivec2(gl_FragCoord.xy), 0);
  ivec3 fine = (ivec3(kept.a * 255.0 + 0.5) >> ivec3(5, 2, 0)) & ivec3(7, 7, 3);
  return kept.rgb + vec3(fine) / (255.0 * FINE_STEPS);
}

void main() {
  begin();
  end(finish(${MIX_IMAGES.map((name, index) => `restore(${name}) * weights[${index}]`).join(' + ')}, thisLed()));
}`;
