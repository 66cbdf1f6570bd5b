import { LEDS_PER_FRAGMENT } from '../../engine/graph/lanes.ts';
import type { Size } from '../../engine/plan/plan.ts';
import {
  BYTES_PER_LED,
  GAMMA_SCALE,
  LEDS_PER_ROW,
  ledRows,
  type LedTable,
} from '../../engine/rig/led-table.ts';
import type { Gl } from './gl/context.ts';
import { FORMATS, Surface, Texture } from './gl/texture.ts';

const LEDS_PER_TEXEL = 2;
const NEUTRAL_LED = [0, 0, GAMMA_SCALE, 0];

/**
 * The places at which looks are evaluated, either the rig's LEDs or the pixels of a picture, with surfaces to
 * hold the results. All their sides are powers of two, because llvmpipe compiles a program anew when that changes.
 */
export class Samples implements Size {
  readonly fragmentsPerRow: number;
  private readonly surfaces: Surface[] = [];
  private paddedRows: Uint8Array | undefined;

  private constructor(
    private readonly gl: Gl,
    readonly width: number,
    readonly height: number,
    readonly table: Texture,
    readonly isPicture: boolean,
  ) {
    this.fragmentsPerRow = Math.ceil(width / LEDS_PER_FRAGMENT);
  }

  static atLeds(gl: Gl, leds: LedTable): Samples {
    const rows = ledRows(leds.count);
    const table = new Texture(gl, LEDS_PER_ROW / LEDS_PER_TEXEL, powerOfTwo(rows), FORMATS.words);
    table.upload(leds.words, rows);
    return new Samples(gl, LEDS_PER_ROW, rows, table, false);
  }

  static ofPicture(gl: Gl, { width, height }: Size): Samples {
    const table = new Texture(gl, LEDS_PER_FRAGMENT / LEDS_PER_TEXEL, 1, FORMATS.words);
    table.upload(Uint16Array.from(Array.from({ length: LEDS_PER_FRAGMENT }, () => NEUTRAL_LED).flat()));
    return new Samples(gl, width, height, table, true);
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

  dispose(): void {
    this.table.dispose();
    this.surfaces.forEach((surface) => surface.dispose());
  }
}

function powerOfTwo(least: number): number {
  return 2 ** Math.ceil(Math.log2(least));
}
