const FIXED_BYTES = 32;
const PRODUCER = 'spLedloom\0';
/** The fixed part, then one variable header, rounded up to a multiple of 4. */
export const FSEQ_HEADER_BYTES = Math.ceil((FIXED_BYTES + 2 + PRODUCER.length) / 4) * 4;
export const FSEQ_LONGEST_FRAME_MS = 255;

export interface Sequence {
  channels: number;
  frames: number;
  frameMs: number;
  /** Tells this sequence from others of the same name. */
  id: number;
}

/** FSEQ 2.0 without compression or sparse ranges, which every player reads. The frames follow it, end to end. */
export function fseqHeader({ channels, frames, frameMs, id }: Sequence): Buffer {
  const header = Buffer.alloc(FSEQ_HEADER_BYTES);
  header.write('PSEQ');
  header.writeUInt16LE(header.length, 4);
  header.writeUInt8(2, 7);
  header.writeUInt16LE(FIXED_BYTES, 8);
  header.writeUInt32LE(channels, 10);
  header.writeUInt32LE(frames, 14);
  header.writeUInt8(frameMs, 18);
  header.writeUInt32LE(id, 24);
  header.writeUInt16LE(2 + PRODUCER.length, FIXED_BYTES);
  header.write(PRODUCER, FIXED_BYTES + 2);
  return header;
}
