import type { Shader } from '../../engine/formats/isf/shader.ts';
import { compileSizeExpression, type SizeExpression } from '../../engine/formats/isf/size-expression.ts';
import { parameterOffset } from '../../engine/graph/stage-values.ts';
import type { Size } from '../../engine/plan/plan.ts';
import type { StageFrame } from '../../engine/playback/look-frame.ts';
import { GL } from './gl/bindings.ts';
import type { Gl } from './gl/context.ts';
import { type Format, FORMATS, Surface, Texture } from './gl/texture.ts';

/** A pass may be larger than the canvas, but not by so much that one shader exhausts memory. */
const LARGEST_PASS_SIDE = 4096;

/** A named buffer. A pass that reads its own target draws into the spare, and the two then swap. */
export class StageBuffer {
  current: Surface | undefined;
  private spare: Surface | undefined;

  constructor(
    private readonly gl: Gl,
    private readonly format: Format,
  ) {}

  /** Feedback survives a change of size, stretched. */
  resize(width: number, height: number): void {
    const before = this.current;
    if (before?.width === width && before.height === height) return;
    const resized = new Surface(this.gl, width, height, this.format);
    if (before) resized.stretchFrom(before);
    this.dispose();
    this.current = resized;
  }

  swap(): void {
    const current = this.current!;
    this.current = this.spare ?? new Surface(this.gl, current.width, current.height, this.format);
    this.spare = current;
  }

  dispose(): void {
    this.current?.dispose();
    this.spare?.dispose();
    this.current = this.spare = undefined;
  }
}

/** The textures of one stage of one showing look, made when first needed. */
export class StageBuffers {
  private readonly targets = new Map<
    string,
    { buffer: StageBuffer; width?: SizeExpression; height?: SizeExpression }
  >();
  private readonly images = new Map<string, { texture: Texture; version?: number }>();
  private canvas: Size = { width: 1, height: 1 };

  constructor(
    private readonly gl: Gl,
    private readonly shader: Shader,
    private readonly stage: StageFrame,
  ) {}

  /** What a sampler of that name reads. Nothing for an image input that has no picture. */
  texture(name: string, canvas: Size): Texture | undefined {
    if (name === 'inputImage' || !this.shader.images.includes(name)) return this.target(name, canvas).current;
    const supplied = this.stage.images?.get(name) ?? this.shader.pictures.get(name);
    if (!supplied && this.shader.inputCopies.includes(name)) return this.texture('inputImage', canvas);
    if (!supplied) return this.images.get(name)?.texture;
    const texture = this.image(name, supplied);
    const entry = this.images.get(name)!;
    if (entry.version !== supplied.version) texture.upload(supplied.pixels);
    entry.version = supplied.version;
    return texture;
  }

  /** The texture of an image input, made anew if its size differs. */
  image(name: string, { width, height, tiles }: Size & { tiles?: boolean }): Texture {
    const known = this.images.get(name)?.texture;
    if (known?.width === width && known.height === height) return known;
    known?.dispose();
    const texture = new Texture(this.gl, width, height, FORMATS.color, tiles ? GL.REPEAT : GL.CLAMP_TO_EDGE);
    this.images.set(name, { texture });
    return texture;
  }

  /** The buffer that a pass draws into, at the size it should have now. */
  target(name: string, canvas: Size): StageBuffer {
    const { buffer, width, height } = this.targets.get(name) ?? this.createTarget(name);
    this.canvas = canvas;
    buffer.resize(this.side(width, canvas.width), this.side(height, canvas.height));
    return buffer;
  }

  dispose(): void {
    for (const { buffer } of this.targets.values()) buffer.dispose();
    for (const { texture } of this.images.values()) texture.dispose();
  }

  private createTarget(name: string) {
    const pass = this.shader.passes.find(({ target }) => target === name);
    const entry = {
      buffer: new StageBuffer(this.gl, pass?.float ? FORMATS.float : FORMATS.color),
      width: pass?.width ? compileSizeExpression(pass.width) : undefined,
      height: pass?.height ? compileSizeExpression(pass.height) : undefined,
    };
    this.targets.set(name, entry);
    return entry;
  }

  private side(expression: SizeExpression | undefined, canvasSide: number): number {
    if (!expression) return canvasSide;
    const largest = Math.min(this.gl.maxTextureSize, Math.max(LARGEST_PASS_SIDE, canvasSide));
    return Math.min(largest, Math.max(1, Math.floor(expression(this.variable)) || 1));
  }

  private readonly variable = (name: string): number => {
    if (name === 'WIDTH') return this.canvas.width;
    if (name === 'HEIGHT') return this.canvas.height;
    const index = this.shader.parameters.findIndex((parameter) => parameter.name === name);
    return index < 0 ? 0 : this.stage.values[parameterOffset(index)]!;
  };
}
