import { CHANNELS_PER_UNIVERSE } from '../workload.ts';

const ART_DMX = 0x5000;
const HEADER_BYTES = 18;
const SEQUENCE_STEPS = 255;

/** One arrival of universe 0, which stands for its frame. */
export interface Frame {
  time: number;
  changed: boolean;
  dark: boolean;
}

/** Counts the Art-Net packets of a stream that should hold every universe from 0 in every frame. */
export class Tally {
  readonly frames: Frame[] = [];
  /** The latest red, green and blue of every LED. */
  readonly picture: Buffer;
  packets = 0;
  #skipped = 0;
  readonly #sequences: Uint8Array;
  /** By universe: packets received, and those that their sequence numbers skipped. */
  readonly #accounted: Uint32Array;

  constructor(
    universes: number,
    private readonly keepsPicture: boolean,
  ) {
    this.picture = Buffer.alloc((keepsPicture ? universes : 1) * CHANNELS_PER_UNIVERSE);
    this.#sequences = new Uint8Array(universes);
    this.#accounted = new Uint32Array(universes);
  }

  add(source: { bytes: Buffer; arrival(start: number): number }, start: number, end: number): void {
    const { bytes } = source;
    if (end - start < HEADER_BYTES || bytes.readUInt16LE(start + 8) !== ART_DMX) return;
    const universe = bytes.readUInt16LE(start + 14);
    const sequence = bytes[start + 12]!;
    const last = this.#sequences[universe];
    if (last === undefined) throw new Error(`Universe ${universe} arrived, and nothing is patched there.`);
    const skipped = last === 0 ? 0 : (sequence - last - 1 + SEQUENCE_STEPS) % SEQUENCE_STEPS;
    this.#sequences[universe] = sequence;
    this.#accounted[universe]! += skipped + 1;
    this.#skipped += skipped;
    this.packets++;
    if (universe > 0 && !this.keepsPicture) return;

    const levels = bytes.subarray(
      start + HEADER_BYTES,
      Math.min(end, start + HEADER_BYTES + CHANNELS_PER_UNIVERSE),
    );
    if (universe === 0) {
      const changed = !levels.equals(this.picture.subarray(0, levels.length));
      this.frames.push({ time: source.arrival(start), changed, dark: !levels.some((level) => level > 0) });
    }
    this.picture.set(levels, universe * CHANNELS_PER_UNIVERSE);
  }

  /** Gaps in the sequences, and universes that fell behind by more than the frame that counting cuts through. */
  lost(): number {
    const frames = this.#accounted.reduce((most, count) => Math.max(most, count), 0);
    return this.#accounted.reduce((sum, count) => sum + Math.max(0, frames - 1 - count), this.#skipped);
  }
}
