import type { ParameterType, Shader } from '../formats/isf/shader.ts';
import { INPUT_IMAGE } from './input-reads.ts';
import { parameterOffset, STAGE_VALUE } from './stage-values.ts';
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

const GLSL_TYPES: Record<ParameterType, [type: string, parts: string]> = {
  float: ['float', 'x'],
  long: ['int', 'x'],
  bool: ['bool', 'x'],
  event: ['bool', 'x'],
  point2D: ['vec2', 'xy'],
  color: ['vec4', 'xyzw'],
};

export function prefixOf(stage: number): string {
  return `L${stage}_`;
}

/** The images and buffers that a link samples, by their names in the shader. */
export function imagesOf({ shader, code, input, drawnInto }: Link): string[] {
  const named = [...shader.images, ...shader.passes.flatMap((pass) => pass.target ?? [])];
  const own = drawnInto ? [drawnInto] : named.filter((name) => code.uses.has(name) && name !== INPUT_IMAGE);
  return [...new Set(input === 'texture' ? [...own, INPUT_IMAGE] : own)];
}

/**
 * Defines `vec4 <prefix>raw(vec2)`, the pass as its author wrote it, and `vec4 <prefix>out(vec2)`, the stage
 * as the next one sees it. `upstream` names the function that gives a fused input.
 */
export function linkGlsl(link: Link, upstream: string): string {
  const parts = [
    `uniform vec4 $values[${parameterOffset(link.shader.parameters.length) / 4}];`,
    ...imagesOf(link).map((name) => `uniform sampler2D $u${name};`),
    link.drawnInto ? `vec4 $raw(vec2 at) { return texture($u${link.drawnInto}, at); }` : passGlsl(link),
    `vec4 $out(vec2 at) {${outputGlsl(link, upstream)}}`,
  ];
  return parts.join('\n').replaceAll('$', prefixOf(link.stage));
}

function outputGlsl({ input, code }: Link, upstream: string): string {
  const amount = valueAt(STAGE_VALUE.mix);
  if (input === 'none') return 'return legalColor($raw(at));';
  if (input === 'texture')
    return `return blend(texture($u${INPUT_IMAGE}, at), legalColor($raw(at)), ${amount});`;
  if (code.inputReads === 'here') {
    return `$input = ${upstream}(at); return blend($input, legalColor($raw(at)), ${amount});`;
  }
  // The first run only finds where the effect reads, and the compiler keeps just that part of it. The loop
  // holds one copy of everything upstream, and goes round twice only while the effect is partly mixed.
  return `
    $readAt = at;
    $input = vec4(0.0);
    $raw(at);
    vec2 place = ${amount} > 0.0 ? insideCanvas($readAt) : at;
    int taps = ${amount} > 0.0 && ${amount} < 1.0 ? 2 : 1;
    int tap = 0;
    vec4 dry;
    do {
      dry = ${upstream}(tap == 0 ? place : at);
      if (tap == 0) $input = dry;
    } while (++tap < taps);
    return blend(dry, legalColor($raw(at)), ${amount});`;
}

function passGlsl(link: Link): string {
  const { code } = link;
  const variables = [...providedVariables(link)].filter(
    ([name]) => code.uses.has(name) && !code.defines.has(name),
  );
  const hasOwnPalette = code.defines.has('palette') || variables.some(([name]) => name === 'palette');
  return `
    vec4 $color, $pixel, $input;
    vec2 $uisf_FragNormCoord, $readAt;
    bool $gone;
    int $laps;
    ${variables.map(([name, { type }]) => `${type} $u${name};`).join('\n')}
    ${hasOwnPalette ? '' : 'vec3 $upalette(float t) { return paletteAt(t); }'}
    ${[...IMAGE_FUNCTIONS].map(([name, text]) => (code.uses.has(name) ? text : '')).join('')}
    ${link.input === 'texture' ? TEXTURE_READS : FUSED_READS}
    vec4 $readPixel(vec2 pixel) { return $read(pixel / $inputSize()); }
    ${code.declarations}
    vec4 $raw(vec2 at) {
      $uisf_FragNormCoord = at;
      $pixel = vec4(at * passSize, 0.5, 1.0);
      $color = vec4(0.0);
      $gone = false;
      $laps = 0;
      ${variables.map(([name, { type, value }]) => `$u${name} = ${type}(${value});`).join('\n')}
      ${code.initialisers}
      $umain();
      return $gone ? vec4(0.0) : $color;
    }`;
}

const TEXTURE_READS = `
    vec2 $inputSize() { return canvasSize; }
    vec4 $read(vec2 at) { return texture($u${INPUT_IMAGE}, at); }
    vec4 $readHere() { return $read($uisf_FragNormCoord); }`;

const FUSED_READS = `
    vec2 $inputSize() { return canvasSize; }
    vec4 $read(vec2 at) { $readAt = at; return $input; }
    vec4 $readHere() { return $input; }`;

const IMAGE_FUNCTIONS = new Map(
  Object.entries({
    IMG_SIZE: 'vec2 $uIMG_SIZE(sampler2D image) { return vec2(textureSize(image, 0)); }',
    IMG_NORM_PIXEL: 'vec4 $uIMG_NORM_PIXEL(sampler2D image, vec2 at) { return texture(image, at); }',
    IMG_PIXEL:
      'vec4 $uIMG_PIXEL(sampler2D image, vec2 at) { return texture(image, at / vec2(textureSize(image, 0))); }',
    IMG_THIS_PIXEL: 'vec4 $uIMG_THIS_PIXEL(sampler2D image) { return texture(image, $uisf_FragNormCoord); }',
    IMG_THIS_NORM_PIXEL:
      'vec4 $uIMG_THIS_NORM_PIXEL(sampler2D image) { return texture(image, $uisf_FragNormCoord); }',
  }),
);

/** Plain globals, not uniforms or macros: the shader may shadow them, and constants fold away. */
function providedVariables({ shader, pass }: Link): Map<string, { type: string; value: string }> {
  const variables = new Map([
    ['TIME', { type: 'float', value: valueAt(STAGE_VALUE.time) }],
    ['TIMEDELTA', { type: 'float', value: valueAt(STAGE_VALUE.timeDelta) }],
    ['FRAMEINDEX', { type: 'int', value: valueAt(STAGE_VALUE.frameIndex) }],
    ['BEAT', { type: 'float', value: valueAt(STAGE_VALUE.beat) }],
    ['DATE', { type: 'vec4', value: `$values[${STAGE_VALUE.date / 4}].xyzw` }],
    ['PASSINDEX', { type: 'int', value: String(pass) }],
    ['RENDERSIZE', { type: 'vec2', value: 'passSize' }],
  ]);
  shader.parameters.forEach(({ name, type }, index) => {
    const [glslType, parts] = GLSL_TYPES[type];
    variables.set(name, { type: glslType, value: `$values[${parameterOffset(index) / 4}].${parts}` });
  });
  return variables;
}

function valueAt(offset: number): string {
  return `$values[${offset >> 2}].${'xyzw'[offset & 3]}`;
}
