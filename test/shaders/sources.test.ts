import { describe, expect, it } from 'vitest';
import { builtIns, effectShader, lookOf, rgbAt } from '../support/looks.ts';
import { distance, draw, film, moments, PANEL, settingsOf, STRIP, WALL } from './drawing.ts';

const sources = builtIns('sources');
const moving = Object.entries(sources).filter(([name]) => !['solid', 'colour'].includes(name));

// The palette starts with black, as several built-in ones do.
const inReds = (stage) => lookOf(stage, [], { colors: ['#000', '#f00'] });
const channel = ({ pixels }, offset) => pixels.filter((_, index) => index % 4 === offset);
const reds = (stage, canvas, times, options) =>
  film(inReds(stage), canvas, times, options).map((picture) => channel(picture, 0));
const FOUR_SECONDS = moments(24, 0.17, 0.1);

const SHAPES = {
  'a panel': (stage) => reds(stage, PANEL, FOUR_SECONDS),
  'a strip': (stage) => reds(stage, STRIP, FOUR_SECONDS),
  'a wall': (stage) => reds(stage, WALL, FOUR_SECONDS),
  'a row across the default canvas': (stage) =>
    film(inReds(stage), { width: 512, height: 288 }, FOUR_SECONDS, { width: 80 }).map((picture) =>
      channel(picture, 0).subarray(22 * 80, 23 * 80),
    ),
};

describe.each(moving)('%s', (_, shader) => {
  it.each(Object.keys(SHAPES))('is always lit, varied and moving on %s', (shape) => {
    const frames = SHAPES[shape](shader);
    expect(Math.min(...frames.map((frame) => Math.max(...frame)))).toBeGreaterThan(30);
    expect(Math.max(...frames.map((frame) => Math.max(...frame)))).toBeGreaterThan(127);
    expect(new Set(frames.flatMap((frame) => [...frame])).size).toBeGreaterThan(30);
    expect(distance(frames[0], frames[7])).toBeGreaterThan(20);
  });

  it('draws with the palette alone, and differently in each preset', () => {
    const seen = settingsOf(shader).map(([name, stage]) => {
      const pictures = film(inReds(stage), WALL, [0.3, 2.1]);
      const peak = (offset) => Math.max(...pictures.flatMap((picture) => [...channel(picture, offset)]));
      expect(peak(0), name).toBeGreaterThan(100);
      expect(Math.max(peak(1), peak(2)), name).toBeLessThan(8);
      return pictures.map(({ pixels }) => pixels).join();
    });
    expect(new Set(seen).size).toBe(seen.length);
  });

  it('can keep to the tempo', () => {
    expect(shader.speedParameter ?? /\bBEAT\b/.exec(shader.source)).toBeTruthy();
  });

  it('moves as finely after 16,000 seconds as at the start', () => {
    // Steps far shorter than a frame, which a clock that had grown coarse would skip or jolt. At a faster tempo
    // BEAT would be large enough for playback to start the look afresh.
    const [early, late] = [0.01, 16_000.01].map((start) => {
      const frames = reds(shader, { width: 32, height: 16 }, moments(41, 0.005, start), { bpm: 60 });
      const steps = frames.slice(1).map((frame, index) => distance(frame, frames[index]));
      return { moves: steps.filter(Boolean).length, usual: steps.toSorted((a, b) => a - b)[20] };
    });
    expect(late.moves).toBeGreaterThan(early.moves * 0.9);
    expect(late.usual).toBeLessThanOrEqual(early.usual * 3 + 2);
  });
});

it.each(moving.filter(([, { description }]) => /\bclear\b/i.test(description)))(
  '%s is transparent where it is empty',
  (_, shader) => {
    const gaps = effectShader(
      'void main() { gl_FragColor = vec4(vec3(1. - IMG_THIS_PIXEL(inputImage).a), 1); }',
    );
    const [picture] = film(lookOf(shader, [gaps]), WALL, [1.3]);
    expect(Math.max(...channel(picture, 0))).toBe(255);
  },
);

it('colour shows its own colour', () => {
  const source = { shader: sources.colour, values: { color: [0.2, 0.4, 1, 1] } };
  expect(rgbAt(draw(lookOf(source)), 5, 9)).toEqual([51, 102, 255]);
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
