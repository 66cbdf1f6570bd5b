import { expect, test } from 'vitest';
import { parseShader } from '../../engine/formats/isf/header.ts';
import { compileSizeExpression } from '../../engine/formats/isf/size-expression.ts';
import { translate } from '../../engine/graph/translate.ts';
import { INPUT_IMAGE, LEVEL } from '../support/desk.ts';
import { mutateJson, mutateText } from './mutate.ts';
import { Dice, Findings, SCALE, TIMEOUT } from './runs.ts';

const SIZE = 'max(1, floor($WIDTH / 4.0)) - -pow($level, 2) * (.5 + $HEIGHT)';
const HEADER = {
  DESCRIPTION: 'All that a header can hold',
  CATEGORIES: ['Test'],
  INPUTS: [
    INPUT_IMAGE,
    { ...LEVEL, LABEL: 'Level' },
    { NAME: 'shape', TYPE: 'long', VALUES: [10, 20], LABELS: ['Round', 'Square'], DEFAULT: 10 },
    { NAME: 'centre', TYPE: 'point2D', MIN: [0, 0], MAX: [1, 2], DEFAULT: [0.5, 0.5] },
    { NAME: 'tint', TYPE: 'color', DEFAULT: [1, 0, 0, 1] },
    { NAME: 'invert', TYPE: 'bool', DEFAULT: true },
    { NAME: 'sound', TYPE: 'audioFFT', MAX: 16 },
  ],
  PASSES: [{ TARGET: 'last', PERSISTENT: true, WIDTH: SIZE, HEIGHT: 4 }, {}],
  PERSISTENT_BUFFERS: { last: { FLOAT: true } },
  IMPORTED: { logo: { PATH: 'logo.png' } },
  SPEED_INPUT: 'level',
  PRESETS: { Soft: { level: 0.5, shape: 'Round', tint: '#ff8800', centre: [0, 1] } },
};
const withHeader = (header) => `/*${JSON.stringify(header)}*/\nvoid main() { gl_FragColor = tint; }`;

const VERTEX = 'varying vec2 at;\nvoid main() {\n isf_vertShaderInit();\n at = isf_FragNormCoord;\n}\n';
const DIALECTS = {
  ISF: `/*${JSON.stringify({ INPUTS: [INPUT_IMAGE] })}*/
varying vec2 at;
struct Ray { vec2 from; };
const int N = 2;
float weights[N], gain = TIME;
void main() {
  Ray ray = Ray(at);
  for (int i = 0; i < N; i++) gl_FragColor += IMG_NORM_PIXEL(inputImage, ray.from) * weights[i];
  gl_FragColor *= IMG_THIS_PIXEL(inputImage);
}\n`,
  Shadertoy: `#define MIX(a, b) (a##b * 0.5)
#define LAPS 2
#if defined(GL_ES) && LAPS > 1
float max(float a, float b, float c) { return max(a, b); }
#elif 0
#error no
#else
#undef LAPS
#endif
void mainImage(out vec4 color, in vec2 at) {
  color = texture(iChannel0, at) * MIX(i, Time);
}\n`,
  'GLSL Sandbox': `#version 300 es
precision highp float;
uniform float time;
uniform sampler2D backbuffer;
layout(location = 0) out vec4 color;
void main() {
  if (time > 1.0) return;
  do { color = texture2D(backbuffer, gl_FragCoord.xy); } while (false);
}\n`,
  'gl-transitions': `// Author: Nobody
uniform float edge; // = 0.5
uniform vec3 tint /* = vec3(1.0, 0.0, 0.0) */;
uniform ivec2 size; // = ivec2(4)
vec4 transition(vec2 at) {
  return mix(getFromColor(at), getToColor(at), step(edge, progress));
}\n`,
};

/** `read` must take the original, and some of its mutations. */
function fuzz(name, runs, original, mutate, read) {
  const [dice, findings] = [new Dice(name), new Findings()];
  read(original);
  const inputs = Array.from({ length: runs * SCALE }, () => mutate(original, dice));
  const accepted = inputs.filter((input) => findings.attempt(input, () => read(input)));
  expect(findings.all).toEqual([]);
  expect(accepted.length).toBeGreaterThan(0);
}

test('the values of a header', TIMEOUT, () => {
  fuzz('values', 600, HEADER, mutateJson, (header) => {
    const numbers = parseShader(withHeader(header)).parameters.flatMap((each) => each.default);
    expect(numbers.filter((number) => !Number.isFinite(number))).toEqual([]);
  });
});

test('the text of a header', TIMEOUT, () => fuzz('text', 300, withHeader(HEADER), mutateText, parseShader));

test('size expressions', TIMEOUT, () => {
  fuzz('size', 300, SIZE, mutateText, (text) => compileSizeExpression(text)(() => 8));
});

test.for(Object.entries(DIALECTS))('the code of %s', TIMEOUT, ([name, source]) => {
  fuzz(name, 60, source, mutateText, (text) => translate(parseShader(text)));
});

test('a vertex shader', TIMEOUT, () => {
  const source = '/*{}*/ varying vec2 at; void main() {}';
  fuzz('vertex', 30, VERTEX, mutateText, (text) => translate(parseShader(source, text)));
});

// These are read on the main thread, so their time must not go by the square of their length.
test.each([
  ['spaces in a transition', `uniform float ${' '.repeat(900_000)}?\nvec4 transition(vec2 at) {}`],
  ['a long default', `uniform vec2 at; // = vec2(${'1,'.repeat(400_000)})\nvec4 transition(vec2 at) {}`],
  ['samplers without end', `${'sampler2D '.repeat(90_000)}void main() {}`],
])('%s are read without hanging', (name, source) => {
  expect(new Findings().attempt(name, () => parseShader(source))).toBe(true);
});
