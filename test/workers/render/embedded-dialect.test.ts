import { expect, it } from 'vitest';
import { structureFrom } from '../../../engine/graph/structure.ts';
import { Studio } from '../../../workers/render/backstage/studio.ts';
import { createContext, DIALECTS } from '../../../workers/render/gl/context.ts';
import { builtIns } from '../../support/looks.ts';

// This is all that ANGLE offers, on macOS and Windows.
const studio = new Studio(createContext({ software: false, dialects: [DIALECTS.embedded] }));

it.each(Object.entries({ ...builtIns('sources'), ...builtIns('effects'), ...builtIns('transitions') }))(
  '%s is valid GLSL ES 3.00',
  (_, shader) => {
    expect(
      studio.compile(structureFrom({ shaders: [shader], radial: true }), { width: 8, height: 8 }).omissions,
    ).toEqual([]);
  },
);
