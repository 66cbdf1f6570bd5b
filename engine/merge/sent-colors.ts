import type { Personality } from '../rig/personality.ts';
import { lightOfBytes } from '../rig/sent-color.ts';
import type { PlacedRig } from './placed-rig.ts';

const PLAIN_COLORS = ['red', 'green', 'blue', 'white'];

/** Some LEDs that follow one another, both in the rig and on the wire. */
interface Stretch {
  personality: Personality;
  gamma: number;
  firstLed: number;
  offset: number;
  count: number;
}

type Read = (bytes: Uint8Array, colors: Uint8Array, words: Int32Array) => void;

/**
 * Makes a function that works out what each LED shows, in the order of the fixtures: red, green, blue and a spare
 * byte. It undoes the gamma, since a screen applies its own. Unpatched LEDs are left as they are.
 */
export function sentColorReader(placed: PlacedRig): (bytes: Uint8Array, colors: Uint8Array) => void {
  const curves = new Map<number, Uint8Array>();
  const curveOf = (gamma: number) => curves.getOrInsertComputed(gamma, screenCurve);
  let end = 0;
  const reads = placed.map.fixtures.flatMap((mapped) => {
    const { gamma, pixelCount } = mapped.mounted;
    const first = (end += pixelCount) - pixelCount;
    return mapped.runs.map((run) => {
      const { personality, count, firstPixel } = run;
      const stretch = {
        personality,
        gamma,
        count,
        firstLed: first + firstPixel,
        offset: placed.offsetOf(mapped, run),
      };
      return plainReader(stretch, curveOf(gamma)) ?? anyReader(stretch);
    });
  });
  return (bytes, colors) => {
    const words = new Int32Array(colors.buffer, colors.byteOffset, end);
    for (const read of reads) read(bytes, colors, words);
  };
}

/** For a colour's byte plus the white one. */
function screenCurve(gamma: number): Uint8Array {
  return Uint8Array.from({ length: 511 }, (_, sum) => 255 * Math.min(1, sum / 255) ** (1 / gamma) + 0.5);
}

/** RGB and RGBW pixels, of which there may be a million. */
function plainReader({ personality, firstLed, offset, count }: Stretch, curve: Uint8Array): Read | undefined {
  const attributes: string[] = personality.controls.map(({ attribute }) => attribute);
  const [red, green, blue, white] = PLAIN_COLORS.map((color) => attributes.indexOf(color)) as [
    number,
    number,
    number,
    number,
  ];
  const size = attributes.length;
  if (!personality.shuffle || Math.min(red, green, blue) < 0 || size !== (white < 0 ? 3 : 4))
    return undefined;
  return (bytes, _colors, words) =>
    readPlain(bytes, offset, red, green, blue, white, curve, words, firstLed, firstLed + count);
}

// prettier-ignore
function readPlain(
  bytes: Uint8Array, from: number, red: number, green: number, blue: number, white: number,
  curve: Uint8Array, words: Int32Array, led: number, end: number,
): void {
  for (const size = white < 0 ? 3 : 4; led < end; led++, from += size) {
    const shared = white < 0 ? 0 : bytes[from + white]!;
    words[led] =
      curve[bytes[from + red]! + shared]! |
      (curve[bytes[from + green]! + shared]! << 8) |
      (curve[bytes[from + blue]! + shared]! << 16);
  }
}

const light = new Float64Array(3);

function anyReader({ personality, gamma, firstLed, offset, count }: Stretch): Read {
  return (bytes, colors) => {
    for (let unit = 0, to = 4 * firstLed; unit < count; unit++) {
      for (let emitter = 0; emitter < personality.emitters.length; emitter++, to += 4) {
        lightOfBytes(personality, emitter, bytes, offset + unit * personality.channels.length, light);
        for (let part = 0; part < 3; part++) colors[to + part] = 255 * light[part]! ** (1 / gamma) + 0.5;
      }
    }
  };
}
