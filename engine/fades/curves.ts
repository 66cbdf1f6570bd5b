export const CURVES = {
  linear: (t: number) => t,
  'ease-in': (t: number) => t * t,
  'ease-out': (t: number) => t * (2 - t),
  'ease-in-out': (t: number) => t * t * (3 - 2 * t),
};
export type Curve = keyof typeof CURVES;

export interface Fade {
  seconds: number;
  curve: Curve;
}

export const CUT: Fade = { seconds: 0, curve: 'linear' };

/** How far a fade that began at `start` has come at `time`, from 0 to 1. */
export function fadeProgress(fade: Fade, start: number, time: number): number {
  if (time >= start + fade.seconds) return 1;
  return time <= start ? 0 : CURVES[fade.curve]((time - start) / fade.seconds);
}
