import type { Block } from '../../engine/formats/packets/protocol.ts';
import { firstRunFrom } from '../../engine/rig/channels.ts';
import { ledsPerUnit, type Personality } from '../../engine/rig/personality.ts';
import type { Run } from '../../engine/rig/routes.ts';
import {
  darkenPiece,
  mixPiece,
  nextDitherPhase,
  type FrameLevels,
  type Piece,
} from '../../engine/rig/color-mix.ts';
import { copyPlainPixels, packOrder } from './plain-pixels.ts';

const COPY_WORDS = 5;

/** Fills an output's packets from the renderer's LEDs. Each frame writes every channel that has an owner. */
export class PixelCopies {
  /** For plain pixels: byte offset in the packets, first LED, LED count, channels per pixel, and their order. */
  private readonly copies: Int32Array;
  private readonly pieces: Piece[] = [];
  private readonly view: DataView;
  private readonly frame: FrameLevels = { master: 0.5, ditherPhase: 0.5 };

  /** `dataOffsets` says where each block's channels lie in `bytes`, which start at rest. */
  constructor(
    blocks: readonly Block[],
    runs: readonly Run[],
    dataOffsets: readonly number[],
    private readonly bytes: Uint8Array,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const copies: number[] = [];
    blocks.forEach(({ start, length }, index) => {
      for (let at = firstRunFrom(runs, start); at < runs.length && runs[at]!.start < start + length; at++) {
        const run = runs[at]!;
        const origin = dataOffsets[index]! + run.start - start;
        this.plan(run, origin, start - run.start, start + length - run.start, copies);
      }
    });
    this.copies = Int32Array.from(copies);
    for (const { personality, offset, count, resting } of this.pieces) {
      const { channels } = personality;
      for (let unit = 0; unit < count && resting.length > 0; unit++) {
        for (const channel of resting)
          bytes[offset + unit * channels.length + channel] = channels[channel]!.rest;
      }
    }
  }

  /** `leds` holds one little-endian word per LED, with red lowest. `master` is the dimmer, from 0 to 1. */
  paint(leds: Int32Array, master: number): void {
    const { copies, view, frame } = this;
    for (let at = 0; at < copies.length; at += COPY_WORDS) {
      const first = copies[at + 1]!;
      copyPlainPixels(
        leds,
        first,
        first + copies[at + 2]!,
        copies[at + 3]!,
        copies[at + 4]!,
        view,
        copies[at]!,
      );
    }
    frame.master = master;
    frame.ditherPhase = nextDitherPhase(frame.ditherPhase);
    for (const piece of this.pieces) mixPiece(piece, leds, frame, this.bytes);
  }

  /** Writes the dark values. Pan, tilt and the like stay as they are. */
  darken(): void {
    const { copies, bytes } = this;
    for (let at = 0; at < copies.length; at += COPY_WORDS) {
      bytes.fill(0, copies[at], copies[at]! + copies[at + 2]! * copies[at + 3]!);
    }
    for (const piece of this.pieces) darkenPiece(piece, bytes);
  }

  /** Takes the run's channels from `from` up to `to`, counted from its start, which would lie at `origin`. */
  private plan(run: Run, origin: number, from: number, to: number, copies: number[]): void {
    const { personality } = run;
    const size = personality.channels.length;
    const end = Math.min(to, run.count * size);
    for (let at = Math.max(0, from); at < end;) {
      const unit = Math.floor(at / size);
      const skipped = at - unit * size;
      const whole = skipped === 0 ? Math.floor((end - at) / size) : 0;
      const offset = origin + unit * size;
      const firstLed = run.firstLed + unit * ledsPerUnit(personality);
      const taken = Math.min(size, end - unit * size);
      if (whole > 0 && personality.shuffle && (size === 3 || size === 4)) {
        addCopy(copies, offset, firstLed, whole, size, packOrder(personality.shuffle));
      } else {
        const resting = restingChannels(personality).filter(
          (channel) => channel >= skipped && channel < taken,
        );
        this.pieces.push({
          personality,
          offset,
          firstLed,
          count: whole || 1,
          from: skipped,
          to: taken,
          resting,
        });
      }
      at += whole > 0 ? whole * size : taken - skipped;
    }
  }
}

/** Fixtures that follow each other both in the LED table and on the wire are copied as one. */
function addCopy(copies: number[], offset: number, led: number, count: number, size: number, order: number) {
  const last = copies.length - COPY_WORDS;
  const follows = last >= 0 && copies[last + 1]! + copies[last + 2]! === led && copies[last + 4] === order;
  if (follows && copies[last + 3] === size && copies[last]! + copies[last + 2]! * size === offset) {
    copies[last + 2]! += count;
  } else {
    copies.push(offset, led, count, size, order);
  }
}

function restingChannels({ channels }: Personality): number[] {
  return [...channels.keys()].filter((offset) => channels[offset]!.control.source === undefined);
}
