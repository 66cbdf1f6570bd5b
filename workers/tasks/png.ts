import { PNG } from 'pngjs';
import type { Picture } from '../render/contract.ts';

/** Encodes a picture, enlarged to `width` with crisp pixels if it is narrower. */
export function encodePng({ picture, width }: { picture: Picture; width: number }): Uint8Array {
  const { pixels, ...size } = width > picture.width ? enlarge(picture, width) : picture;
  const image = Object.assign(new PNG(), size, { data: pixels });
  // By default pngjs tries all five filters on every row; "up" alone suits both gradients and enlargements.
  return PNG.sync.write(image, { filterType: 2, deflateLevel: 1 });
}

export function enlarge(picture: Picture, width: number): Picture {
  const height = Math.max(1, Math.round((picture.height * width) / picture.width));
  // The copy starts on a word boundary, which a view into a larger buffer may not.
  const from = new Uint32Array(new Uint8Array(picture.pixels).buffer);
  const to = new Uint32Array(width * height);
  for (let y = 0, at = 0; y < height; y++) {
    const row = Math.floor(((y + 0.5) * picture.height) / height) * picture.width;
    for (let x = 0; x < width; x++) to[at++] = from[row + Math.floor(((x + 0.5) * picture.width) / width)]!;
  }
  return { width, height, pixels: new Uint8Array(to.buffer) };
}
