import type { SuppliedImage } from './shader.ts';

/** Paints the picture when it is first asked for. `colorAt` takes 0 to 1 from the bottom left, and gives RGBA from 0 to 1. */
export function painted(
  width: number,
  height: number,
  colorAt: (x: number, y: number) => number[],
  tiles = false,
) {
  let picture: SuppliedImage | undefined;
  return (): SuppliedImage => {
    if (picture) return picture;
    const pixels = new Uint8Array(new SharedArrayBuffer(width * height * 4));
    for (let at = 0; at < width * height; at++) {
      const color = colorAt(((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height);
      for (let part = 0; part < 4; part++) pixels[at * 4 + part] = Math.round(color[part]! * 255);
    }
    return (picture = { width, height, pixels, version: 0, tiles });
  };
}

let seed = 0x9e3779b9;
function random(): number {
  seed ^= seed << 13;
  seed ^= seed >>> 17;
  seed ^= seed << 5;
  return (seed >>> 24) / 255;
}

/** Tiling random bytes, the same on every run. */
export const noiseImage = painted(256, 256, () => [random(), random(), random(), random()], true);

const wave = (turns: number) => Math.sin(2 * Math.PI * turns);
const cloud = (x: number, y: number) =>
  0.5 + 0.3 * wave(x + 0.2 * wave(y)) + 0.2 * wave(2 * y + 0.2 * wave(x));

/** Soft, tiling colour, for a picture that is missing. */
export const cloudImage = painted(
  60,
  60,
  (x, y) => [cloud(x, y), cloud(y + 0.3, x + 0.1), cloud(0.6 - x, y + 0.4), 1],
  true,
);

/** Shadertoy's channels, whose names survive conversion to ISF, mostly hold noise. */
export const isChannel = (name: string) => /^iChannel\d$/.test(name);
export const standInFor = (name: string) => (isChannel(name) ? noiseImage() : cloudImage());
