import { z } from 'zod';
import { RESTARTED_PARTS } from '../../engine/restart-schema.ts';
import { mcpStatusSchema } from './mcp.ts';
import { defineOperation } from './operation.ts';
import { MAX_WAIT_SECONDS, previewInput, previewSchema } from './picture.ts';

const warningSchema = z.object({
  message: z.string(),
  time: z.string().describe('When it last happened'),
  count: z.int(),
});
export type Warning = z.infer<typeof warningSchema>;

const slowSchema = z.object({
  part: z.enum(['look', 'output', 'machine']).describe('machine: neither takes long enough to explain it'),
  look: z.string().describe('The shaders being drawn'),
  frameSeconds: z.number().describe('What the output, or else the look, takes for a frame'),
  budgetSeconds: z.number(),
  newFramesPerSecond: z.number(),
  message: z.string().describe('All of it in words, with what to try'),
});
export type Slow = z.infer<typeof slowSchema>;

const setAsideSchema = z.array(z.object({ look: z.string(), message: z.string() }));

export const statusOperations = [
  defineOperation({
    name: 'get_status',
    description:
      'Says whether the engine is healthy: its version, renderer, frame counts and warnings, such as a damaged ' +
      'file or a failing output. Call it first, and whenever the lights do not do what they should.',
    method: 'GET',
    route: '/status',
    scope: 'read',
    input: z.strictObject({}),
    output: z.object({
      version: z.string(),
      renderer: z.string().describe('The name of the GPU or software renderer'),
      frames: z.object({
        rendered: z.int(),
        sent: z.int(),
        repeated: z.int().describe('Sent again because the next frame was late'),
      }),
      slow: slowSchema.nullable().describe('What is making frames late now'),
      setAside: setAsideSchema.describe('Looks that kept stopping the renderer, and are not drawn'),
      restarts: z.record(z.enum(RESTARTED_PARTS), z.int()).describe('How often each part was started again'),
      show: z.string().nullable().describe('The name of the open show; null if it could not be read'),
      limitingBudgets: z.array(z.string()).describe('The power budgets that are dimming the lights now'),
      testPattern: z.string().nullable().describe('The test that has taken over some of the lights'),
      library: z.object({
        reloading: z.boolean().describe('Changes in the library folder are being taken in'),
        waiting: z.int().describe('Shader files yet to be auditioned'),
        refused: z.int().describe('list_refused_shaders names them'),
      }),
      uptimeSeconds: z.number(),
      mcp: mcpStatusSchema.describe("The engine's own MCP server"),
      warnings: z.array(warningSchema).describe('Since the start, the newest last'),
    }),
  }),
  defineOperation({
    name: 'readmit_looks',
    description:
      'Lets the looks that get_status lists under setAside be drawn again, the live one at once. Change their ' +
      'parameters first: one that still hangs freezes the wall for some seconds, and is set aside again.',
    method: 'POST',
    route: '/live/readmit',
    scope: 'control',
    input: z.strictObject({}),
    output: z.object({ readmitted: z.array(z.string()) }),
    destructive: false,
    idempotent: true,
  }),
  defineOperation({
    name: 'get_preview_image',
    toolset: ['setup', 'live'],
    description:
      'A PNG of what is showing, with dimmer and blackout applied, and figures: brightness, main colours, black ' +
      'and clipped shares, flashes per second. It waits for fades to end, so call it straight after a change to ' +
      'see the result. If time runs out it gives the current frame, marked as settling.',
    method: 'GET',
    route: '/preview.png',
    scope: 'read',
    input: z.strictObject({
      settle: z.boolean().default(true).describe('False answers at once, even in mid-fade'),
      waitSeconds: z
        .number()
        .min(0)
        .max(MAX_WAIT_SECONDS)
        .default(MAX_WAIT_SECONDS)
        .describe('The longest wait'),
      ...previewInput,
      view: z
        .enum(['canvas', 'rig'])
        .default('canvas')
        .describe(
          'rig draws each LED where it hangs, coloured from the bytes sent: scenes, tests and limits included',
        ),
      wiring: z.boolean().default(false).describe('Rig view: the path of the wire'),
      addresses: z.boolean().default(false).describe('Rig view: names and addresses'),
    }),
    output: previewSchema.extend({
      settling: z.boolean().describe('The picture was still on its way to the result'),
      transitionRemainingSeconds: z.number().optional().describe('What is left of a timed fade'),
    }),
    picture: true,
  }),
];
