import { describe, expect, it } from 'vitest';
import { Studio } from '../../workers/render/backstage/studio.ts';
import { createContext } from '../../workers/render/gl/context.ts';
import { builtIns, flatShader, lookOf, rgbAt, sourceShader } from '../support/looks.ts';

const sources = builtIns('sources');
const effects = builtIns('effects');
const PANEL = { width: 16, height: 16 };
const STRIP = { width: 144, height: 1 };
const WALL = { width: 96, height: 24 };

const studio = new Studio(createContext({ software: true }));
const film = (look, canvas, moments) =>
  studio.drawLook({ look, canvas, width: canvas.width, bpm: 120, moments });
const draw = (look, canvas = PANEL) => film(look, canvas, [0])[0];
const effect = (name, values) => ({ shader: effects[name], values });
const recolour = (color, name, values) =>
  rgbAt(draw(lookOf(flatShader(`${color}, 1`), [effect(name, values)])), 0, 0);
const distance = (a, b) => Math.max(...Array.from(a, (level, index) => Math.abs(level - b[index])));

it.each(Object.entries({ ...sources, ...effects }))(
  '%s describes itself and its parameters',
  (name, shader) => {
    expect(shader.kind).toBe(name in sources ? 'source' : 'effect');
    expect(shader.description).not.toBe('');
    expect(shader.categories).not.toEqual([]);
    for (const parameter of shader.parameters) expect(parameter.description, parameter.name).toBeTruthy();
  },
);

describe.each(Object.keys(sources).filter((name) => name !== 'solid'))('%s', (name) => {
  it.each([PANEL, STRIP, WALL])('is varied and moves at $width × $height, in the palette', (canvas) => {
    const [first, later] = film(lookOf(sources[name], [], { colors: ['#200', '#f00'] }), canvas, [0.1, 1.3]);
    const channel = (offset) => first.pixels.filter((_, index) => index % 4 === offset);
    expect(new Set(channel(0)).size).toBeGreaterThan(6);
    expect(Math.max(...channel(0))).toBeGreaterThan(100);
    expect(Math.max(...channel(1), ...channel(2))).toBeLessThan(8);
    expect(distance(first.pixels, later.pixels)).toBeGreaterThan(20);
  });
});

it('solid shows the palette at its position', () => {
  const at = (position) => {
    const source = { shader: sources.solid, values: { position: [position] } };
    return rgbAt(draw(lookOf(source, [], { colors: ['#ff8000', '#0040ff'] })), 5, 9);
  };
  expect(at(0)).toEqual([255, 128, 0]);
  expect(at(1)).toEqual([0, 64, 255]);
});

it('rings stay round on a wide wall', () => {
  const picture = draw(lookOf(sources.rings), WALL);
  for (let step = 0; step < 12; step++) {
    expect(distance(rgbAt(picture, 48 + step, 12), rgbAt(picture, 48, 12 + step))).toBeLessThanOrEqual(1);
  }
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
