import type { SuppliedImage } from './shader.ts';

const SIDE = 256;
let noise: SuppliedImage | undefined;

/** A tiling picture of random bytes, the same on every run. */
export function noiseImage(): SuppliedImage {
  if (noise) return noise;
  const words = new Uint32Array(new SharedArrayBuffer(SIDE * SIDE * 4));
  for (let i = 0, state = 0x9e3779b9; i < words.length; i++) {
    state ^= state << 13;
    state ^= state >>> 17;
    words[i] = state ^= state << 5;
  }
  return (noise = {
    width: SIDE,
    height: SIDE,
    pixels: new Uint8Array(words.buffer),
    version: 0,
    tiles: true,
  });
}
