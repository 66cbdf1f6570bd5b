import { z } from 'zod';
import { fadeSecondsSchema } from '../../engine/cues/schema.ts';
import { sceneSchema } from '../../engine/direct/schema.ts';
import { idSchema } from '../../engine/show/text-schema.ts';
import { forceInput, removedFromSchema, warningsSchema } from './cues.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

const sceneFields = sceneSchema.omit({ id: true }).partial().shape;
const sceneViewSchema = sceneSchema.extend({
  active: z.boolean(),
  usedByCues: z.array(z.number()),
  warnings: warningsSchema,
});
const fadeInput = fadeSecondsSchema.optional().describe("By default the scene's own");

export const sceneOperations = [
  defineOperation({
    name: 'list_scenes',
    description: 'Lists the scenes: stored attributes of fixtures, such as positions of moving heads.',
    method: 'GET',
    route: '/scenes',
    scope: 'read',
    input: z.strictObject(listInput()),
    output: listOf(sceneViewSchema.omit({ settings: true })),
    resource: 'show.scenes',
  }),
  defineOperation({
    name: 'get_scene',
    description: 'Reads a scene with its settings. The warnings say what of it this rig cannot play.',
    method: 'GET',
    route: '/scenes/:id',
    scope: 'read',
    input: z.strictObject({ id: idSchema }),
    output: sceneViewSchema,
    resource: 'show.scenes',
  }),
  defineOperation({
    name: 'record_scene',
    description:
      'Stores a scene: what set_attributes holds now, or the settings given. By default it has priority 50 and ' +
      "cuts in. The lights do not change: play it with recall_scene or from a cue's scenes, and call " +
      'release_attributes, since attributes set by hand beat every scene.',
    method: 'POST',
    route: '/scenes',
    scope: 'configure',
    input: z.strictObject({ ...sceneFields, name: sceneSchema.shape.name }),
    output: sceneViewSchema,
    resource: 'show.scenes',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'update_scene',
    description:
      'Edits a scene; what is left out stays, and settings replace the stored ones whole. If the scene is ' +
      'active, the lights fade to the change.',
    method: 'PATCH',
    route: '/scenes/:id',
    scope: 'configure',
    input: z.strictObject({
      id: idSchema,
      ...sceneFields,
      capture: z.boolean().default(false).describe('Add what set_attributes holds now'),
    }),
    output: sceneViewSchema,
    resource: 'show.scenes',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'delete_scene',
    description:
      'Deletes a scene, releasing it if it is active. If cues, chases or the schedule use it, it is refused and names them.',
    method: 'DELETE',
    route: '/scenes/:id',
    scope: 'configure',
    input: z.strictObject({
      id: idSchema,
      force: forceInput,
    }),
    output: z.object({
      id: z.string(),
      name: z.string(),
      removedFromCues: z.array(z.number()),
      removedFrom: removedFromSchema,
    }),
    resource: 'show.scenes',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'recall_scene',
    description:
      'Fades a scene in over the canvas and over scenes of no higher priority. It stays until release_scene.',
    method: 'POST',
    route: '/live/scenes/recall',
    scope: 'control',
    input: z.strictObject({ id: idSchema, fadeSeconds: fadeInput }),
    output: z.object({ id: z.string(), name: z.string(), fadeSeconds: z.number(), warnings: warningsSchema }),
    resource: 'live',
    destructive: false,
    idempotent: true,
  }),
  defineOperation({
    name: 'release_scene',
    description: 'Fades a scene out, to whatever lies under it. Without an id, all active scenes.',
    method: 'POST',
    route: '/live/scenes/release',
    scope: 'control',
    input: z.strictObject({ id: idSchema.optional(), fadeSeconds: fadeInput }),
    output: z.object({ released: z.array(z.string()).describe('Ids') }),
    resource: 'live',
    destructive: false,
    idempotent: true,
  }),
];
