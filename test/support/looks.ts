import { CUT } from '../../engine/fades/curves.ts';
import { parseShader } from '../../engine/formats/isf/header.ts';

export { builtIns } from '../../gallery/built-ins.ts';

export const NEUTRAL = { hue: 0, saturation: 1, mirrorX: false, mirrorY: false, radialSymmetry: 1 };

export const isf = (glsl, header = {}) => `/*${JSON.stringify(header)}*/\n${glsl}`;
export const sourceShader = (glsl, header = {}) => parseShader(isf(glsl, header));
export const effectShader = (glsl, { INPUTS = [], ...header } = {}) =>
  parseShader(isf(glsl, { ...header, INPUTS: [{ NAME: 'inputImage', TYPE: 'image' }, ...INPUTS] }));
export const flatShader = (color) => sourceShader(`void main() { gl_FragColor = vec4(${color}); }`);

/** A look's plan. A stage is a shader, or `{ shader, values, mix }`. */
export function lookOf(
  source,
  effects = [],
  { colors = ['#f00', '#fc0', '#0cf', '#208'], ...composition } = {},
) {
  const stage = (given) => ({ values: {}, ...(given.shader ? given : { shader: given }) });
  return {
    source: source && stage(source),
    effects: effects.map((effect, index) => ({ id: `e${index}`, mix: 1, ...stage(effect) })),
    layers: [],
    composition: { ...NEUTRAL, ...composition },
    palette: { colors, fade: CUT },
  };
}

export function planOfTakes(takes, changes = {}) {
  return {
    canvas: { width: 8, height: 4 },
    takes: takes.map((take) => ({ fade: CUT, ...take })),
    dimmer: 1,
    blackout: false,
    speed: 1,
    tempo: { bpm: 120, beat: 0, time: 0 },
    ...changes,
  };
}

export function rgbAt({ width, pixels }, x, y) {
  return [...pixels.slice((y * width + x) * 4, (y * width + x) * 4 + 3)];
}
