import type { ParameterType, Shader } from '../formats/isf/shader.ts';
import { INPUT_IMAGE } from './input-reads.ts';
import { parameterOffset, STAGE_VALUE } from './stage-values.ts';
import type { Translation } from './translate.ts';

const GLSL_TYPES: Record<ParameterType, [type: string, width: number]> = {
  float: ['float', 1],
  long: ['int', 1],
  bool: ['bool', 1],
  event: ['bool', 1],
  point2D: ['vec2', 2],
  color: ['vec4', 4],
};

const TEXTURE_READS = `
vec4 $read(vec2 at) { return texture($u${INPUT_IMAGE}, at); }
vec4 $readHere() { return $read($at); }`;

const FUSED_READS = `
vec4 $read(vec2 at) { $readAt = at; return $input; }
vec4 $readHere() { return $input; }`;

const IMAGE_FUNCTIONS = Object.entries({
  IMG_SIZE: 'vec2 $uIMG_SIZE(sampler2D image) { return vec2(textureSize(image, 0)); }',
  IMG_NORM_PIXEL: 'vec4 $uIMG_NORM_PIXEL(sampler2D image, vec2 at) { return texture(image, at); }',
  IMG_PIXEL:
    'vec4 $uIMG_PIXEL(sampler2D image, vec2 at) { return texture(image, at / vec2(textureSize(image, 0))); }',
  IMG_THIS_PIXEL: 'vec4 $uIMG_THIS_PIXEL(sampler2D image) { return texture(image, $at); }',
  IMG_THIS_NORM_PIXEL: 'vec4 $uIMG_THIS_NORM_PIXEL(sampler2D image) { return texture(image, $at); }',
});

/** One pass as its author wrote it, with ISF's names around it. The steps take `$at` and set `$result`. */
export function passGlsl(shader: Shader, code: Translation, pass: number, inputIsTexture: boolean) {
  const variables = [...providedVariables(shader, pass)].filter(
    ([name]) => code.uses.has(name) && !code.defines.has(name),
  );
  const hasOwnPalette = code.defines.has('palette') || variables.some(([name]) => name === 'palette');
  const declarations = `
vec4 $color, $pixel, $input;
vec2 $uisf_FragNormCoord, $readAt;
bool $gone;
int $laps;
${variables.map(([name, { type }]) => `${type} $u${name};`).join('\n')}
${hasOwnPalette ? '' : 'vec3 $upalette(float t) { return paletteAt(t); }'}
${IMAGE_FUNCTIONS.map(([name, text]) => (code.uses.has(name) ? text : '')).join('')}
${inputIsTexture ? TEXTURE_READS : FUSED_READS}
vec2 $inputSize() { return canvasSize; }
vec4 $readPixel(vec2 pixel) { return $read(pixel / canvasSize); }
${code.declarations}`;
  const start = `
$uisf_FragNormCoord = $at;
$pixel = vec4($at * passSize, 0.5, 1.0);
$color = vec4(0.0);
$gone = false;
$laps = 0;
${variables.map(([name, { type, value }]) => `$u${name} = ${type}(${value});`).join('\n')}
${code.initialisers}`;
  return {
    declarations,
    steps: [start, '{', ...code.statements, '}', '$result = $gone ? vec4(0.0) : $color;'],
  };
}

/** Plain globals, not uniforms or macros: the shader may shadow them, and constants fold away. */
function providedVariables(shader: Shader, pass: number): Map<string, { type: string; value: string }> {
  const variables = new Map([
    ['TIME', { type: 'float', value: stageValue(STAGE_VALUE.time) }],
    ['TIMEDELTA', { type: 'float', value: stageValue(STAGE_VALUE.timeDelta) }],
    ['FRAMEINDEX', { type: 'int', value: stageValue(STAGE_VALUE.frameIndex) }],
    ['BEAT', { type: 'float', value: stageValue(STAGE_VALUE.beat) }],
    ['DATE', { type: 'vec4', value: stageValue(STAGE_VALUE.date, 4) }],
    ['PASSINDEX', { type: 'int', value: String(pass) }],
    ['RENDERSIZE', { type: 'vec2', value: 'passSize' }],
  ]);
  shader.parameters.forEach(({ name, type }, index) => {
    const [glslType, width] = GLSL_TYPES[type];
    variables.set(name, { type: glslType, value: stageValue(parameterOffset(index), width) });
  });
  return variables;
}

export function stageValue(offset: number, width = 1): string {
  return `$$values[${offset >> 2}].${'xyzw'.slice(offset & 3, (offset & 3) + width)}`;
}
