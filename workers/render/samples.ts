import type { Size } from '../../engine/plan/plan.ts';
import { GAMMA_SCALE, LEDS_PER_ROW, ledRows, type LedTable } from '../../engine/rig/led-table.ts';
import type { Gl } from './gl/context.ts';
import { FORMATS, Surface, Texture } from './gl/texture.ts';

/**
 * The places at which looks are evaluated, either the rig's LEDs or the pixels of a picture, with surfaces to
 * hold the results. All their sides are powers of two, because llvmpipe compiles a program anew when that changes.
 */
export class Samples implements Size {
  private readonly surfaces: Surface[] = [];

  private constructor(
    private readonly gl: Gl,
    readonly width: number,
    readonly height: number,
    readonly table: Texture,
    readonly isPicture: boolean,
  ) {}

  static atLeds(gl: Gl, leds: LedTable): Samples {
    const rows = ledRows(leds.count);
    const table = new Texture(gl, LEDS_PER_ROW, powerOfTwo(rows), FORMATS.leds);
    table.upload(leds.words, rows);
    return new Samples(gl, LEDS_PER_ROW, rows, table, false);
  }

  static ofPicture(gl: Gl, { width, height }: Size): Samples {
    const table = new Texture(gl, 1, 1, FORMATS.leds);
    table.upload(Uint16Array.of(0, 0, GAMMA_SCALE, 0));
    return new Samples(gl, width, height, table, true);
  }

  /** Surface 0 takes finished values, and the others the looks of a crossfade. */
  surface(index: number): Surface {
    return (this.surfaces[index] ??= new Surface(this.gl, powerOfTwo(this.width), powerOfTwo(this.height)));
  }

  dispose(): void {
    this.table.dispose();
    this.surfaces.forEach((surface) => surface.dispose());
  }
}

function powerOfTwo(least: number): number {
  return 2 ** Math.ceil(Math.log2(least));
}
