import { addTypes } from '../../engine/fixture-types/library.ts';
import { summaryOfType } from '../../engine/fixture-types/packing.ts';
import { addSetup } from '../../engine/importing/add-setup.ts';
import { patchSheet } from '../../engine/importing/patch-sheet.ts';
import { invalidField } from '../../engine/refusal.ts';
import type { importOperations } from '../contract/imports.ts';
import { fixtureSummary } from './fixtures.ts';
import { withPrepare, type Handlers } from './handler.ts';

export const importHandlers: Handlers<typeof importOperations> = {
  import_file: withPrepare(
    (_state, { name, text, base64 }, services) => {
      if (!text === !base64) {
        const hint = "Send the file's bytes as the body, or JSON with either `text` or `base64`.";
        throw invalidField('text', text ? 'Given along with base64' : 'The file is missing or empty', hint);
      }
      return services.readImport({ name, text: text || undefined, base64 });
    },
    (before, { name = '', output, useHosts }, context, reading) => {
      // `kept[i]` is `reading.fixtureTypes[i]`, under another id if its own was taken.
      const { state, kept } = addTypes(before, reading.fixtureTypes);
      const options = { label: name || 'Patch', output, useHosts, newId: () => context.newId() };
      const { rig, fixtures, placeholders, report } = addSetup(
        state,
        reading,
        kept.map(({ id }) => id),
        options,
      );
      const result = {
        fixtureTypes: [...new Set(kept), ...placeholders].map(summaryOfType),
        fixtures: fixtures.map((fixture) => fixtureSummary(rig, fixture)),
        outputs: report.outputs,
        unmapped: report.unmapped,
        notes: report.notes,
      };
      return { state: rig === state.rig ? state : { ...state, rig }, result };
    },
  ),

  export_patch_sheet: async ({ rig }) => ({
    name: 'patch-sheet.csv',
    mediaType: 'text/csv; charset=utf-8',
    text: await patchSheet(rig),
  }),
};
