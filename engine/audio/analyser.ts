import { BeatTracker } from './beat-tracker.ts';
import { AUDIO, SPECTRUM_BANDS, SPECTRUM_HZ, WAVEFORM_SAMPLES } from './frame.ts';
import { Onsets } from './onsets.ts';
import type { AudioSettings } from './schema.ts';
import { edgesByPitch, Spectrum } from './spectrum.ts';

const STEP_SECONDS = 0.005;
/** Levels and onsets use a short window, to be quick. The spectrum uses a long one, to tell low notes apart. */
const WINDOW_SECONDS = { quick: 0.021, fine: 0.085 };
const STEPS_PER_SPECTRUM = 2;

/** `share` is the least part of the whole level that automatic gain turns up to full in that band. */
const BANDS = [
  { place: AUDIO.level, low: 20, high: 20_000, share: 1 },
  { place: AUDIO.bass, low: 20, high: 250, share: 0.25 },
  { place: AUDIO.mid, low: 250, high: 3000, share: 0.12 },
  { place: AUDIO.high, low: 3000, high: 20_000, share: 0.04 },
];
const EDGES = edgesByPitch(SPECTRUM_HZ.low, SPECTRUM_HZ.high, SPECTRUM_BANDS);
const SPECTRUM_DECIBELS = 36;

/** As RMS. Below the first lies an input's own hiss, and automatic gain turns nothing below the second up to full. */
const HISS = 0.0005;
const QUIETEST = 0.005;
const GAIN_RECOVERY_SECONDS = 8;
const FALL_SECONDS = 0.1;
/** Long enough for every frame rate in use to see an onset at full. */
const ONSET_HOLD_SECONDS = 0.025;
const ONSET_FALL_SECONDS = 0.05;

/** Turns mono samples into levels, spectrum, waveform, onsets and a beat. It reads no clock. */
export class Analyser {
  /** Laid out as `AUDIO` says. */
  readonly frame = new Float32Array(AUDIO.length);
  readonly beats: BeatTracker;
  private readonly quick: Spectrum;
  private readonly fine: Spectrum;
  private readonly onsets: Onsets;
  private readonly samples: Float32Array;
  private readonly stepSamples: number;
  private readonly stepSeconds: number;
  /** The loudest of late: of each band, then of the spectrum and the waveform. */
  private readonly peaks = new Float64Array(BANDS.length + 2);
  private readonly bands = new Float64Array(SPECTRUM_BANDS);
  private filled = 0;
  private steps = 0;
  private offset = 0;
  private sinceOnset = Infinity;

  constructor(
    readonly sampleRate: number,
    public settings: Pick<AudioSettings, 'gain' | 'bpmRange'>,
  ) {
    this.stepSamples = Math.round(sampleRate * STEP_SECONDS);
    this.stepSeconds = this.stepSamples / sampleRate;
    this.quick = new Spectrum(sampleRate, WINDOW_SECONDS.quick);
    this.fine = new Spectrum(sampleRate, WINDOW_SECONDS.fine);
    this.samples = new Float32Array(this.fine.size);
    this.onsets = new Onsets(this.stepSeconds);
    this.beats = new BeatTracker(this.stepSeconds);
  }

  hear(heard: ArrayLike<number>): void {
    const { samples, stepSamples } = this;
    const first = samples.length - stepSamples;
    const settling = 30 / this.sampleRate;
    for (let i = 0; i < heard.length; i++) {
      // A float file can hold anything, and one NaN would stay in every sum for good.
      const sample = Math.max(-4, Math.min(4, heard[i]! || 0));
      // Cheap inputs do not rest at 0.
      this.offset += (sample - this.offset) * settling;
      samples[first + this.filled++] = sample - this.offset;
      if (this.filled < stepSamples) continue;
      this.step();
      samples.copyWithin(0, stepSamples);
      this.filled = 0;
    }
  }

  private step(): void {
    const { frame, quick, onsets, stepSeconds } = this;
    const fall = Math.exp(-stepSeconds / FALL_SECONDS);
    quick.analyse(this.samples);
    let whole = 0;
    BANDS.forEach(({ place, low, high, share }, index) => {
      const amplitude = quick.between(low, high);
      const full = this.fullAt(index, amplitude, Math.max(whole, QUIETEST) * share, 1);
      if (index === 0) [whole, frame[AUDIO.input]] = [this.peaks[0]!, amplitude];
      const level = (amplitude - HISS * share) / (full - HISS * share);
      frame[place] = Math.min(1, Math.max(level, frame[place]! * fall));
    });

    onsets.step(quick, Math.max(whole, QUIETEST));
    this.sinceOnset = onsets.hit ? 0 : this.sinceOnset + stepSeconds;
    if (onsets.hit) frame[AUDIO.onsets] = (frame[AUDIO.onsets]! + 1) % 2 ** 24;
    frame[AUDIO.onset] = Math.min(1, Math.exp((ONSET_HOLD_SECONDS - this.sinceOnset) / ONSET_FALL_SECONDS));
    this.beats.step(onsets);
    if (++this.steps % STEPS_PER_SPECTRUM !== 0) return;
    this.writeSpectrum(fall ** STEPS_PER_SPECTRUM);
    this.writeWaveform();
  }

  private writeSpectrum(fall: number): void {
    const { frame, fine, bands } = this;
    fine.analyse(this.samples);
    let loudest = 0;
    for (let band = 0; band < SPECTRUM_BANDS; band++) {
      // Music has about as much in each band of equal musical width. A band narrower than a bin is read as a bin.
      const middle = (EDGES[band]! + EDGES[band + 1]!) / 2;
      const reach = Math.max(fine.binHz, EDGES[band + 1]! - EDGES[band]!) / 2;
      const tilt = (middle / 1000) ** 0.25;
      loudest = Math.max(loudest, (bands[band] = fine.between(middle - reach, middle + reach) * tilt));
    }
    const full = this.fullAt(BANDS.length, loudest, QUIETEST, STEPS_PER_SPECTRUM);
    for (let band = 0, at = AUDIO.spectrum; band < SPECTRUM_BANDS; band++, at++) {
      const level = 1 + (20 * Math.log10(bands[band]! / full)) / SPECTRUM_DECIBELS;
      frame[at] = Math.min(1, Math.max(level, frame[at]! * fall));
    }
  }

  private writeWaveform(): void {
    const { frame, samples } = this;
    const { size } = this.quick;
    // It starts where the wave rises through 0, so that a steady note stands still.
    let first = samples.length - size;
    for (let back = 0; back < size && !(samples[first - 1]! < 0 && samples[first]! >= 0); back++) first--;
    let loudest = 0;
    for (let i = 0; i < WAVEFORM_SAMPLES; i++) {
      const sample = samples[first + Math.floor((i * size) / WAVEFORM_SAMPLES)]!;
      loudest = Math.max(loudest, Math.abs((frame[AUDIO.waveform + i] = sample)));
    }
    const full =
      Math.SQRT2 * this.fullAt(BANDS.length + 1, loudest / Math.SQRT2, QUIETEST, STEPS_PER_SPECTRUM);
    for (let at = AUDIO.waveform; at < AUDIO.length; at++)
      frame[at] = Math.max(-1, Math.min(1, frame[at]! / full));
  }

  /** The RMS that reads as 1. Automatic gain drops at once for a loud sound, and comes back slowly. */
  private fullAt(index: number, amplitude: number, least: number, steps: number): number {
    const { gain } = this.settings;
    const recovery = Math.exp((-steps * this.stepSeconds) / GAIN_RECOVERY_SECONDS);
    const peak = (this.peaks[index] = Math.max(amplitude, least, this.peaks[index]! * recovery));
    return gain === 'auto' ? peak : Math.SQRT1_2 / 10 ** (gain / 20);
  }
}
