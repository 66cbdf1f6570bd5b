import type { Size } from '../../../engine/plan/plan.ts';

/** One fixture's LEDs, in wire order. */
export interface Chain {
  first: number;
  count: number;
  patched: boolean;
}

export interface Label {
  led: number;
  text: string;
}

/** A rig reduced to what is drawn. */
export interface Sketch {
  canvas: Size;
  /** x and y of each LED, in canvas pixels. NaN for an LED that has no place. */
  positions: Float32Array;
  /** Red, green, blue and a spare byte for each LED. */
  colors: Uint8Array;
  chains: Chain[];
  /** The most important first, as those that find no room are left out. */
  labels: Label[];
  /** How many labels there would be with room for all. */
  addresses: number;
}

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}
