import type { AudioSettings, AudioStatus } from '../../engine/audio/schema.ts';

export interface AudioWorkerData {
  signals: SharedArrayBuffer;
  settings: AudioSettings;
  libraryFolder: string;
}

export type ToAudio =
  /** For the same source. Another source gets another worker. */
  | { type: 'settings'; settings: AudioSettings }
  | { type: 'samples'; sampleRate: number; samples: Int16Array }
  | { type: 'stop' };

export interface HeardBeat {
  bpm: number;
  /** When a beat fell, on the engine's clock. */
  time: number;
}

export type FromAudio = { type: 'status'; status: AudioStatus } | { type: 'beat'; beat: HeardBeat };
