import { readFileSync } from 'node:fs';
import { interpolate, rgb } from 'culori';
import { parseShader } from '../../engine/formats/isf/header.ts';
import type { Shader } from '../../engine/formats/isf/shader.ts';
import { packagePath } from '../../engine/package.ts';
import type { Size } from '../../engine/plan/plan.ts';
import { createContext, createProgram, createSurface, createTexture } from './webgl.ts';
import type { Surface, WebGl } from './webgl.ts';

const PALETTE_SIZE = 256;
const BEATS_PER_SECOND = 2;

const PRELUDE = `#version 300 es
precision highp float;
precision highp int;
in vec2 isf_FragNormCoord;
out vec4 fragColor;
uniform vec2 RENDERSIZE;
uniform float TIME, TIMEDELTA, BEAT;
uniform sampler2D paletteTexture;
#define IMG_NORM_PIXEL(image, uv) texture(image, uv)
#define IMG_THIS_PIXEL(image) texture(image, isf_FragNormCoord)
vec3 palette(float t) {
  return texture(paletteTexture, vec2((t * ${PALETTE_SIZE - 1}.0 + 0.5) / ${PALETTE_SIZE}.0, 0.5)).rgb;
}`;

/** Draws one stage over the picture so far, and gives the new picture. */
type Stage = (input: Surface | undefined, time: number, delta: number) => Surface | undefined;

/**
 * Renders shader files, such as `/sources/plasma`, one full-canvas pass at a time with default parameters.
 * The function returned gives RGBA, bottom row first, in a buffer that it reuses.
 */
export function createRenderer(canvas: Size, paths: string[], colors: string[]) {
  const { width, height } = canvas;
  const gl = createContext(width, height);
  gl.activeTexture(gl.TEXTURE0 + 1);
  const stages = paths.map((path) =>
    createStage(gl, canvas, parseShader(readFileSync(packagePath(`shaders${path}.fs`), 'utf8'))),
  );
  gl.activeTexture(gl.TEXTURE0);
  createTexture(gl, PALETTE_SIZE, 1, palettePixels(colors));
  const pixels = new Uint8Array(width * height * 4);
  return (time: number, delta: number): Uint8Array => {
    let picture: Surface | undefined;
    for (const stage of stages) picture = stage(picture, time, delta);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
  };
}

function createStage(gl: WebGl, { width, height }: Size, shader: Shader): Stage {
  const images = [...shader.images, ...shader.passes.flatMap((pass) => pass.target ?? [])];
  const speed = shader.parameters.find(({ name }) => name === shader.speedParameter)?.default[0] ?? 1;
  const latest = new Map<string | undefined, Surface | undefined>();
  const passes = shader.passes.map(({ target, persistent }, index) => {
    const program = createProgram(gl, fragmentSource(shader, images, index));
    const uniform = (name: string) => gl.getUniformLocation(program, name);
    gl.useProgram(program);
    gl.uniform2f(uniform('RENDERSIZE'), width, height);
    images.forEach((name, unit) => gl.uniform1i(uniform(name), unit + 1));
    for (const { name, type, default: value } of shader.parameters) {
      gl[type === 'float' ? 'uniform1f' : 'uniform1i'](uniform(name), value[0]);
    }
    const surfaces = Array.from({ length: persistent ? 2 : 1 }, () => createSurface(gl, width, height));
    if (persistent) latest.set(target, surfaces[0]);
    return { program, target, surfaces, clocks: ['TIME', 'TIMEDELTA', 'BEAT'].map(uniform) };
  });
  return (input, time, delta) => {
    latest.set('inputImage', input);
    let output: Surface | undefined;
    for (const { program, target, surfaces, clocks } of passes) {
      output = surfaces.reverse()[0]!;
      gl.bindFramebuffer(gl.FRAMEBUFFER, output.framebuffer);
      gl.useProgram(program);
      gl.uniform1f(clocks[0], time * speed);
      gl.uniform1f(clocks[1], delta * speed);
      gl.uniform1f(clocks[2], time * BEATS_PER_SECOND);
      for (const [unit, name] of images.entries()) {
        const image = latest.get(name);
        gl.activeTexture(gl.TEXTURE0 + unit + 1);
        gl.bindTexture(gl.TEXTURE_2D, image && image !== output ? image.texture : null);
      }
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      latest.set(target, output);
    }
    return output;
  };
}

/** `PASSINDEX` is a constant, so that a pass never pays for another's branch. */
function fragmentSource(shader: Shader, images: string[], passIndex: number): string {
  return [
    PRELUDE,
    `#define PASSINDEX ${passIndex}`,
    ...images.map((name) => `uniform sampler2D ${name};`),
    ...shader.parameters.map(({ name, type }) => `uniform ${type === 'long' ? 'int' : type} ${name};`),
    shader.source.replaceAll('gl_FragColor', 'fragColor'),
  ].join('\n');
}

function palettePixels(colors: string[]): Uint8Array {
  const colorAt = interpolate(colors, 'oklab');
  const channels = Array.from({ length: PALETTE_SIZE }, (_, index) => {
    const { r, g, b } = rgb(colorAt(index / (PALETTE_SIZE - 1)));
    return [r * 255, g * 255, b * 255, 255];
  });
  return new Uint8Array(Uint8ClampedArray.from(channels.flat()));
}
