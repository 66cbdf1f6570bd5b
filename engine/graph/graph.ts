/** How a look is drawn. Plain data, so one process can build it and another draw it. */
export interface Graph {
  /** Draws into textures, in order, once a frame. */
  passes: Pass[];
  /** The draw that is evaluated at the LEDs. */
  last: Draw;
  /** Mixes a crossfade more cheaply than the program for any LEDs would. */
  mixer?: Mixer;
}

export function drawsOf({ passes, last, mixer }: Graph): Draw[] {
  return [...passes, last, ...(mixer ? [mixer] : [])];
}

/** GLSL without its version line. */
export interface ProgramSource {
  vertex: string;
  fragment: string;
}

export interface Draw extends ProgramSource {
  /** The uniform that takes each stage's values. */
  values: { uniform: string; stage: number }[];
  images: (BufferName & { uniform: string })[];
}

export interface Mixer extends Draw {
  mixes: true;
}

export interface Pass extends Draw {
  target: BufferName;
  /**
   * `whole` covers the target. `quad` has four corners that the shader's own vertex shader places. In `packed`
   * each fragment holds several pixels, as with LEDs, which are copied into the target afterwards.
   */
  shape: 'whole' | 'quad' | 'packed';
}

/** A buffer belongs to a stage: one of its ISF targets, or its input or output. */
export interface BufferName {
  stage: number;
  name: string;
}
