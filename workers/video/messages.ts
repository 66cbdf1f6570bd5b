import type { VideoOutput } from '../../engine/video-outputs/schema.ts';
import type { Tap } from './tap.ts';

export interface EncoderData {
  output: VideoOutput;
  tap: Tap;
  /** Where recordings go. */
  folder: string;
  /** In shared memory: how many frames have been passed on. */
  taken: Float64Array;
}

export type FromEncoder =
  { type: 'jpeg'; bytes: Uint8Array } | { type: 'file'; path: string } | { type: 'problem'; message: string };
