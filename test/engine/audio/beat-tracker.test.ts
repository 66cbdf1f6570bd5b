import { expect, test } from 'vitest';
import { Analyser } from '../../../engine/audio/analyser.ts';
import { DEFAULT_AUDIO_SETTINGS } from '../../../engine/audio/schema.ts';
import { beatAt, timeOfBeat } from '../../../engine/tempo/beat-grid.ts';
import { align } from '../../../engine/tempo/controls.ts';
import { drumLoop, PATTERNS, randomNumbers } from '../../support/drums.ts';

const RATE = 24_000;
const START = 0.2;
const ROUGH = { swing: 0.3, noise: 0.05, jitter: 0.005 };

/** What the tracker holds after each quarter of a second. */
function track(pieces, bpmRange = DEFAULT_AUDIO_SETTINGS.bpmRange) {
  const analyser = new Analyser(RATE, { gain: 'auto', bpmRange });
  return pieces.flatMap((samples) =>
    Array.from({ length: (4 * samples.length) / RATE }, (_, i) => {
      analyser.hear(samples.subarray((i * RATE) / 4, ((i + 1) * RATE) / 4));
      analyser.beats.think(bpmRange);
      return { ...analyser.beats.beat, locked: analyser.beats.locked };
    }),
  );
}

const loop = (name, bpm, seconds, more = {}) =>
  drumLoop(PATTERNS[name], { bpm, seconds, rate: RATE, start: START, seed: Math.round(bpm * 31), ...more });

function secondsOff({ secondsSinceBeat }, bpm, seconds) {
  const beats = ((seconds - secondsSinceBeat - START) * bpm) / 60;
  return (Math.abs(beats - Math.round(beats)) * 60) / bpm;
}

test.each(Object.keys(PATTERNS))('%s is found within 1 bpm and 25 ms in 8 s, straight or rough', (name) => {
  [80, 101.5, 128, 163, 175].forEach((bpm, index) => {
    // Half-time at twice a tempo is the very same sound as a backbeat at that tempo, so only the range can tell.
    const range = name.includes('half-time') && bpm > 156 ? [100, 180] : undefined;
    const feel = (index + name.length) % 2 ? ROUGH : {};
    const beat = track([loop(name, bpm, 8, feel)], range).at(-1);
    expect(Math.abs(beat.bpm - bpm), `${bpm}: ${beat.bpm}`).toBeLessThan(1);
    expect(secondsOff(beat, bpm, 8), `${bpm}`).toBeLessThan(0.025);
  });
});

test('it holds tempo and beat through a break of swelling notes, and locks again after it', () => {
  const random = randomNumbers(5);
  const pads = new Float32Array(16 * RATE);
  for (let start = 0; start < 14; start += 0.3 + random()) {
    const hz = 150 + 700 * random();
    for (let i = 0; i < 2 * RATE; i++)
      pads[Math.round(start * RATE) + i] +=
        0.1 * Math.sin((2 * Math.PI * hz * i) / RATE) * Math.min(1, i / 300) * (1 - i / (2 * RATE));
  }
  const held = track([loop('breakbeat', 120, 10), pads, loop('four on the floor', 120, 8)]);
  expect(held.slice(32).filter(({ bpm }) => !(Math.abs(bpm - 120) < 0.5))).toEqual([]);
  expect(secondsOff(held[26 * 4 - 1], 120, 26)).toBeLessThan(0.04);
  expect([held[39].locked, held[26 * 4 - 1].locked, held.at(-1).locked]).toEqual([true, false, true]);
});

test('it follows a change of tempo within 8 s', () => {
  const held = track([loop('four on the floor', 124, 12), loop('rock', 141, 8)]);
  expect([Math.round(held[47].bpm), Math.round(held.at(-1).bpm)]).toEqual([124, 141]);
});

test('silence and noise have no tempo', () => {
  const noise = drumLoop({}, { bpm: 1, seconds: 12, rate: RATE, noise: 0.5 });
  expect(track([new Float32Array(6 * RATE), noise]).filter(({ bpm }) => bpm)).toEqual([]);
});

test.each([0.1, 0.24, 0.27, 0.45])(
  'aligning to a beat %d s ago never jumps or runs back, and arrives',
  (ago) => {
    const before = { bpm: 90, beat: 7, time: 0 };
    const { grid } = align({ grid: before, taps: [] }, 120, 10 - ago, 10);
    expect(beatAt(grid, 10)).toBe(22);
    for (let time = 10; time < 12; time += 0.05) {
      const step = beatAt(grid, time + 0.05) - beatAt(grid, time);
      expect(Math.abs(step - 0.1)).toBeLessThan(0.0251);
      expect(timeOfBeat(grid, beatAt(grid, time))).toBeCloseTo(time, 9);
    }
    expect(beatAt(grid, 12 - ago)).toBeCloseTo(ago < 0.25 ? 26 : 25, 9);
  },
);
