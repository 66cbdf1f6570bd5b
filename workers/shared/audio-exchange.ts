import { AUDIO } from '../../engine/audio/frame.ts';

const SLOTS = 4;
export const AUDIO_EXCHANGE_BYTES = 4 * (1 + SLOTS * AUDIO.length);

/**
 * The newest analysis of the sound, for any thread to read without waiting. The writer goes round four slots, so
 * the one being read is left alone for three more analyses.
 */
export class AudioExchange {
  private readonly newest: Int32Array;
  private readonly slots: Float32Array;

  constructor(memory: SharedArrayBuffer, byteOffset = 0) {
    this.newest = new Int32Array(memory, byteOffset, 1);
    this.slots = new Float32Array(memory, byteOffset + 4, SLOTS * AUDIO.length);
  }

  write(audio: Float32Array): void {
    const slot = (Atomics.load(this.newest, 0) + 1) % SLOTS;
    this.slots.set(audio, slot * AUDIO.length);
    Atomics.store(this.newest, 0, slot);
  }

  /** As much of it as `into` holds. */
  read(into: Float32Array = new Float32Array(AUDIO.length)): Float32Array {
    const first = Atomics.load(this.newest, 0) * AUDIO.length;
    for (let i = 0; i < into.length; i++) into[i] = this.slots[first + i]!;
    return into;
  }
}
