export const SPECTRUM_BANDS = 256;
export const WAVEFORM_SAMPLES = 512;
/** The spectrum's bands divide this span evenly by pitch. */
export const SPECTRUM_HZ = { low: 40, high: 16_000 };

/** What is known of the sound at one moment, as one array. The waveform runs from −1 to 1, the rest from 0 to 1. */
export const AUDIO = {
  level: 0,
  bass: 1,
  mid: 2,
  high: 3,
  /** 1 at a hit, and gone a fifth of a second later. */
  onset: 4,
  /** Counts the hits. */
  onsets: 5,
  /** The input's own level before any gain, as the RMS of its samples. */
  input: 6,
  spectrum: 7,
  waveform: 7 + SPECTRUM_BANDS,
  length: 7 + SPECTRUM_BANDS + WAVEFORM_SAMPLES,
} as const;

/** The spectrum or waveform at one of `columns` even places: of several bands the highest, between two their mix. */
export function columnOf(
  audio: Float32Array,
  part: 'spectrum' | 'waveform',
  column: number,
  columns: number,
) {
  const count = part === 'spectrum' ? SPECTRUM_BANDS : WAVEFORM_SAMPLES;
  const first = AUDIO[part];
  const width = count / columns;
  if (part === 'spectrum' && width > 1) {
    let highest = 0;
    for (let band = Math.round(column * width); band < Math.round((column + 1) * width); band++)
      highest = Math.max(highest, audio[first + band]!);
    return highest;
  }
  const place = Math.max(0, Math.min(count - 1, (column + 0.5) * width - 0.5));
  const before = audio[first + Math.floor(place)]!;
  return before + (audio[first + Math.ceil(place)]! - before) * (place % 1);
}
