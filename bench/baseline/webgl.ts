import { createRequire } from 'node:module';

type Constant =
  | 'ARRAY_BUFFER'
  | 'CLAMP_TO_EDGE'
  | 'COLOR_ATTACHMENT0'
  | 'FLOAT'
  | 'FRAGMENT_SHADER'
  | 'FRAMEBUFFER'
  | 'LINEAR'
  | 'LINK_STATUS'
  | 'RGBA'
  | 'STATIC_DRAW'
  | 'TEXTURE0'
  | 'TEXTURE_2D'
  | 'TEXTURE_MIN_FILTER'
  | 'TEXTURE_WRAP_S'
  | 'TEXTURE_WRAP_T'
  | 'TRIANGLES'
  | 'UNSIGNED_BYTE'
  | 'VERTEX_SHADER';
type Creation = `create${'Buffer' | 'Framebuffer' | 'Program' | 'Shader' | 'Texture'}`;
type Command =
  | `bind${'AttribLocation' | 'Buffer' | 'Framebuffer' | 'Texture'}`
  | `uniform${'1f' | '1i' | '2f'}`
  | 'activeTexture'
  | 'attachShader'
  | 'bufferData'
  | 'compileShader'
  | 'drawArrays'
  | 'enableVertexAttribArray'
  | 'framebufferTexture2D'
  | 'linkProgram'
  | 'readPixels'
  | 'shaderSource'
  | 'texImage2D'
  | 'texParameteri'
  | 'useProgram'
  | 'vertexAttribPointer'
  | 'viewport';

/** The part of WebGL 2 in use. `gl` is optional, so the build cannot lean on its types. */
export type WebGl = Record<Constant, number> &
  Record<Creation, (type?: number) => object> &
  Record<Command, (...values: unknown[]) => void> & {
    getProgramParameter(program: object, name: number): unknown;
    getShaderInfoLog(shader: object): string;
    getUniformLocation(program: object, name: string): object | null;
  };

const VERTEX_SHADER = `#version 300 es
in vec2 corner;
out vec2 isf_FragNormCoord;
void main() {
  isf_FragNormCoord = corner * 0.5 + 0.5;
  gl_Position = vec4(corner, 0.0, 1.0);
}`;

/** A context with one triangle, bound for good, that covers the canvas. */
export function createContext(width: number, height: number): WebGl {
  const create = createRequire(import.meta.url)('gl') as (w: number, h: number, o: object) => WebGl | null;
  const gl = create(1, 1, { createWebGL2Context: true, depth: false });
  if (!gl) throw new Error('The gl package gave no context. On Linux it needs an X display.');
  gl.viewport(0, 0, width, height);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  return gl;
}

export function createProgram(gl: WebGl, fragmentSource: string): object {
  const program = gl.createProgram();
  const compile = (type: number, source: string) => {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return gl.getShaderInfoLog(shader);
  };
  const log = compile(gl.VERTEX_SHADER, VERTEX_SHADER) + compile(gl.FRAGMENT_SHADER, fragmentSource);
  gl.bindAttribLocation(program, 0, 'corner');
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`A shader did not compile: ${log}`);
  return program;
}

export function createTexture(gl: WebGl, width: number, height: number, pixels: Uint8Array | null): object {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}

export interface Surface {
  texture: object;
  framebuffer: object;
}

export function createSurface(gl: WebGl, width: number, height: number): Surface {
  const texture = createTexture(gl, width, height, null);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  return { texture, framebuffer };
}
