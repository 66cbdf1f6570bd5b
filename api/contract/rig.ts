import { z } from 'zod';
import { canvasSchema } from '../../engine/rig/schema.ts';
import { defineOperation } from './operation.ts';
import { fixtureOperations } from './rig-fixtures.ts';
import { geometryOperations } from './rig-geometry.ts';
import { groupOperations } from './rig-groups.ts';
import { outputOperations } from './rig-outputs.ts';
import { placementOperations } from './rig-placement.ts';

export const rigOperations = [
  defineOperation({
    name: 'get_canvas',
    toolset: 'setup',
    description: 'Reads the size of the picture that looks are drawn on, and the frame rate of all outputs.',
    method: 'GET',
    route: '/canvas',
    scope: 'read',
    input: z.strictObject({}),
    output: canvasSchema,
    resource: 'rig.canvas',
  }),
  defineOperation({
    name: 'update_canvas',
    toolset: 'setup',
    description:
      'Changes the canvas size or the frame rate. Fixtures keep their places, which run from 0 to 1. ' +
      "Give the canvas the wall's proportions, so that circles stay round.",
    method: 'PATCH',
    route: '/canvas',
    scope: 'configure',
    input: canvasSchema.partial(),
    output: canvasSchema,
    resource: 'rig.canvas',
    destructive: false,
    idempotent: true,
  }),
  ...outputOperations,
  ...fixtureOperations,
  ...groupOperations,
  ...geometryOperations,
  ...placementOperations,
];
