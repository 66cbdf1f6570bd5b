import type { ProgramSource } from './graph.ts';

/** OpenGL ES 3.0 promises 60 components, and `gl_FragCoord` may take four of them. */
const VARYING_COMPONENTS = 56;
const UNIFORM_ARRAY = /^uniform vec4 \w+alues\[\d+\];$/gm;
const UNIFORM_READ = /\b(drawValues|L\d+_values)\[(\d+)\]\.([xyzw]+)/g;

/**
 * Completes a fragment shader with a vertex shader that covers the viewport and hands on the uniforms as flat
 * varyings. llvmpipe gathers a fragment shader's uniform lane by lane, for every pixel, but broadcasts a varying.
 */
export function programSource(fragment: string): ProgramSource {
  const varyings = new Map<string, { declaration: string; read: string }>();
  let components = 0;
  const body = fragment.replace(UNIFORM_READ, (read, array: string, index: string, parts: string) => {
    const name = `${array}_${index}${parts}`;
    if (!varyings.has(name)) {
      if (components + parts.length > VARYING_COMPONENTS) return read;
      components += parts.length;
      varyings.set(name, {
        declaration: `highp ${parts.length > 1 ? `vec${parts.length}` : 'float'} ${name};`,
        read,
      });
    }
    return name;
  });
  const declared = (direction: string) =>
    [...varyings.values()].map(({ declaration }) => `flat ${direction} ${declaration}\n`).join('');
  return {
    fragment: declared('in') + body,
    vertex: `${fragment.match(UNIFORM_ARRAY)?.join('\n') ?? ''}\n${declared('out')}
void main() {
  ${[...varyings].map(([name, { read }]) => `${name} = ${read};`).join('\n  ')}
  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}`,
  };
}

/** The offsets in one of its arrays of values that a program's text reads. */
export function valuesRead({ vertex, fragment }: ProgramSource, uniform: string): number[] {
  return [...(vertex + fragment).matchAll(UNIFORM_READ)].flatMap(([, array, index, parts]) =>
    array === uniform ? [...parts!].map((part) => 4 * Number(index) + 'xyzw'.indexOf(part)) : [],
  );
}
