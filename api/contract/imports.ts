import { z } from 'zod';
import { typeSummarySchema } from '../../engine/fixture-types/schema.ts';
import { unmappedSchema } from '../../engine/formats/import/schema.ts';
import { importedOutputSchema } from '../../engine/importing/schema.ts';
import { idSchema } from '../../engine/show/text-schema.ts';
import { textFileSchema } from './download.ts';
import { defineOperation } from './operation.ts';
import { fixtureSummarySchema } from './rig-fixtures.ts';

export const importOperations = [
  defineOperation({
    name: 'import_file',
    toolset: 'setup',
    description:
      'Imports fixture types (Open Fixture Library JSON, QLC+ .qxf, GDTF, or a zip of them) or a set-up (MVR, ' +
      'QLC+ .qxw, WLED ledmap.json, Pixelblaze map, xLights layout or .xmodel, CSV or TSV). Give `text` or ' +
      '`base64`. Try it with dryRun first, and read `unmapped`: it lists whatever was left out, and why. ' +
      'It only adds: a different type under an id that is taken gets a numbered id.',
    method: 'POST',
    route: '/imports',
    scope: 'configure',
    input: z.strictObject({
      name: z.string().max(1000).optional().describe("The file's name. It is a label: no path is opened"),
      output: idSchema.optional().describe('The id of the DMX output to patch its fixtures to'),
      useHosts: z
        .boolean()
        .optional()
        .describe('Start sending to the hosts that the file names. By default new outputs send nothing'),
      text: z.string().optional().describe('The content of a text file'),
      base64: z.base64().optional().describe('The bytes of any file'),
    }),
    output: z.strictObject({
      fixtureTypes: z.array(typeSummarySchema),
      fixtures: z.array(fixtureSummarySchema),
      outputs: z.array(importedOutputSchema),
      unmapped: z.array(unmappedSchema),
      notes: z.array(z.string()).describe('What was decided for you, or is left to do'),
    }),
    resource: 'rig',
    destructive: false,
    idempotent: false,
    upload: true,
  }),
  defineOperation({
    name: 'export_patch_sheet',
    description:
      "Gives the patch as CSV for a spreadsheet: each fixture's name, type, output, universe and address. " +
      'import_file reads it back. GET /api/v1/patch-sheet.csv sends it as a file.',
    method: 'GET',
    route: '/patch-sheet',
    download: '/patch-sheet.csv',
    scope: 'read',
    input: z.strictObject({}),
    output: textFileSchema,
    resource: 'rig',
  }),
];
