import type { GlLibraries } from './libraries.ts';

/** The OpenGL ES 3.0 constants in use, which desktop OpenGL 3.3 shares. */
export const GL = {
  TRIANGLE_STRIP: 0x0005,
  DITHER: 0x0bd0,
  TEXTURE_2D: 0x0de1,
  MAX_TEXTURE_SIZE: 0x0d33,
  UNSIGNED_BYTE: 0x1401,
  UNSIGNED_INT: 0x1405,
  FLOAT: 0x1406,
  RGBA: 0x1908,
  RENDERER: 0x1f01,
  NEAREST: 0x2600,
  LINEAR: 0x2601,
  TEXTURE_MAG_FILTER: 0x2800,
  TEXTURE_MIN_FILTER: 0x2801,
  TEXTURE_WRAP_S: 0x2802,
  TEXTURE_WRAP_T: 0x2803,
  REPEAT: 0x2901,
  COLOR_BUFFER_BIT: 0x4000,
  RGBA8: 0x8058,
  RGB10_A2: 0x8059,
  CLAMP_TO_EDGE: 0x812f,
  UNSIGNED_INT_2_10_10_10_REV: 0x8368,
  TEXTURE0: 0x84c0,
  RGBA32F: 0x8814,
  FRAGMENT_SHADER: 0x8b30,
  VERTEX_SHADER: 0x8b31,
  LINK_STATUS: 0x8b82,
  READ_FRAMEBUFFER: 0x8ca8,
  COLOR_ATTACHMENT0: 0x8ce0,
  FRAMEBUFFER: 0x8d40,
  RGBA32UI: 0x8d70,
  RGBA_INTEGER: 0x8d99,
} as const;

interface Marshalled {
  void: undefined;
  int: number;
  uint: number;
  str: string;
  'str*': string[];
  'void*': ArrayBufferView | null;
}
type CType = keyof Marshalled;
type Signature = readonly [result: CType, ...parameters: CType[]];

const SIGNATURES = {
  activeTexture: ['void', 'uint'],
  attachShader: ['void', 'uint', 'uint'],
  bindFramebuffer: ['void', 'uint', 'uint'],
  bindTexture: ['void', 'uint', 'uint'],
  bindVertexArray: ['void', 'uint'],
  blitFramebuffer: ['void', 'int', 'int', 'int', 'int', 'int', 'int', 'int', 'int', 'uint', 'uint'],
  clear: ['void', 'uint'],
  compileShader: ['void', 'uint'],
  createProgram: ['uint'],
  createShader: ['uint', 'uint'],
  deleteFramebuffers: ['void', 'int', 'void*'],
  deleteProgram: ['void', 'uint'],
  deleteShader: ['void', 'uint'],
  deleteTextures: ['void', 'int', 'void*'],
  detachShader: ['void', 'uint', 'uint'],
  disable: ['void', 'uint'],
  drawArrays: ['void', 'uint', 'int', 'int'],
  finish: ['void'],
  framebufferTexture2D: ['void', 'uint', 'uint', 'uint', 'uint', 'int'],
  genFramebuffers: ['void', 'int', 'void*'],
  genTextures: ['void', 'int', 'void*'],
  genVertexArrays: ['void', 'int', 'void*'],
  getIntegerv: ['void', 'uint', 'void*'],
  getProgramInfoLog: ['void', 'uint', 'int', 'void*', 'void*'],
  getProgramiv: ['void', 'uint', 'uint', 'void*'],
  getShaderInfoLog: ['void', 'uint', 'int', 'void*', 'void*'],
  getString: ['str', 'uint'],
  getUniformLocation: ['int', 'uint', 'str'],
  linkProgram: ['void', 'uint'],
  readPixels: ['void', 'int', 'int', 'int', 'int', 'uint', 'uint', 'void*'],
  shaderSource: ['void', 'uint', 'int', 'str*', 'void*'],
  texImage2D: ['void', 'uint', 'int', 'int', 'int', 'int', 'int', 'uint', 'uint', 'void*'],
  texParameteri: ['void', 'uint', 'uint', 'int'],
  texSubImage2D: ['void', 'uint', 'int', 'int', 'int', 'int', 'int', 'uint', 'uint', 'void*'],
  uniform1i: ['void', 'int', 'int'],
  uniform4fv: ['void', 'int', 'int', 'void*'],
  useProgram: ['void', 'uint'],
  viewport: ['void', 'int', 'int', 'int', 'int'],
} as const satisfies Record<string, Signature>;

type Bound<S> = S extends readonly [infer Result extends CType, ...infer Parameters extends CType[]]
  ? (...parameters: { [I in keyof Parameters]: Marshalled[Parameters[I]] }) => Marshalled[Result]
  : never;

export type GlFunctions = { [Name in keyof typeof SIGNATURES]: Bound<(typeof SIGNATURES)[Name]> };

export function bindGl({ gles }: GlLibraries): GlFunctions {
  const bound = Object.entries(SIGNATURES).map(([name, [result, ...parameters]]) => [
    name,
    gles.func(`gl${name[0]!.toUpperCase()}${name.slice(1)}`, result, parameters),
  ]);
  return Object.fromEntries(bound) as GlFunctions;
}

/** Calls one of the `gen…` functions for a single name. */
export function generateName(generate: (count: number, names: Uint32Array) => void): number {
  const names = new Uint32Array(1);
  generate(1, names);
  return names[0]!;
}
