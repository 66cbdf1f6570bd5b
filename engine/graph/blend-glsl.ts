import type { BlendMode } from '../looks/blend-schema.ts';

/** What a layer's colour makes of the colour under it, where the layer is opaque. */
export const BLEND_GLSL: Record<BlendMode, (under: string, over: string) => string> = {
  normal: (_, over) => over,
  add: (under, over) => `${under} + ${over}`,
  screen: (under, over) => `${under} + ${over} - ${under} * ${over}`,
  multiply: (under, over) => `${under} * ${over}`,
  overlay: (under, over) =>
    `mix(2.0 * ${under} * ${over}, 1.0 - 2.0 * (1.0 - ${under}) * (1.0 - ${over}), step(0.5, ${under}))`,
  lighten: (under, over) => `max(${under}, ${over})`,
  darken: (under, over) => `min(${under}, ${over})`,
  difference: (under, over) => `abs(${under} - ${over})`,
  subtract: (under, over) => `${under} - ${over}`,
};
