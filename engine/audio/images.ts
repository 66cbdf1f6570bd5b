import type { Input } from '../formats/isf/read-header.ts';
import type { AudioInput, SuppliedImage } from '../formats/isf/shader.ts';
import { AUDIO, columnOf, SPECTRUM_BANDS, WAVEFORM_SAMPLES } from './frame.ts';

const SILENCE = new Float32Array(AUDIO.length);
const MOST_COLUMNS = 2048;

/** Nothing for an input of another type. */
export function audioInputOf({ NAME: name, TYPE, MAX }: Input): AudioInput[] {
  if (TYPE !== 'audio' && TYPE !== 'audioFFT') return [];
  const wanted = Math.min(MOST_COLUMNS, Math.max(0, Math.round(MAX?.[0] ?? 0)));
  return TYPE === 'audio'
    ? [{ name, part: 'waveform', columns: wanted || WAVEFORM_SAMPLES }]
    : [{ name, part: 'spectrum', columns: wanted || SPECTRUM_BANDS }];
}

/**
 * An ISF `audio` or `audioFFT` input in silence. A shader holds these among its own pictures, so its programs are
 * compiled ahead with textures of the very size that they will read.
 */
export function silentImage(input: AudioInput): SuppliedImage {
  const image = {
    width: input.columns,
    height: 1,
    pixels: new Uint8Array(input.columns * 4).fill(255),
    version: 0,
  };
  drawAudio(input, SILENCE, image);
  return image;
}

/** Leaves the version alone if nothing has changed, so that silence is not uploaded again. */
export function drawAudio({ part, columns }: AudioInput, audio: Float32Array, image: SuppliedImage): void {
  const { pixels } = image;
  let changed = false;
  for (let column = 0, at = 0; column < columns; column++, at += 4) {
    const value = columnOf(audio, part, column, columns);
    const byte = Math.round(255 * (part === 'waveform' ? 0.5 + value / 2 : value));
    changed ||= pixels[at] !== byte;
    pixels[at] = pixels[at + 1] = pixels[at + 2] = byte;
  }
  if (changed) image.version++;
}
