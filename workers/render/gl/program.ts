import { shaderRejected } from '../../../engine/formats/isf/rejection.ts';
import { imageUnit, SHARED_SAMPLERS } from '../../../engine/graph/draw-values.ts';
import type { Draw, ProgramSource } from '../../../engine/graph/graph.ts';
import { explainCompilerLog } from '../../../engine/graph/compiler-log.ts';
import { GL } from './bindings.ts';
import type { Gl } from './context.ts';

const LOG_BYTES = 8192;

/** A draw, compiled and linked. */
export class Program<D extends Draw = Draw> {
  /** Those of the draw's images that the compiler has found a use for. */
  readonly imagesRead: Draw['images'];
  private readonly name: number;
  private readonly drawValues: number;
  private readonly stageValues: { location: number; stage: number }[];

  constructor(
    private readonly gl: Gl,
    readonly draw: D,
  ) {
    this.name = link(gl, draw);
    const locate = (uniform: string) => gl.getUniformLocation(this.name, uniform);
    this.drawValues = locate('drawValues');
    this.stageValues = draw.values.map(({ uniform, stage }) => ({ location: locate(uniform), stage }));
    gl.useProgram(this.name);
    SHARED_SAMPLERS.forEach((sampler, unit) => gl.uniform1i(locate(sampler), unit));
    draw.images.forEach(({ uniform }, index) => gl.uniform1i(locate(uniform), imageUnit(index)));
    this.imagesRead = draw.images.filter(({ uniform }) => locate(uniform) >= 0);
  }

  use(drawValues: Float32Array, stages: readonly { values: Float32Array }[]): void {
    const { gl } = this;
    gl.useProgram(this.name);
    gl.uniform4fv(this.drawValues, drawValues.length / 4, drawValues);
    for (const { location, stage } of this.stageValues) {
      const { values } = stages[stage]!;
      gl.uniform4fv(location, values.length / 4, values);
    }
  }

  dispose(): void {
    this.gl.deleteProgram(this.name);
  }
}

function link(gl: Gl, { vertex, fragment }: ProgramSource): number {
  const program = gl.createProgram();
  const shaders = [compile(gl, GL.VERTEX_SHADER, vertex), compile(gl, GL.FRAGMENT_SHADER, fragment)];
  for (const shader of shaders) gl.attachShader(program, shader);
  gl.linkProgram(program);
  const linked = new Int32Array(1);
  gl.getProgramiv(program, GL.LINK_STATUS, linked);
  const log = linked[0]
    ? ''
    : [
        ...shaders.map((shader) => readLog(gl.getShaderInfoLog, shader)),
        readLog(gl.getProgramInfoLog, program),
      ].join('');
  for (const shader of shaders) {
    gl.detachShader(program, shader);
    gl.deleteShader(shader);
  }
  if (linked[0]) return program;
  gl.deleteProgram(program);
  throw shaderRejected(explainCompilerLog(log));
}

function compile(gl: Gl, type: number, source: string): number {
  const shader = gl.createShader(type);
  gl.shaderSource(shader, 1, [gl.preamble + source], null);
  gl.compileShader(shader);
  return shader;
}

function readLog(read: Gl['getShaderInfoLog'], name: number): string {
  const log = Buffer.alloc(LOG_BYTES);
  const length = new Int32Array(1);
  read(name, LOG_BYTES, length, log);
  return `${log.toString('utf8', 0, length[0])}\n`;
}
