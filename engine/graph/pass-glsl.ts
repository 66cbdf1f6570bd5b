import type { Shader } from '../formats/isf/shader.ts';
import { INPUT_IMAGE } from './input-reads.ts';
import { PROVIDED_FUNCTIONS, providedVariables } from './provided-names.ts';
import type { Code } from './translate.ts';

const TEXTURE_READS = `
vec4 $read(vec2 at) { return texture($u${INPUT_IMAGE}, at); }
vec4 $readHere() { return $read($at); }`;

const FUSED_READS = `
vec4 $read(vec2 at) { $readAt = at; return $input; }
vec4 $readHere() { return $input; }`;

/**
 * One pass as its author wrote it, with the host's names around it. The steps take `$at` and set `$result`.
 * Those names are plain globals, not uniforms or macros: the shader may shadow them, and constants fold away.
 */
export function passGlsl(shader: Shader, code: Code, pass: number, inputIsTexture: boolean) {
  const isWanted = (name: string) => code.uses.has(name) && !code.defines.has(`$u${name}`);
  const variables = [...providedVariables(shader, pass)]
    .filter(([name]) => isWanted(name))
    .map(([name, [type, value]]) => ({
      name: `$u${name}`,
      type: code.hosted.get(`$u${name}`) ?? type,
      value,
    }));
  const isVariable = (name: string) =>
    code.hosted.has(name) || variables.some((variable) => variable.name === name);
  const functions = [...PROVIDED_FUNCTIONS].filter(([name]) => isWanted(name) && !isVariable(`$u${name}`));
  const declarations = `
vec4 $color, $pixel, $input;
vec2 $readAt;
bool $gone;
int $laps;
${variables.map(({ name, type }) => (code.hosted.has(name) ? '' : `${type} ${name};`)).join('\n')}
${functions.map(([, text]) => text).join('\n')}
${inputIsTexture ? TEXTURE_READS : FUSED_READS}
vec2 $inputSize() { return canvasSize; }
vec4 $readPixel(vec2 pixel) { return $read(pixel / canvasSize); }
${code.declarations}`;
  const start = `
$pixel = vec4($at * passSize, 0.5, 1.0);
$color = vec4(0.0);
$gone = false;
$laps = 0;
${code.defaults}
${variables.map(({ name, type, value }) => `${name} = ${type}(${value});`).join('\n')}
${code.initialisers}`;
  const drawn = `$gone ? vec4(0.0) : ${shader.opaque ? 'vec4($color.rgb, 1.0)' : '$color'}`;
  const finish = `$result = ${shader.lapLimit ? `vec2($laps > ${shader.lapLimit}, 0).xyxx` : drawn};`;
  return { declarations, steps: [start, '{', ...code.statements, '}', finish] };
}
