import { expect, test } from 'vitest';
import { Analyser } from '../../../engine/audio/analyser.ts';
import { AUDIO } from '../../../engine/audio/frame.ts';
import { DEFAULT_AUDIO_SETTINGS } from '../../../engine/audio/schema.ts';
import { inputOptions } from '../../../workers/audio/capture.ts';
import { drumLoop, PATTERNS, tone } from '../../support/drums.ts';

function heard(pieces, { rate = 48_000, gain = 'auto' } = {}) {
  const analyser = new Analyser(rate, { ...DEFAULT_AUDIO_SETTINGS, gain });
  for (const samples of pieces) analyser.hear(samples);
  const { frame } = analyser;
  return {
    ...Object.fromEntries(Object.entries(AUDIO).map(([name, place]) => [name, frame[place]])),
    spectrum: [...frame.subarray(AUDIO.spectrum, AUDIO.waveform)],
    waveform: [...frame.subarray(AUDIO.waveform)],
  };
}

test.each([
  [100, 'bass', 48_000],
  [1000, 'mid', 44_100],
  [6000, 'high', 96_000],
])(
  '%d Hz fills %s alone, and peaks at its place in the spectrum, at %d samples a second',
  (hz, band, rate) => {
    const now = heard([tone(hz, 0.05, 1, rate)], { rate });
    for (const name of ['level', 'bass', 'mid', 'high']) {
      if (name === band || name === 'level') expect(now[name], name).toBeGreaterThan(0.9);
      else expect(now[name], name).toBeLessThan(0.1);
    }
    // At 100 Hz, one bin of the transform is five bands wide.
    const place = (256 * Math.log(hz / 40)) / Math.log(400) - 0.5;
    expect(Math.abs(now.spectrum.indexOf(Math.max(...now.spectrum)) - place)).toBeLessThan(3);
    expect(Math.max(...now.waveform)).toBeGreaterThan(0.9);
    expect(now.onsets).toBe(1);
  },
);

test('automatic gain keeps a drop in level at first, and then makes up for it; a fixed gain does not', () => {
  const [loud, soft] = [tone(500, 0.8, 1, 8000), (seconds) => tone(500, 0.1, seconds, 8000)];
  expect(heard([loud, soft(0.5)], { rate: 8000 }).level).toBeLessThan(0.15);
  expect(heard([loud, soft(18)], { rate: 8000 }).level).toBeGreaterThan(0.95);
  expect(heard([soft(1)], { rate: 8000, gain: 6 }).level).toBeCloseTo(0.2, 2);
});

test("an input's hiss, its offset and samples that are no numbers read as silence", () => {
  const hiss = drumLoop({}, { bpm: 1, seconds: 3, rate: 48_000, noise: 0.001 }).map(
    (sample) => sample + 0.02,
  );
  const now = heard([hiss.with(100, NaN).with(200, Infinity)]);
  expect(Math.max(now.level, now.bass, now.mid, now.high, now.onset)).toBeLessThan(0.02);
});

test.each([1, 0.02])('each kick is one onset at a gain of %d, within 15 ms, and noise has none', (gain) => {
  const drums = drumLoop(PATTERNS['four on the floor'], { bpm: 120, seconds: 4.1, gain, rate: 48_000 });
  expect(heard([drums]).onsets).toBe(8);
  expect(heard([drums.subarray(0, 2.2 * 48_000)]).onset).toBeLessThan(0.05);
  expect(heard([drums.subarray(0, 2.215 * 48_000)]).onset).toBe(1);
  expect(heard([drumLoop({}, { bpm: 1, seconds: 4, rate: 48_000, noise: 1, gain })]).onsets).toBe(1);
});

test("a device's name cannot reach a file, a command or a camera", () => {
  const open = (device, platform) =>
    inputOptions({ source: 'device', device, file: '' }, '', platform).at(-1);
  expect(open('plughw:CARD=USB,DEV=0', 'linux')).toBe('plughw:CARD=USB,DEV=0');
  expect([open('', 'linux'), open('', 'darwin'), open('Line In', 'win32')]).toEqual([
    'default',
    'none:default',
    'audio=Line In',
  ]);
  for (const device of ['file:out.raw', "tee:default,'out'", 'plug:file', '-version'])
    expect(() => open(device, 'linux')).toThrow(/as `arecord -L` lists it/);
  expect(() => open('Mic:video=Camera', 'win32')).toThrow(/colon/);
});
