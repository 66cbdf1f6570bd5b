import { RAMP_FULL_SCALE, RAMP_SAMPLES } from '../palettes/ramp.ts';
import { DRAW_VALUE, DRAW_VALUE_COUNT } from './draw-values.ts';
import { quickFunctionsFor, SOFTWARE_MACRO } from './quick-glsl.ts';

const VECTOR_WIDTHS: Record<string, number> = {
  passSize: 2,
  canvasSize: 2,
  canvasTexel: 2,
  pictureScale: 2,
  mirror: 2,
  weights: 4,
  curve: 4,
};

const DRAW_GLOBALS = Object.entries(DRAW_VALUE).map(([name, offset]) => {
  const width = VECTOR_WIDTHS[name] ?? 1;
  const value = `drawValues[${offset >> 2}].${'xyzw'.slice(offset & 3, (offset & 3) + width)}`;
  return { name, type: width > 1 ? `vec${width}` : 'float', value, pattern: RegExp(`\\b${name}\\b`) };
});

/** Never discards. But llvmpipe compiles a program twice, for whole and for partial tiles, unless it might. */
export const END = 'if (passSize.x < 0.0) discard;';

const HELPERS = `
vec3 paletteAt(float t) {
  float along = t * (${RAMP_SAMPLES - 1}.0 / ${RAMP_SAMPLES}.0) + 0.5 / ${RAMP_SAMPLES}.0;
  return textureLod(paletteRamp, vec2(along, 0.5), 0.0).rgb * (1023.0 / ${RAMP_FULL_SCALE}.0);
}

// What a texture between two passes would do, where NaN becomes 0. Only a GPU's clamp may let it through.
#ifdef ${SOFTWARE_MACRO}
vec4 legalColor(vec4 color) { return clamp(color, 0.0, 1.0); }
#else
vec4 legalColor(vec4 color) { return mix(vec4(0.0), min(color, 1.0), greaterThan(color, vec4(0.0))); }
#endif
vec2 insideCanvas(vec2 at) { return clamp(at, 0.5 * canvasTexel, 1.0 - 0.5 * canvasTexel); }

// Alpha is straight, so each colour counts by its opacity.
vec4 blend(vec4 dry, vec4 wet, float amount) {
  float alpha = mix(dry.a, wet.a, amount);
  return vec4(mix(dry.rgb, wet.rgb, alpha > 0.0 ? amount * wet.a / alpha : amount), alpha);
}
`;

/** Puts before a shader what it needs of the shared names. Its `main` calls `begin` first. */
export function withPrelude(glsl: string): string {
  const body = `${HELPERS}\n${glsl}`;
  const globals = DRAW_GLOBALS.filter(({ pattern }) => pattern.test(body));
  return `
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
uniform vec4 drawValues[${DRAW_VALUE_COUNT / 4}];
uniform sampler2D paletteRamp;
${globals.map(({ name, type }) => `${type} ${name};`).join('\n')}

void begin() {
  ${globals.map(({ name, value }) => `${name} = ${value};`).join(' ')}
}
${quickFunctionsFor(glsl)}
${body}`;
}
