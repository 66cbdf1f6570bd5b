import { DRAW_VALUE, DRAW_VALUE_COUNT, imageUnit, unitOf } from '../../engine/graph/draw-values.ts';
import { RAMP_SAMPLES } from '../../engine/palettes/ramp.ts';
import type { Size } from '../../engine/plan/plan.ts';
import type { LookFrame } from '../../engine/playback/look-frame.ts';
import type { Gl } from './gl/context.ts';
import type { Program } from './gl/program.ts';
import { FORMATS, Surface, Texture } from './gl/texture.ts';
import { StageBuffers } from './stage-buffers.ts';

/** Gives a program what it reads of a look: uniforms, palette and images. It owns the looks' textures. */
export class LookInputs {
  readonly values = new Float32Array(DRAW_VALUE_COUNT);
  private readonly buffers = new Map<object, { buffers: StageBuffers; kept: boolean }>();
  private readonly palette: Texture;
  private readonly noImage: Surface;
  private paletteVersion = 0;

  constructor(private readonly gl: Gl) {
    this.palette = new Texture(gl, RAMP_SAMPLES, 1, FORMATS.palette);
    // Like most real images, its sides are no powers of two, so a program warmed with it suits them too.
    this.noImage = new Surface(gl, 3, 3);
  }

  use(program: Program, look: LookFrame, canvas: Size, pass: Size): void {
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
      const { stage, name } = images[index]!;
      (this.buffersOf(look, stage).texture(name, canvas) ?? this.noImage).bind(imageUnit(index));
    }
  }

  buffersOf(look: LookFrame, stage: number): StageBuffers {
    const owner = look.stages[stage]!;
    let entry = this.buffers.get(owner);
    if (!entry) {
      entry = { buffers: new StageBuffers(this.gl, look.structure.shaders[stage]!, owner), kept: false };
      this.buffers.set(owner, entry);
    }
    return entry.buffers;
  }

  /** Spares a look's textures from the next `sweep`. */
  keep({ stages }: LookFrame): void {
    for (const stage of stages) {
      const entry = this.buffers.get(stage);
      if (entry) entry.kept = true;
    }
  }

  drop({ stages }: LookFrame): void {
    for (const stage of stages) {
      this.buffers.get(stage)?.buffers.dispose();
      this.buffers.delete(stage);
    }
  }

  sweep(): void {
    this.buffers.forEach(this.dropUnlessKept);
  }

  private readonly dropUnlessKept = (
    entry: { buffers: StageBuffers; kept: boolean },
    owner: object,
  ): void => {
    if (!entry.kept) {
      entry.buffers.dispose();
      this.buffers.delete(owner);
    }
    entry.kept = false;
  };
}
