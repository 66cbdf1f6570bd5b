import type { Weighted } from '../../engine/fades/crossfade.ts';
import { DRAW_VALUE, DRAW_VALUE_COUNT, imageUnit, unitOf } from '../../engine/graph/draw-values.ts';
import { MIX_FRAGMENT, MIX_IMAGES } from '../../engine/graph/main-glsl.ts';
import type { BufferName, Pass } from '../../engine/graph/graph.ts';
import { programSource } from '../../engine/graph/program-source.ts';
import type { Structure } from '../../engine/graph/structure.ts';
import { parameterOffset } from '../../engine/graph/stage-values.ts';
import { RAMP_SAMPLES } from '../../engine/palettes/ramp.ts';
import type { Size } from '../../engine/plan/plan.ts';
import type { LookFrame } from '../../engine/playback/look-player.ts';
import type { Gl } from './gl/context.ts';
import { Program } from './gl/program.ts';
import { FORMATS, Surface, Texture } from './gl/texture.ts';
import { Samples } from './samples.ts';
import { type StageBuffer, StageBuffers } from './stage-buffers.ts';

export interface LookPrograms {
  passes: Program<Pass>[];
  last: Program;
}

/** One frame's worth of values. */
export interface Frame {
  canvas: Size;
  dimmer: number;
  looks: readonly Weighted<LookFrame>[];
}

/** Stepping by this spreads the dither's thresholds most evenly over any run of frames. */
const GOLDEN_SECTION = 0.618033988749895;
const NEUTRAL = { hue: 0, saturation: 1, mirrorX: false, mirrorY: false, radialSymmetry: 1 };

/** Draws frames: first the passes that need textures, then the looks at whichever samples are wanted. */
export class Painter {
  private readonly values = new Float32Array(DRAW_VALUE_COUNT);
  private readonly buffers = new Map<object, StageBuffers>();
  private readonly palette: Texture;
  private readonly noImage: Surface;
  private readonly onePixel: Samples;
  private readonly mixer: Program;
  private paletteVersion = 0;
  private frameNumber = 0;

  constructor(
    private readonly gl: Gl,
    private readonly programsOf: (look: LookFrame) => LookPrograms,
  ) {
    this.palette = new Texture(gl, RAMP_SAMPLES, 1, FORMATS.palette);
    this.noImage = new Surface(gl, 1, 1);
    this.onePixel = Samples.ofPicture(gl, { width: 1, height: 1 });
    const images = MIX_IMAGES.map((uniform) => ({ uniform, stage: 0, name: uniform }));
    this.mixer = new Program(gl, { ...programSource(MIX_FRAGMENT), values: [], images });
    this.onePixel.use(this.values, this.onePixel);
    this.mix([], this.onePixel, 1);
  }

  /** Call once a frame, so that feedback steps once however many times the frame is sampled. */
  drawPasses({ looks, canvas }: Frame): void {
    this.frameNumber++;
    for (const { value: look } of looks) {
      for (const program of this.programsOf(look).passes) this.drawPass(program, look, canvas, Infinity);
      for (const stage of look.stages) {
        const buffers = this.buffers.get(stage);
        if (buffers) buffers.lastFrame = this.frameNumber;
      }
    }
    this.buffers.forEach(this.dropIfUnused);
  }

  /** Writes four bytes for each sample of `rows` rows, from `firstRow` on, to the start of `bytes`. */
  sample(frame: Frame, samples: Samples, bytes: Uint8Array, firstRow = 0, rows = samples.height): void {
    const { values } = this;
    const { looks, canvas } = frame;
    const mixing = looks.length !== 1;
    values[DRAW_VALUE.firstRow] = firstRow;
    values[DRAW_VALUE.dimmer] = frame.dimmer;
    values[DRAW_VALUE.toBeMixed] = Number(mixing);
    values[DRAW_VALUE.ditherPhase] = (this.frameNumber * GOLDEN_SECTION) % 1;
    samples.use(values, canvas);
    const pointRows = Math.min(rows, samples.firstAreaRow);
    for (let index = 0; index < looks.length; index++) {
      const look = looks[index]!.value;
      const { last } = this.programsOf(look);
      const surface = samples.surface(mixing ? index + 1 : 0);
      this.use(last, look, canvas, canvas);
      surface.draw(samples.fragmentsPerRow, pointRows);
      if (pointRows === rows) continue;
      values[DRAW_VALUE.taps] = samples.areaTaps;
      last.use(values, look.stages);
      surface.draw(samples.fragmentsPerRow, rows - pointRows, pointRows);
      values[DRAW_VALUE.taps] = 1;
    }
    if (mixing) this.mix(looks, samples, rows);
    samples.read(rows, bytes);
  }

  /** Draws one pixel with a new program, since drivers put off most of their compiling until the first draw. */
  warm(program: Program<Pass> | Program, structure: Structure, canvas: Size): void {
    const stages = structure.shaders.map(({ parameters }) => {
      const values = new Float32Array(parameterOffset(parameters.length));
      parameters.forEach((parameter, index) => values.set(parameter.default, parameterOffset(index)));
      return { values };
    });
    const palette = { texels: new Uint32Array(0), version: this.paletteVersion };
    const look = { structure, stages, palette, composition: NEUTRAL };
    if ('target' in program.draw) {
      this.drawPass(program as Program<Pass>, look, canvas, 1);
    } else {
      this.onePixel.use(this.values, canvas);
      this.use(program, look, canvas, canvas);
      this.onePixel.surface(0).draw(1, 1);
    }
    this.gl.finish();
  }

  private drawPass(program: Program<Pass>, look: LookFrame, canvas: Size, largestSide: number): void {
    const { target, images } = program.draw;
    const buffer = this.bufferOf(look, target, canvas)!;
    this.use(program, look, canvas, buffer.current!);
    for (const image of images) if (image.stage === target.stage && image.name === target.name) buffer.swap();
    const surface = buffer.current!;
    surface.draw(Math.min(surface.width, largestSide), Math.min(surface.height, largestSide));
  }

  private use(program: Program, look: LookFrame, canvas: Size, pass: Size): void {
    const { values } = this;
    const { composition, palette } = look;
    if (palette.version !== this.paletteVersion) this.palette.upload(palette.texels);
    this.paletteVersion = palette.version;
    this.palette.bind(unitOf('paletteRamp'));
    values[DRAW_VALUE.passSize] = pass.width;
    values[DRAW_VALUE.passSize + 1] = pass.height;
    values[DRAW_VALUE.canvasSize] = canvas.width;
    values[DRAW_VALUE.canvasSize + 1] = canvas.height;
    values[DRAW_VALUE.canvasTexel] = 1 / canvas.width;
    values[DRAW_VALUE.canvasTexel + 1] = 1 / canvas.height;
    values[DRAW_VALUE.hueTurns] = composition.hue / 360;
    values[DRAW_VALUE.saturation] = composition.saturation;
    values[DRAW_VALUE.mirror] = Number(composition.mirrorX);
    values[DRAW_VALUE.mirror + 1] = Number(composition.mirrorY);
    values[DRAW_VALUE.radialSymmetry] = composition.radialSymmetry;
    program.use(values, look.stages);
    const { images } = program.draw;
    for (let index = 0; index < images.length; index++) {
      const image = this.bufferOf(look, images[index]!, canvas)?.current ?? this.noImage;
      image.bind(imageUnit(index));
    }
  }

  private mix(looks: Frame['looks'], samples: Samples, rows: number): void {
    for (let index = 0; index < MIX_IMAGES.length; index++) {
      const look = looks[index];
      this.values[DRAW_VALUE.weights + index] = look?.weight ?? 0;
      samples.surface(look ? index + 1 : 1).bind(imageUnit(index));
    }
    this.mixer.use(this.values, []);
    samples.surface(0).draw(samples.fragmentsPerRow, rows);
  }

  private bufferOf(look: LookFrame, { stage, name }: BufferName, canvas: Size): StageBuffer | undefined {
    const owner = look.stages[stage]!;
    let buffers = this.buffers.get(owner);
    if (!buffers) {
      buffers = new StageBuffers(this.gl, look.structure.shaders[stage]!, owner.values);
      this.buffers.set(owner, buffers);
    }
    return buffers.get(name, canvas);
  }

  private readonly dropIfUnused = (buffers: StageBuffers, owner: object): void => {
    if (buffers.lastFrame === this.frameNumber) return;
    buffers.dispose();
    this.buffers.delete(owner);
  };
}
