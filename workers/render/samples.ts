import { DRAW_VALUE, unitOf } from '../../engine/graph/draw-values.ts';
import { LEDS_PER_FRAGMENT } from '../../engine/graph/lanes.ts';
import { type LedTraits, PICTURE_TRAITS, splitLeds, traitsOf } from '../../engine/graph/led-kind.ts';
import type { Size } from '../../engine/plan/plan.ts';
import {
  BYTES_PER_LED,
  FULL_GAIN,
  GAMMA_SCALE,
  LEDS_PER_ROW,
  ledRows,
  type LedTable,
} from '../../engine/rig/led-table.ts';
import type { Crop } from '../../engine/video-outputs/framing.ts';
import type { Gl } from './gl/context.ts';
import { FORMATS, Surface, Texture } from './gl/texture.ts';

const BYTES_PER_TEXEL = 16;
const TABLES = ['ledPlaces', 'ledStyles', 'ledGains', 'ledAreas'] as const;
const KEPT_PICTURE_SIZES = 4;

type RowOrder = 'top row first' | 'bottom row first';

/**
 * The places at which looks are evaluated, either the rig's LEDs or the pixels of a picture, with surfaces to
 * hold the results. All their sides are powers of two, because llvmpipe compiles a program anew when that changes.
 */
export class Samples implements Size {
  readonly fragmentsPerRow: number;
  readonly traits: LedTraits;
  /** The rows from here on average areas. */
  readonly firstAreaRow: number;
  readonly areaTaps: number;
  private readonly tables: Record<(typeof TABLES)[number], Texture>;
  private readonly surfaces: Surface[] = [];
  private paddedRows: Uint8Array | undefined;
  private pixels: Uint8Array | undefined;

  static atLeds(gl: Gl, leds: LedTable): Samples {
    return new Samples(gl, LEDS_PER_ROW, ledRows(leds.count), 'top row first', leds);
  }

  /** A picture of a part of the canvas. */
  static ofCrop(gl: Gl, { width, height }: Size, crop: Crop): Samples {
    return new Samples(gl, width, height, 'top row first', undefined, crop);
  }

  constructor(
    private readonly gl: Gl,
    readonly width: number,
    readonly height: number,
    private readonly order: RowOrder,
    private readonly leds?: LedTable,
    private readonly crop?: Crop,
  ) {
    this.fragmentsPerRow = Math.ceil(width / LEDS_PER_FRAGMENT);
    const split = leds && splitLeds(leds);
    this.traits = split ? traitsOf(leds, split.styles) : PICTURE_TRAITS;
    this.firstAreaRow = leds?.areas ? leds.areas.firstLed / LEDS_PER_ROW : height;
    this.areaTaps = leds?.areas?.taps ?? 1;
    this.tables = {
      // A picture's pixels count from the place of its one neutral LED.
      ledPlaces: this.upload(split?.places, [crop?.x ?? 0, crop?.y ?? 0]),
      ledStyles: this.upload(split?.styles, [GAMMA_SCALE, 0]),
      ledGains: this.upload(leds?.gains, [FULL_GAIN]),
      ledAreas: this.upload(leds?.areas?.sizes, [0]),
    };
  }

  /** Binds the tables, and writes the draw values that describe them. */
  use(values: Float32Array, canvas: Size, firstRow: number): void {
    const shown = this.crop ?? canvas;
    const flipped = this.order === 'bottom row first';
    values[DRAW_VALUE.firstRow] = flipped ? firstRow - this.height : firstRow;
    for (const name of TABLES) this.tables[name].bind(unitOf(name));
    values.set(this.traits.curve, DRAW_VALUE.curve);
    values[DRAW_VALUE.whiteShare] = this.traits.whiteShare;
    values[DRAW_VALUE.pictureScale] = this.leds ? 0 : shown.width / this.width;
    values[DRAW_VALUE.pictureScale + 1] = this.leds
      ? 0
      : (flipped ? -shown.height : shown.height) / this.height;
    values[DRAW_VALUE.hasGains] = this.leds?.gains ? 1 : 0;
    values[DRAW_VALUE.taps] = 1;
  }

  /** Surface 0 takes finished values, and the others the looks of a crossfade. */
  surface(index: number): Surface {
    const { gl, fragmentsPerRow, height } = this;
    return (this.surfaces[index] ??= new Surface(
      gl,
      powerOfTwo(fragmentsPerRow),
      powerOfTwo(height),
      FORMATS.words,
    ));
  }

  /** Copies the first rows of finished values. */
  read(rows: number, bytes: Uint8Array): void {
    const rowBytes = this.width * BYTES_PER_LED;
    const paddedBytes = this.fragmentsPerRow * LEDS_PER_FRAGMENT * BYTES_PER_LED;
    if (rowBytes === paddedBytes) return this.surface(0).read(this.fragmentsPerRow, rows, bytes);
    const padded = (this.paddedRows ??= new Uint8Array(paddedBytes * this.height));
    this.surface(0).read(this.fragmentsPerRow, rows, padded);
    for (let row = 0; row < rows; row++) {
      bytes.set(padded.subarray(row * paddedBytes, row * paddedBytes + rowBytes), row * rowBytes);
    }
  }

  copyTo(texture: Texture): void {
    this.pixels ??= new Uint8Array(this.width * this.height * BYTES_PER_LED);
    this.read(this.height, this.pixels);
    texture.upload(this.pixels);
  }

  dispose(): void {
    for (const table of Object.values(this.tables)) table.dispose();
    this.surfaces.forEach((surface) => surface.dispose());
  }

  private upload(words: ArrayBufferView | undefined, neutral: number[]): Texture {
    const rows = words ? this.height : 1;
    const texels =
      words ?? Uint16Array.from({ length: BYTES_PER_TEXEL / 2 }, (_, i) => neutral[i % neutral.length]!);
    const table = new Texture(
      this.gl,
      texels.byteLength / rows / BYTES_PER_TEXEL,
      powerOfTwo(rows),
      FORMATS.words,
    );
    table.upload(texels, rows);
    return table;
  }
}

/** Samples for pictures of the sizes used last. */
export class PictureSamples {
  private readonly kept: Samples[] = [];

  constructor(
    private readonly gl: Gl,
    private readonly order: RowOrder = 'top row first',
  ) {}

  of({ width, height }: Size): Samples {
    for (const samples of this.kept) if (samples.width === width && samples.height === height) return samples;
    this.kept.unshift(new Samples(this.gl, width, height, this.order));
    for (const oldest of this.kept.splice(KEPT_PICTURE_SIZES)) oldest.dispose();
    return this.kept[0]!;
  }

  dispose(): void {
    for (const samples of this.kept.splice(0)) samples.dispose();
  }
}

function powerOfTwo(least: number): number {
  return 2 ** Math.ceil(Math.log2(least));
}
