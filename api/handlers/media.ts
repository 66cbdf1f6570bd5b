import { usesOf } from '../../engine/content/shaders.ts';
import { inputPath, inputsIn } from '../../engine/media/entries.ts';
import { addInput, deleteInput, replaceInput } from '../../engine/media/inputs.ts';
import type { Input } from '../../engine/media/schema.ts';
import { invalidField, messageOf } from '../../engine/refusal.ts';
import { HIDDEN, withoutSecrets } from '../access/secrets.ts';
import type { mediaOperations } from '../contract/media.ts';
import { findFile } from '../media/media-folder.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';

function viewOf({ name, source }: Input) {
  const shown = source.kind === 'stream' ? { ...source, url: withoutSecrets(source.url) } : source;
  return { name, path: inputPath(name), source: shown };
}

/** An address that was read back would otherwise replace the real password. */
function checked(input: Input): Input {
  if (input.source.kind !== 'stream' || !input.source.url.includes(HIDDEN)) return input;
  throw invalidField('source.url', `holds ${HIDDEN}`, 'Give the whole address, with its password.');
}

export const mediaHandlers: Handlers<typeof mediaOperations> = {
  upload_media: {
    perform: ({ name, overwrite, base64 = '' }, { mediaFolder }, call) =>
      mediaFolder.upload(name, overwrite, call.body ?? [Buffer.from(base64, 'base64')], call),
  },

  async get_media(state, { path }, { media }) {
    const file = findFile(state.library, path);
    const info = await media.inspect(file).catch((error: unknown) => {
      throw invalidField('path', `${path} cannot play. ${messageOf(error)}`, 'Replace it with upload_media.');
    });
    return { path, ...info, bytes: file.bytes, usedByCues: usesOf(state, path).cues };
  },

  delete_media: {
    perform: ({ path, force }, { mediaFolder }, call) =>
      mediaFolder.delete(path, force, call).then(() => ({ path })),
  },

  list_inputs: ({ library }, query, { media }) =>
    pageOf(
      inputsIn(library),
      query,
      ({ name }) => name,
      (input) => ({ ...viewOf(input), status: media.statusOf(inputPath(input.name)) }),
    ),

  create_input: (state, input) => ({ state: addInput(state, checked(input)), result: viewOf(input) }),

  update_input: (state, input) => ({ state: replaceInput(state, checked(input)), result: viewOf(input) }),

  delete_input: (state, { name, force }) => ({
    state: deleteInput(state, name, force),
    result: { path: inputPath(name) },
  }),
};
