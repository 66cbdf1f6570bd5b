import type { Size } from '../plan/plan.ts';

// IVF is the smallest container that gives each frame a time. With it, ffmpeg learns of the frames that were dropped.

const TIME_SCALE = 1000;

/** For raw RGBA frames, top row first. */
export function ivfHeader({ width, height }: Size, fps: number): Buffer {
  const header = Buffer.alloc(32);
  header.write('DKIF');
  header.writeUInt16LE(header.length, 6);
  header.write('RGBA', 8);
  header.writeUInt16LE(width, 12);
  header.writeUInt16LE(height, 14);
  header.writeUInt32LE(Math.round(fps * TIME_SCALE), 16);
  header.writeUInt32LE(TIME_SCALE, 20);
  return header;
}

/** The frame that shows `number` frame times after the start. It holds a copy of the pixels. */
export function ivfFrame(pixels: Uint8Array, number: number): Buffer {
  const header = Buffer.alloc(12);
  header.writeUInt32LE(pixels.length);
  header.writeBigUInt64LE(BigInt(number), 4);
  return Buffer.concat([header, pixels]);
}
