import { addTypes } from '../../engine/fixture-types/library.ts';
import { summaryOfType } from '../../engine/fixture-types/packing.ts';
import { invalidField } from '../../engine/refusal.ts';
import type { importOperations } from '../contract/imports.ts';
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
    (before, _input, _context, reading) => {
      // `kept[i]` is `reading.fixtureTypes[i]`, under another id if its own was taken.
      const { state, kept } = addTypes(before, reading.fixtureTypes);
      const fixtureTypes = [...new Set(kept)].map(summaryOfType);
      return { state, result: { fixtureTypes, fixtures: [], unmapped: reading.unmapped } };
    },
  ),
};
