import { expect, it } from 'vitest';
import { flatShader, lookOf, rgbAt, sourceShader } from '../support/looks.ts';
import { draw } from './drawing.ts';

const levels = (color, offset = 0) =>
  draw(lookOf(flatShader(color)), { width: 64, height: 64 }).pixels.filter(
    (_, index) => index % 4 === offset,
  );
const share = (list, test) => list.filter(test).length / list.length;

it('chance() gives evenly spread numbers, unrelated to each other and to their neighbours', () => {
  const [red, green] = [0, 1].map((offset) =>
    levels('chance(gl_FragCoord.x, gl_FragCoord.y).rgb, 1', offset),
  );
  expect(share(red, (level) => level < 64)).toBeCloseTo(0.25, 1);
  expect(share(red, (level, i) => level < 128 && green[i] < 128)).toBeCloseTo(0.25, 1);
  for (const step of [1, 64]) {
    expect(share(red, (level, i) => level < 128 && red.at(i - step) < 128)).toBeCloseTo(0.25, 1);
  }
});

it('valueNoise() fills its range with no step, on both sides of 0', () => {
  const noise = levels('vec3(valueNoise((gl_FragCoord.xy - 32.) / 8.) + 0.5), 1');
  expect(Math.max(...noise) - Math.min(...noise)).toBeGreaterThan(200);
  // An eased rise of 255 over 8 pixels is at most 1.5 times as steep as a straight one.
  expect(share(noise, (level, i) => i % 64 > 0 && Math.abs(level - noise[i - 1]) > 48)).toBe(0);
});

it('a shader may use their names for its own things', () => {
  const own = sourceShader(`float valueNoise(vec3 p) { return p.z; }
    void main() { float chance = 0.2; gl_FragColor = vec4(chance, valueNoise(vec3(0.4)), 0, 1); }`);
  expect(rgbAt(draw(lookOf(own)), 0, 0)).toEqual([51, 102, 0]);
});
