import type { ParameterType, Shader } from '../formats/isf/shader.ts';
import { INPUT_IMAGE } from './input-reads.ts';
import { CHANCE_GLSL, VALUE_NOISE_GLSL } from './noise-glsl.ts';
import { parameterOffset, STAGE_VALUE } from './stage-values.ts';

type Variable = [type: string, value: string];

const GLSL_TYPES: Record<ParameterType, [type: string, width: number]> = {
  float: ['float', 1],
  long: ['int', 1],
  bool: ['bool', 1],
  event: ['bool', 1],
  point2D: ['vec2', 2],
  color: ['vec4', 4],
  text: ['float', 1],
};

export function stageValue(offset: number, width = 1): string {
  return `$$values[${offset >> 2}].${'xyzw'.slice(offset & 3, (offset & 3) + width)}`;
}

const TIME = stageValue(STAGE_VALUE.time);
const TIME_DELTA = stageValue(STAGE_VALUE.timeDelta);
const FRAME = stageValue(STAGE_VALUE.frameIndex);
const DATE = stageValue(STAGE_VALUE.date, 4);
const fourOf = (value: string) => Array<string>(4).fill(value).join();

const HOST_VARIABLES: Record<string, Variable> = {
  isf_FragNormCoord: ['vec2', '$at'],
  TIME: ['float', TIME],
  TIMEDELTA: ['float', TIME_DELTA],
  FRAMEINDEX: ['int', FRAME],
  DATE: ['vec4', DATE],
  RENDERSIZE: ['vec2', 'passSize'],
  BEAT: ['float', stageValue(STAGE_VALUE.beat)],
  ledloom_picture: ['vec3', stageValue(STAGE_VALUE.picture, 3)],
  // Shadertoy, whose months count from 0.
  iResolution: ['vec3', 'vec3(passSize, 1.0)'],
  iTime: ['float', TIME],
  iGlobalTime: ['float', TIME],
  iTimeDelta: ['float', TIME_DELTA],
  iFrameRate: ['float', `1.0 / max(${TIME_DELTA}, 0.001)`],
  iFrame: ['int', FRAME],
  iMouse: ['vec4', 'vec4(0.0)'],
  iDate: ['vec4', `${DATE} - vec4(0.0, 1.0, 0.0, 0.0)`],
  iSampleRate: ['float', '44100.0'],
  iChannelTime: ['float[4]', fourOf(TIME)],
  iChannelResolution: ['vec3[4]', fourOf('vec3(256.0, 256.0, 1.0)')],
  // GLSL Sandbox, and the spelling of other editors.
  time: ['float', TIME],
  u_time: ['float', TIME],
  resolution: ['vec2', 'passSize'],
  u_resolution: ['vec2', 'passSize'],
  mouse: ['vec2', 'vec4(0.5, 0.5, 0.0, 0.0)'],
  surfaceSize: ['vec2', 'passSize / passSize.y'],
  surfacePosition: ['vec2', '($at - 0.5) * passSize / passSize.y'],
  // gl-transitions
  ratio: ['float', 'passSize.x / passSize.y'],
};

/** The variables that a pass may use without setting them. */
export function providedVariables(shader: Shader, pass: number): Map<string, Variable> {
  const variables = new Map(Object.entries(HOST_VARIABLES)).set('PASSINDEX', ['int', String(pass)]);
  for (const image of [...shader.images, ...shader.passes.flatMap(({ target }) => target ?? [])]) {
    const size = image === INPUT_IMAGE ? 'canvasSize' : `textureSize($u${image}, 0)`;
    variables.set(`_${image}_imgRect`, ['vec4', '0.0, 0.0, 1.0, 1.0']);
    variables.set(`_${image}_imgSize`, ['vec2', size]);
    variables.set(`_${image}_flip`, ['bool', 'false']);
    variables.delete(image);
  }
  shader.parameters.forEach(({ name, type }, index) => {
    const [glslType, width] = GLSL_TYPES[type];
    variables.set(name, [glslType, stageValue(parameterOffset(index), width)]);
  });
  return variables;
}

export const WHOLE_POWER = 'ledloom_pow';
const wholePower = (type: string) =>
  `${type} $u${WHOLE_POWER}(${type} x, ${type} n) { return mix(${type}(1), sign(x), mod(n, 2.0)) * pow(abs(x), n); }`;

/** The functions that a shader may call without defining them. */
export const PROVIDED_FUNCTIONS = new Map(
  Object.entries({
    palette: 'vec3 $upalette(float t) { return paletteAt(t); }',
    chance: CHANCE_GLSL,
    valueNoise: VALUE_NOISE_GLSL,
    IMG_SIZE: 'vec2 $uIMG_SIZE(sampler2D image) { return vec2(textureSize(image, 0)); }',
    IMG_NORM_PIXEL: 'vec4 $uIMG_NORM_PIXEL(sampler2D image, vec2 at) { return texture(image, at); }',
    IMG_PIXEL:
      'vec4 $uIMG_PIXEL(sampler2D image, vec2 at) { return texture(image, at / vec2(textureSize(image, 0))); }',
    IMG_THIS_PIXEL: 'vec4 $uIMG_THIS_PIXEL(sampler2D image) { return texture(image, $at); }',
    IMG_THIS_NORM_PIXEL: 'vec4 $uIMG_THIS_NORM_PIXEL(sampler2D image) { return texture(image, $at); }',
    [WHOLE_POWER]: ['float', 'vec2', 'vec3', 'vec4'].map(wholePower).join('\n'),
    // A cube map is one picture, with the faces +x, -x, +y, -y, +z and -z from the top down.
    textureCube: `vec4 $utextureCube(sampler2D faces, vec3 to) {
      vec3 size = abs(to), side = step(0.0, to) * 2.0 - 1.0;
      vec3 place = size.x >= max(size.y, size.z) ? vec3(vec2(-side.x * to.z, -to.y) / size.x, 0.5 - 0.5 * side.x)
        : size.y >= size.z ? vec3(vec2(to.x, side.y * to.z) / size.y, 2.5 - 0.5 * side.y)
        : vec3(vec2(side.z * to.x, -to.y) / size.z, 4.5 - 0.5 * side.z);
      float edge = 0.5 / float(textureSize(faces, 0).x);
      vec2 at = clamp(0.5 + 0.5 * place.xy, edge, 1.0 - edge);
      return texture(faces, vec2(at.x, 1.0 - (place.z + at.y) / 6.0));
    }
    vec4 $utextureCube(sampler2D faces, vec3 to, float bias) { return $utextureCube(faces, to); }`,
    // The stage has already done what these would.
    isf_vertShaderInit: 'void $uisf_vertShaderInit() {}',
    vv_vertShaderInit: 'void $uvv_vertShaderInit() {}',
  }),
);
