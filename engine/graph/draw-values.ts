/** The uniforms that all links of a program share: offsets into one array of vec4s, named `drawValues`. */
export const DRAW_VALUE = {
  passSize: 0,
  canvasSize: 2,
  /** Canvas pixels per pixel of a picture; 0 when drawing LEDs. */
  pictureScale: 4,
  firstRow: 6,
  dimmer: 7,
  hueTurns: 8,
  saturation: 9,
  mirror: 10,
  radialSymmetry: 12,
  /** 1 when the look goes on to be mixed with others, 0 when this draw finishes the LEDs. */
  toBeMixed: 13,
  canvasTexel: 14,
  weights: 16,
  /** Samples per LED. */
  taps: 20,
  hasGains: 21,
  ditherPhase: 22,
  /** These two are for `alike` LEDs. The gamma curve's five terms run on into `lastTerm`. */
  whiteShare: 23,
  curve: 24,
  lastTerm: 28,
};
export const DRAW_VALUE_COUNT = 32;

/** The samplers that programs share, by texture unit. A draw's own images follow them. */
export const SHARED_SAMPLERS = ['paletteRamp', 'ledPlaces', 'ledStyles', 'ledGains', 'ledAreas'] as const;

export function unitOf(sampler: (typeof SHARED_SAMPLERS)[number]): number {
  return SHARED_SAMPLERS.indexOf(sampler);
}

export function imageUnit(index: number): number {
  return SHARED_SAMPLERS.length + index;
}
