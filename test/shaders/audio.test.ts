import { expect, it } from 'vitest';
import { Analyser } from '../../engine/audio/analyser.ts';
import { DEFAULT_AUDIO_SETTINGS } from '../../engine/audio/schema.ts';
import { tone } from '../support/drums.ts';
import { builtIns, lookOf } from '../support/looks.ts';
import { distance, film, WALL } from './drawing.ts';

const listening = Object.entries(builtIns('sources')).filter(([, { categories }]) =>
  categories.includes('Audio'),
);

it.each(listening)('%s looks different in silence, under a low note and under a high one', (_, shader) => {
  const [silent, low, high] = [0, 70, 6000].map((hz) => {
    const analyser = new Analyser(48_000, DEFAULT_AUDIO_SETTINGS);
    analyser.hear(tone(hz, 0.3, 0.5));
    return film(lookOf(shader), WALL, [1], { audio: analyser.frame })[0].pixels;
  });
  expect(Math.min(distance(silent, low), distance(silent, high), distance(low, high))).toBeGreaterThan(80);
});
