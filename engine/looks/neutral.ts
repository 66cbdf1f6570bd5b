import type { Composition } from './schema.ts';

/** Apart from its schema, which the render thread does not load. */
export const NEUTRAL_COMPOSITION: Composition = {
  hue: 0,
  saturation: 1,
  mirrorX: false,
  mirrorY: false,
  radialSymmetry: 1,
};
