import { expect, it } from 'vitest';
import { drawsOf } from '../../../engine/graph/graph.ts';
import { structureFrom } from '../../../engine/graph/structure.ts';
import { Studio } from '../../../workers/render/backstage/studio.ts';
import { createContext, DIALECTS } from '../../../workers/render/gl/context.ts';
import { Program } from '../../../workers/render/gl/program.ts';
import { builtIns, sourceShader } from '../../support/looks.ts';

// This is all that ANGLE offers, on macOS and Windows.
const gl = createContext({ software: false, dialects: [DIALECTS.embedded] });
const studio = new Studio(gl);

it.each(Object.entries({ ...builtIns('sources'), ...builtIns('effects'), ...builtIns('transitions') }))(
  '%s is valid GLSL ES 3.00',
  (_, shader) => {
    const draws = drawsOf(studio.graphOf(structureFrom({ shaders: [shader], radial: true })));
    expect(() => draws.forEach((draw) => new Program(gl, draw).dispose())).not.toThrow();
  },
);

it('is stricter than the desktop dialect', () => {
  const shader = sourceShader('void main() { gl_FragColor = vec4(1); }');
  const { last } = studio.graphOf(structureFrom({ shaders: [shader] }));
  const fragment = `${last.fragment}\nfloat whole = 1;`;
  expect(() => new Program(gl, { ...last, fragment })).toThrow(/int|convert|cast/);
});
