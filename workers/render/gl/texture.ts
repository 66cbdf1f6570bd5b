import type { Size } from '../../../engine/plan/plan.ts';
import { generateName, GL } from './bindings.ts';
import type { Gl } from './context.ts';

export const FORMATS = {
  color: { internal: GL.RGBA8, layout: GL.RGBA, type: GL.UNSIGNED_BYTE, filter: GL.LINEAR },
  float: { internal: GL.RGBA32F, layout: GL.RGBA, type: GL.FLOAT, filter: GL.LINEAR },
  palette: {
    internal: GL.RGB10_A2,
    layout: GL.RGBA,
    type: GL.UNSIGNED_INT_2_10_10_10_REV,
    filter: GL.NEAREST,
  },
  words: { internal: GL.RGBA32UI, layout: GL.RGBA_INTEGER, type: GL.UNSIGNED_INT, filter: GL.NEAREST },
};
export type Format = (typeof FORMATS)[keyof typeof FORMATS];

/** Textures are set up on a unit that no program reads. Every OpenGL ES 3.0 driver has 32. */
const SCRATCH_UNIT = 31;

export class Texture implements Size {
  protected readonly name: number;

  constructor(
    protected readonly gl: Gl,
    readonly width: number,
    readonly height: number,
    protected readonly format: Format,
    wrap: number = GL.CLAMP_TO_EDGE,
  ) {
    this.name = generateName(gl.genTextures);
    this.bind(SCRATCH_UNIT);
    gl.texImage2D(GL.TEXTURE_2D, 0, format.internal, width, height, 0, format.layout, format.type, null);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MIN_FILTER, format.filter);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAG_FILTER, format.filter);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_WRAP_S, wrap);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_WRAP_T, wrap);
  }

  bind(unit: number): void {
    this.gl.activeTexture(GL.TEXTURE0 + unit);
    this.gl.bindTexture(GL.TEXTURE_2D, this.name);
  }

  upload(texels: ArrayBufferView, rows = this.height): void {
    this.bind(SCRATCH_UNIT);
    this.gl.texSubImage2D(
      GL.TEXTURE_2D,
      0,
      0,
      0,
      this.width,
      rows,
      this.format.layout,
      this.format.type,
      texels,
    );
  }

  dispose(): void {
    this.gl.deleteTextures(1, Uint32Array.of(this.name));
  }
}

/** A texture that can be drawn into. One that holds colours starts transparent black. */
export class Surface extends Texture {
  private readonly framebuffer: number;

  constructor(gl: Gl, width: number, height: number, format: Format = FORMATS.color) {
    super(gl, width, height, format);
    this.framebuffer = generateName(gl.genFramebuffers);
    gl.bindFramebuffer(GL.FRAMEBUFFER, this.framebuffer);
    gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, this.name, 0);
    if (format !== FORMATS.words) gl.clear(GL.COLOR_BUFFER_BIT);
  }

  /** Runs the current program over `width` × `height` pixels. */
  draw(width: number, height: number, firstRow = 0): void {
    this.gl.bindFramebuffer(GL.FRAMEBUFFER, this.framebuffer);
    this.gl.viewport(0, firstRow, width, height);
    this.gl.drawArrays(GL.TRIANGLE_STRIP, 0, 3);
  }

  /** For a program whose own vertex shader places four corners, and so may leave some pixels out. */
  drawQuad(width: number, height: number): void {
    this.gl.bindFramebuffer(GL.FRAMEBUFFER, this.framebuffer);
    this.gl.clear(GL.COLOR_BUFFER_BIT);
    this.gl.viewport(0, 0, width, height);
    this.gl.drawArrays(GL.TRIANGLE_STRIP, 0, 4);
  }

  read(width: number, height: number, pixels: Uint8Array): void {
    this.gl.bindFramebuffer(GL.FRAMEBUFFER, this.framebuffer);
    this.gl.readPixels(0, 0, width, height, this.format.layout, this.format.type, pixels);
  }

  stretchFrom(source: Surface): void {
    const { gl, width, height } = this;
    gl.bindFramebuffer(GL.FRAMEBUFFER, this.framebuffer);
    gl.bindFramebuffer(GL.READ_FRAMEBUFFER, source.framebuffer);
    gl.blitFramebuffer(
      0,
      0,
      source.width,
      source.height,
      0,
      0,
      width,
      height,
      GL.COLOR_BUFFER_BIT,
      GL.NEAREST,
    );
  }

  override dispose(): void {
    this.gl.deleteFramebuffers(1, Uint32Array.of(this.framebuffer));
    super.dispose();
  }
}
