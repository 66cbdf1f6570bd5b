import type { Shader } from '../../engine/formats/isf/shader.ts';
import { compileSizeExpression, type SizeExpression } from '../../engine/formats/isf/size-expression.ts';
import { parameterOffset } from '../../engine/graph/stage-values.ts';
import type { Size } from '../../engine/plan/plan.ts';
import type { Gl } from './gl/context.ts';
import { type Format, FORMATS, Surface } from './gl/texture.ts';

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

/** The buffers of one stage of one showing look, made when first needed. */
export class StageBuffers {
  lastFrame = 0;
  private readonly buffers = new Map<
    string,
    { buffer: StageBuffer; width?: SizeExpression; height?: SizeExpression }
  >();
  private canvas: Size = { width: 1, height: 1 };

  constructor(
    private readonly gl: Gl,
    private readonly shader: Shader,
    private readonly values: Float32Array,
  ) {}

  /** The buffer of that name at the size it should have now. Nothing for an image that is never drawn. */
  get(name: string, canvas: Size): StageBuffer | undefined {
    const entry = this.buffers.get(name) ?? this.create(name);
    if (!entry) return undefined;
    this.canvas = canvas;
    entry.buffer.resize(this.side(entry.width, canvas.width), this.side(entry.height, canvas.height));
    return entry.buffer;
  }

  dispose(): void {
    for (const { buffer } of this.buffers.values()) buffer.dispose();
  }

  private create(name: string) {
    if (name !== 'inputImage' && this.shader.images.includes(name)) return undefined;
    const pass = this.shader.passes.find(({ target }) => target === name);
    const entry = {
      buffer: new StageBuffer(this.gl, pass?.float ? FORMATS.float : FORMATS.color),
      width: pass?.width ? compileSizeExpression(pass.width) : undefined,
      height: pass?.height ? compileSizeExpression(pass.height) : undefined,
    };
    this.buffers.set(name, entry);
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
    return index < 0 ? 0 : this.values[parameterOffset(index)]!;
  };
}
