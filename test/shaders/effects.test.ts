import { describe, expect, it } from 'vitest';
import { builtIns, flatShader, lookOf, rgbAt, sourceShader } from '../support/looks.ts';
import { distance, draw, film, moments, PANEL, settingsOf, STRIP, WALL } from './drawing.ts';

const { plasma } = builtIns('sources');
const effects = builtIns('effects');
const effect = (name, values) => ({ shader: effects[name], values });
const recolour = (color, name, values) =>
  rgbAt(draw(lookOf(flatShader(`${color}, 1`), [effect(name, values)])), 0, 0);

it.each(Object.entries(effects))(
  '%s changes the picture on every shape, and leaves some of it lit',
  (_, shader) => {
    const levels = (chain, canvas) =>
      film(lookOf(plasma, chain), canvas, [0.1, 0.7]).flatMap(({ pixels }) => [
        ...pixels.filter((_, i) => i % 4 < 3),
      ]);
    for (const canvas of [PANEL, STRIP, WALL]) {
      expect(distance(levels([shader], canvas), levels([], canvas))).toBeGreaterThan(10);
      for (const [name, stage] of settingsOf(shader)) {
        expect(Math.max(...levels([stage], canvas)), name).toBeGreaterThan(60);
      }
    }
  },
);

it.each([
  ['invert', {}, '1, 0.2, 0', [0, 204, 255]],
  ['invert', { mode: [1] }, '0.4, 0, 0', [255, 153, 153]],
  ['levels', { black: [0.2], white: [0.7] }, '0.1, 0.4, 0.8', [0, 102, 255]],
  ['levels', { black: [0], white: [1], gamma: [2] }, '0.04, 0.16, 0.64', [51, 102, 204]],
  ['posterise', {}, '0.1, 0.4, 0.6', [0, 85, 170]],
  ['threshold', { level: [0.3] }, '0.5, 0.2, 0', [255, 102, 0]],
  ['threshold', { level: [0.5] }, '0.5, 0.2, 0', [0, 0, 0]],
  ['luma-key', {}, '0.2, 0.2, 0.2', [0, 0, 0]],
  ['luma-key', {}, '0.8, 0.8, 0.8', [204, 204, 204]],
  ['tint', { gel: [0, 0.5, 1, 1] }, '0.8, 0, 0', [0, 102, 204]],
  ['colourise', {}, '1, 1, 1', [34, 0, 136]],
  ['colourise', {}, '0, 0, 0', [0, 0, 0]],
  ['colourise', { keepBlack: [0] }, '0, 0, 0', [255, 0, 0]],
])('%s with %j recolours %s', (name, values, color, expected) => {
  expect(recolour(color, name, values)).toEqual(expected);
});

/** Red counts pixels from the left and green from the bottom, in tens. */
const ruler = sourceShader('void main() { gl_FragColor = vec4(floor(gl_FragCoord.xy) * 10. / 255., 0, 1); }');

// The pixel looked at is 13 from the left and 10 from the bottom.
it.each([
  ['mirror', {}, 0, [2, 10]],
  ['mirror', { angle: [90] }, 0, [13, 5]],
  ['tile', { columns: [3], mirrored: [0] }, 0, [8, 10]],
  ['scroll', {}, 1, [9, 10]],
  ['zoom-rotate', { zoom: [1], rotation: [90] }, 0, [10, 2]],
  ['beat-pump', { zoom: [1] }, 0.5, [10, 9]],
  ['pixelate', { count: [4] }, 0, [12, 12]],
])('%s with %j fetches the right pixel at %d s', (name, values, moment, [x, y]) => {
  const [picture] = film(lookOf(ruler, [effect(name, values)]), PANEL, [moment]);
  expect(rgbAt(picture, 13, 5)).toEqual([x * 10, y * 10, 0]);
});

it('rgb-split moves red one way and blue the other', () => {
  const line = sourceShader('void main() { gl_FragColor = vec4(int(gl_FragCoord.x) == 8); }');
  const picture = draw(lookOf(line, [effect('rgb-split', { amount: [2 / 16] })]));
  expect([10, 8, 6].flatMap((x) => rgbAt(picture, x, 0))).toEqual([255, 0, 0, 0, 255, 0, 0, 0, 255]);
});

it.each(['bloom', 'feedback-zoom'])('%s carries light into what was transparent', (name) => {
  const spot = sourceShader('void main() { gl_FragColor = vec4(1, 0, 0, abs(gl_FragCoord.x - 100.) < 4.); }');
  const [picture] = film(lookOf(spot, [effects[name]]), STRIP, [1]);
  expect(rgbAt(picture, 106, 0)[0]).toBeGreaterThan(40);
  expect(rgbAt(picture, 60, 0)).toEqual([0, 0, 0]);
});

it('strobe flashes at most 3 times a second by default and in every preset, and warns', () => {
  for (const [name, stage] of settingsOf(effects.strobe)) {
    const frames = film(lookOf(flatShader('1'), [stage]), { width: 2, height: 2 }, moments(201, 0.02));
    const levels = frames.map((picture) => rgbAt(picture, 0, 0)[0]);
    const flashes = levels.filter((level, index) => level > levels[index - 1]).length;
    expect(flashes, name).toBeGreaterThan(2);
    expect(flashes / 4, name).toBeLessThanOrEqual(3);
  }
  expect(effects.strobe.description).toMatch(/photosensitive/);
});

it.each([
  ['1, 0, 0', 120, [0, 255, 0]],
  ['1, 0, 0', 180, [0, 255, 255]],
  ['0, 1, 0', -60, [255, 255, 0]],
  ['0.2, 0.4, 0.8', 120, [204, 51, 102]],
  ['0.2, 0.4, 0.8', 0, [51, 102, 204]],
  ['0.4, 0.4, 0.4', 90, [102, 102, 102]],
])('hue-rotate turns %s by %d degrees', (color, angle, expected) => {
  expect(recolour(color, 'hue-rotate', { angle: [angle] })).toEqual(expected);
});

it('saturation goes from grey of the same luma to stronger', () => {
  expect(recolour('1, 0, 0', 'saturation', { amount: [0] })).toEqual([54, 54, 54]);
  expect(recolour('0.6, 0.4, 0.4', 'saturation', { amount: [2] })).toEqual([193, 91, 91]);
});

it('vignette darkens the corners and leaves the centre', () => {
  const picture = draw(lookOf(flatShader('1'), [effect('vignette', { amount: [1], softness: [0.3] })]), WALL);
  expect([rgbAt(picture, 48, 12), rgbAt(picture, 0, 0), rgbAt(picture, 95, 23)].flat()).toEqual([
    255, 255, 255, 0, 0, 0, 0, 0, 0,
  ]);
});

it('kaleidoscope repeats one wedge, mirrored, on a canvas of any shape', () => {
  const ramp = sourceShader('void main() { gl_FragColor = vec4(isf_FragNormCoord, 0, 1); }');
  const picture = draw(lookOf(ramp, [effect('kaleidoscope', { segments: [4] })]), WALL);
  // 9.5 pixels right of the centre and 3.5 above it, then the same point in three other wedges.
  const expected = [(57.5 / 96) * 255, (15.5 / 24) * 255, 0];
  for (const [x, y] of [
    [57, 8],
    [38, 8],
    [57, 15],
    [44, 21],
  ]) {
    expect(distance(rgbAt(picture, x, y), expected)).toBeLessThan(1);
  }
});

it('blur spreads light as far up as across, and keeps its total', () => {
  const block = sourceShader(`void main() {
    gl_FragColor = vec4(vec3(all(lessThan(abs(gl_FragCoord.xy - RENDERSIZE / 2.), vec2(2)))), 1);
  }`);
  const picture = draw(lookOf(block, [effect('blur', { radius: [4 / 96] })]), WALL);
  const across = [0, 2, 4, 6].map((step) => rgbAt(picture, 48 + step, 12)[0]);
  const down = [0, 2, 4, 6].map((step) => rgbAt(picture, 48, 12 + step)[0]);
  // A Gaussian with a deviation of 2 pixels, cut off at 4.
  expect(distance(across, [121, 70, 16, 0])).toBeLessThanOrEqual(1);
  expect(distance(down, across)).toBeLessThanOrEqual(1);
  const total = picture.pixels.reduce((sum, level, index) => sum + (index % 4 === 0 ? level : 0), 0);
  expect(total / (16 * 255)).toBeCloseTo(1, 1);
});

describe('trails', () => {
  const flash = sourceShader('void main() { gl_FragColor = vec4(vec3(TIME < 0.001), 1); }');
  const levels = (seconds, fps, frames) => {
    const moments = Array.from({ length: frames + 1 }, (_, frame) => frame / fps);
    const look = lookOf(flash, [effect('trails', { seconds: [seconds] })]);
    return film(look, { width: 2, height: 2 }, moments).map((picture) => rgbAt(picture, 0, 0)[0]);
  };

  it.each([50, 100])('halve in a fifth of their length, at %d frames a second', (fps) => {
    expect(Math.abs(levels(1, fps, fps / 5).at(-1) - 127.5)).toBeLessThan(3);
  });

  it('reach black even when the longest', () => {
    const fade = levels(5, 60, 255);
    expect(fade[60]).toBeGreaterThan(100);
    expect(fade.at(-1)).toBe(0);
  });
});
