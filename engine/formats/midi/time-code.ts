import { positionOf, type TimeCodePosition } from '../time-code.ts';
import type { MidiMessage } from './parser.ts';

const PIECES = 8;

/** Puts one device's MIDI time code together. It follows forward play only. */
export class MidiTimeCode {
  private nibbles: number[] = [];

  /** The position at the moment of this message, for a full frame and for the last of eight quarter frames. */
  read(message: MidiMessage): TimeCodePosition | undefined {
    if (message.type === 'quarter-frame') return this.readPiece(message.value >> 4, message.value & 15);
    if (message.type !== 'sysex') return undefined;
    const [universal, , subject, kind, ...fields] = message.bytes;
    if (universal !== 0x7f || subject !== 1 || kind !== 1 || fields.length !== 4) return undefined;
    this.nibbles = [];
    return positionOfFields(fields);
  }

  private readPiece(piece: number, nibble: number): TimeCodePosition | undefined {
    if (piece !== this.nibbles.length) this.nibbles = [];
    if (piece !== this.nibbles.length || this.nibbles.push(nibble) < PIECES) return undefined;
    const nibbles = this.nibbles.splice(0);
    const position = positionOfFields([6, 4, 2, 0].map((low) => nibbles[low]! | (nibbles[low + 1]! << 4)));
    // The label is that of the first piece, which was sent seven quarters of a frame ago.
    return position && { ...position, seconds: position.seconds + 7 / 4 / position.fps };
  }
}

function positionOfFields([rateAndHours = 0, minutes = 0, seconds = 0, frames = 0]: number[]) {
  return positionOf({ hours: rateAndHours & 31, minutes, seconds, frames, type: (rateAndHours >> 5) & 3 });
}
