import { expect, it } from 'vitest';
import { parseShader } from '../../../../engine/formats/isf/header.ts';
import { compileSizeExpression } from '../../../../engine/formats/isf/size-expression.ts';
import { isf } from '../../../support/looks.ts';

it.each([
  [{ TYPE: 'float' }, { default: [0.5], min: [0], max: [1] }],
  [
    { TYPE: 'float', DEFAULT: 8 },
    { default: [8], min: [0], max: [8] },
  ],
  [
    { TYPE: 'float', DEFAULT: '9', MIN: -2, MAX: 2 },
    { default: [2], min: [-2], max: [2] },
  ],
  [{ TYPE: 'bool', DEFAULT: false }, { default: [0] }],
  [{ TYPE: 'bool' }, { default: [1] }],
  [
    { TYPE: 'long', VALUES: [3, 5], LABELS: ['a', 'b'], DEFAULT: 4 },
    {
      default: [3],
      options: [
        { value: 3, label: 'a' },
        { value: 5, label: 'b' },
      ],
    },
  ],
  [{ TYPE: 'color', DEFAULT: [1, 0.5, 0] }, { default: [1, 0.5, 0, 1] }],
])('reads the input %j', (input, expected) => {
  expect(parseShader(isf('', { INPUTS: [{ NAME: 'x', ...input }] })).parameters).toMatchObject([expected]);
});

it.each([
  ['float x;', 'no ISF header'],
  ['/*{ "INPUTS": [], : : }*/', 'not valid JSON'],
  [isf('', { INPUTS: [{ NAME: 'a b', TYPE: 'float' }] }), 'INPUTS.0.NAME'],
  [isf('', { SPEED_INPUT: 'rate' }), '"rate"'],
])('refuses %s', (source, cause) => {
  expect(() => parseShader(source)).toThrow(cause);
});

it('works out pass sizes without running them as code', () => {
  const size = (text) => compileSizeExpression(text)((name) => ({ WIDTH: 100, level: 3 })[name]);
  expect(['$WIDTH - 10 - 2 * -$level', 'max(floor($WIDTH/($level*2.0)), 1.0)', '.5'].map(size)).toEqual([
    96, 16, 0.5,
  ]);
  for (const text of ['process.exit(1)', '1 +', '(1', '1 2'])
    expect(() => size(text)).toThrow('not an arithmetic');
});

it('passes over an object where a word or a number belongs', () => {
  const odd = { toString: 1 };
  const read = (input) =>
    parseShader(isf('', { INPUTS: [{ NAME: 'x', TYPE: 'long', ...input }] })).parameters[0];
  expect(read({ LABEL: odd, DEFAULT: odd, VALUES: [4], LABELS: [{}] })).toMatchObject({
    label: 'x',
    options: [{ value: 4, label: '4' }],
  });
  expect(read({ VALUES: [odd] }).default).toEqual([0]);
  expect(() => read({ TYPE: odd })).toThrow(/INPUTS.0.TYPE/);
});
