import type { Weighted } from '../../engine/fades/crossfade.ts';
import { DRAW_VALUE, imageUnit } from '../../engine/graph/draw-values.ts';
import type { Draw, Pass } from '../../engine/graph/graph.ts';
import { MIX_IMAGES, mixerFor } from '../../engine/graph/main-glsl.ts';
import type { Structure } from '../../engine/graph/structure.ts';
import type { Size } from '../../engine/plan/plan.ts';
import { type LookFrame, restingFrame } from '../../engine/playback/look-frame.ts';
import type { Gl } from './gl/context.ts';
import { Program } from './gl/program.ts';
import type { Texture } from './gl/texture.ts';
import { LookInputs } from './look-inputs.ts';
import { pictureSize } from './picture-size.ts';
import { PictureSamples, type Samples } from './samples.ts';
import { ALL_MOVED, isStale, type Stillness } from './stillness.ts';

export interface LookPrograms {
  passes: Program<Pass>[];
  last: Program;
  mixer?: Program;
}

/** One frame's worth of values. */
export interface Frame {
  canvas: Size;
  dimmer: number;
  looks: readonly Weighted<LookFrame>[];
}

/** Stepping by this spreads the dither's thresholds most evenly over any run of frames. */
const GOLDEN_SECTION = 0.618033988749895;
/** A transition needs both its looks as whole pictures in every frame, so those are kept to this many pixels. */
const TRANSITION_PIXELS = { software: 512 * 288, hardware: 1920 * 1080 };
const TRANSITION_SIDES = [
  ['startImage', 'from'],
  ['endImage', 'to'],
] as const;

/** Draws frames: first the passes that need textures, then the looks at whichever samples are wanted. */
export class Painter {
  private readonly inputs: LookInputs;
  private readonly mixer: Program;
  /** For pictures that go on into a texture. */
  private readonly scratch: PictureSamples;
  frameNumber = 0;

  constructor(
    private readonly gl: Gl,
    private readonly programsOf: (look: LookFrame) => LookPrograms,
  ) {
    this.inputs = new LookInputs(gl);
    this.scratch = new PictureSamples(gl, 'bottom row first');
    this.mixer = new Program(gl, mixerFor('any'));
    this.warmMixer(this.mixer);
  }

  /** Call once a frame, so that feedback steps once however many times the frame is sampled. */
  drawPasses({ looks, canvas }: Frame, stillness?: Stillness): void {
    this.frameNumber++;
    stillness?.beginFrame();
    this.prepare(looks, canvas, stillness);
    this.inputs.sweep();
  }

  /** Writes four bytes for each sample of `rows` rows, from `firstRow` on, to the start of `bytes`. */
  sample(frame: Frame, samples: Samples, bytes: Uint8Array, firstRow = 0, rows = samples.height): void {
    this.paint(frame, samples, firstRow, rows);
    samples.read(rows, bytes);
  }

  /** Draws one pixel with a new program, since drivers put off most of their compiling until the first draw. */
  warm(program: Program<Pass> | Program, structure: Structure, canvas: Size): void {
    if ('mixes' in program.draw) return this.warmMixer(program);
    const look = restingFrame(structure);
    if (structure.shaders[0]?.kind === 'transition') {
      for (const [name] of TRANSITION_SIDES) this.transitionImage(look, name, canvas);
    }
    if ('target' in program.draw && program.draw.shape !== 'packed') {
      this.drawPass(program as Program<Pass>, look, canvas, 1);
    } else {
      const onePixel = this.scratch.of({ width: 1, height: 1 });
      onePixel.use(this.inputs.values, canvas, 0);
      this.inputs.use(program, look, canvas, canvas);
      onePixel.surface(0).draw(1, 1);
    }
    this.gl.finish();
    this.inputs.drop(look);
  }

  /** Leaves a draw's machine code in the driver's disk cache, and keeps nothing. */
  precompile(draw: Draw, structure: Structure, canvas: Size): void {
    const program = new Program(this.gl, draw);
    this.warm(program, structure, canvas);
    program.dispose();
  }

  private warmMixer(mixer: Program): void {
    const onePixel = this.scratch.of({ width: 1, height: 1 });
    onePixel.use(this.inputs.values, onePixel, 0);
    this.mix(mixer, [], onePixel, 1);
  }

  private prepare(looks: Frame['looks'], canvas: Size, stillness?: Stillness): void {
    for (const { value: look } of looks) {
      if (look.between) {
        for (const [name, side] of TRANSITION_SIDES) {
          this.prepare(look.between[side], canvas, stillness);
          this.drawInto(this.transitionImage(look, name, canvas), look.between[side], canvas);
        }
      }
      const programs = this.programsOf(look);
      const firstMoved = stillness?.firstMoved(look, programs, canvas) ?? ALL_MOVED;
      for (const program of programs.passes)
        if (isStale(program.draw.target, firstMoved)) this.drawPass(program, look, canvas, Infinity);
      this.inputs.keep(look);
    }
  }

  private transitionImage(look: LookFrame, name: string, canvas: Size): Texture {
    const pixels = TRANSITION_PIXELS[this.gl.isSoftware ? 'software' : 'hardware'];
    const size = pictureSize(canvas, Math.ceil(Math.sqrt((pixels * canvas.width) / canvas.height)));
    return this.inputs.buffersOf(look, 0).image(name, size);
  }

  private drawInto(texture: Texture, looks: Frame['looks'], canvas: Size): void {
    const samples = this.scratch.of(texture);
    this.paint({ canvas, dimmer: 1, looks }, samples, 0, samples.height);
    samples.copyTo(texture);
  }

  private drawPass(program: Program<Pass>, look: LookFrame, canvas: Size, largestSide: number): void {
    const { target, images, shape } = program.draw;
    const buffer = this.inputs.buffersOf(look, target.stage).target(target.name, canvas);
    this.inputs.use(program, look, canvas, buffer.current!);
    for (const image of images) if (image.stage === target.stage && image.name === target.name) buffer.swap();
    const surface = buffer.current!;
    const width = Math.min(surface.width, largestSide);
    const height = Math.min(surface.height, largestSide);
    if (shape === 'whole') return surface.draw(width, height);
    if (shape === 'quad') return surface.drawQuad(width, height);
    const samples = this.scratch.of(surface);
    samples.surface(0).draw(samples.fragmentsPerRow, samples.height);
    samples.copyTo(surface);
  }

  /** Leaves the finished values in the samples' first surface. */
  private paint({ looks, canvas, dimmer }: Frame, samples: Samples, firstRow: number, rows: number): void {
    const { values } = this.inputs;
    const mixing = looks.length !== 1;
    const pointRows = Math.min(rows, samples.firstAreaRow);
    values[DRAW_VALUE.dimmer] = dimmer;
    values[DRAW_VALUE.toBeMixed] = Number(mixing);
    values[DRAW_VALUE.ditherPhase] = (this.frameNumber * GOLDEN_SECTION) % 1;
    samples.use(values, canvas, firstRow);
    let { mixer } = this;
    for (let index = 0; index < looks.length; index++) {
      const look = looks[index]!.value;
      const { last, mixer: tuned } = this.programsOf(look);
      mixer = tuned ?? mixer;
      const surface = samples.surface(mixing ? index + 1 : 0);
      this.inputs.use(last, look, canvas, canvas);
      surface.draw(samples.fragmentsPerRow, pointRows);
      if (pointRows === rows) continue;
      values[DRAW_VALUE.taps] = samples.areaTaps;
      last.use(values, look.stages);
      surface.draw(samples.fragmentsPerRow, rows - pointRows, pointRows);
      values[DRAW_VALUE.taps] = 1;
    }
    if (mixing) this.mix(mixer, looks, samples, rows);
  }

  private mix(mixer: Program, looks: Frame['looks'], samples: Samples, rows: number): void {
    const { values } = this.inputs;
    for (let index = 0; index < MIX_IMAGES.length; index++) {
      const look = looks[index];
      values[DRAW_VALUE.weights + index] = look?.weight ?? 0;
      samples.surface(look ? index + 1 : 1).bind(imageUnit(index));
    }
    mixer.use(values, []);
    samples.surface(0).draw(samples.fragmentsPerRow, rows);
  }
}
