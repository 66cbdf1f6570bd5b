import { emptyHistory } from '../../engine/history/history.ts';
import { sceneWarnings } from '../../engine/direct/scenes.ts';
import { settingWarnings } from '../../engine/direct/settings.ts';
import type { Shader } from '../../engine/formats/isf/shader.ts';
import { detachLive } from '../../engine/live/reconcile.ts';
import { cueWarnings } from '../../engine/looks/warnings.ts';
import { eachInSlices } from '../../engine/pacer.ts';
import { Refusal, invalidField } from '../../engine/refusal.ts';
import { showFileSchema } from '../../engine/shelf/schema.ts';
import {
  checkRoomForShow,
  findClosed,
  isOpen,
  openName,
  sameName,
  showNames,
  switchTo,
} from '../../engine/shelf/shelf.ts';
import { adoptShaders, holds, parseShaders, shadersOf } from '../../engine/shelf/show-file.ts';
import { showWarnings } from '../../engine/show/check.ts';
import { BLANK_SHOW, type Show } from '../../engine/show/schema.ts';
import type { State } from '../../engine/state.ts';
import { parseSentJson } from '../../engine/formats/sent-json.ts';
import { decodeShowAs } from '../../engine/storage/decode-show.ts';
import { FORMAT_VERSION } from '../../engine/storage/document.ts';
import type { showOperations } from '../contract/shows.ts';
import { audition } from './audition.ts';
import { withPrepare, type Handlers, type Services } from './handler.ts';
import { pageOf } from './paging.ts';

function summary(name: string, show: Show, { library, rig }: State) {
  const scenes = show.scenes.map(({ id }) => id);
  const warnings = [...showWarnings(show, library), ...sceneWarnings({ show, rig }, scenes)];
  return { name, cueCount: show.cues.length, warnings };
}

/** Each part's warnings are remembered, so the summary of a large show then keeps no live control waiting. */
async function findWarningsAhead({ cues, scenes }: Show, { library, rig }: State): Promise<void> {
  await eachInSlices(cues, (cue) => cueWarnings(cue, library));
  await eachInSlices(scenes, ({ settings }) => settingWarnings(settings, rig));
}

function withOpen(state: State) {
  return { state, result: summary(openName(state.shelf), state.show, state) };
}

function opening(state: State, name: string, show: Show): State {
  const shelf = switchTo(state.shelf, name, state.show);
  return { ...state, shelf, show, live: detachLive(state.live, state.show), history: emptyHistory() };
}

async function storedShow(
  state: State,
  name: string,
  services: Services,
): Promise<{ name: string; show: Show }> {
  if (isOpen(state.shelf, name)) return { name: openName(state.shelf), show: state.show };
  const closed = findClosed(state.shelf, name);
  return { name: closed.name, show: closed.show ?? (await services.readShow(closed.name)) };
}

function documentIn({ show, base64 }: { show?: unknown; base64?: string }): unknown {
  if ((show === undefined) === (base64 === undefined)) {
    throw invalidField('show', 'Give either show or base64', 'Send {"show": …} with what export_show gave.');
  }
  const json = show ?? parseSentJson(Buffer.from(base64!, 'base64'), 'The file');
  // A saved REST reply still has its envelope.
  return typeof json === 'object' && json !== null && 'data' in json ? json.data : json;
}

export const showHandlers: Handlers<typeof showOperations> = {
  list_shows({ shelf }, input) {
    const names = [shelf.open ?? [], shelf.closed.map(({ name }) => name).sort()].flat();
    return pageOf(names, input, String, (name) => ({ name, open: name === shelf.open }));
  },

  new_show(state, { name }) {
    checkRoomForShow(state.shelf, name);
    return withOpen(opening(state, name, BLANK_SHOW));
  },

  open_show: withPrepare(
    // A show that is unknown here may yet be made by an earlier write of the same batch.
    async (state, { name }, services) => {
      if (!showNames(state.shelf).some((known) => sameName(known, name))) return undefined;
      const stored = await storedShow(state, name, services);
      await findWarningsAhead(stored.show, state);
      return stored;
    },
    (state, { name }, _context, stored) => {
      if (isOpen(state.shelf, name)) return withOpen(state);
      const closed = findClosed(state.shelf, name);
      return withOpen(opening(state, closed.name, closed.show ?? stored!.show));
    },
  ),

  save_show_as: withPrepare(
    (state) => findWarningsAhead(state.show, state),
    (state, { name }) => {
      checkRoomForShow(state.shelf, name);
      return withOpen({ ...state, shelf: switchTo(state.shelf, name, state.show) });
    },
  ),

  delete_show(state, { name }) {
    const { shelf } = state;
    if (isOpen(shelf, name)) {
      throw new Refusal('CONFLICT', `"${shelf.open}" is the open show.`, 'Open another one first.');
    }
    const doomed = findClosed(shelf, name);
    const closed = shelf.closed.filter((entry) => entry !== doomed);
    return { state: { ...state, shelf: { ...shelf, closed } }, result: { name: doomed.name } };
  },

  async export_show(state, input, services) {
    const { name, show } = await storedShow(state, input.name ?? openName(state.shelf), services);
    return { formatVersion: FORMAT_VERSION, name, ...show, shaders: await shadersOf(show, state.library) };
  },

  import_show: withPrepare(
    async (state, input, services) => {
      const {
        name,
        shaders: sources,
        ...show
      } = await decodeShowAs(showFileSchema, documentIn(input), 'The show');
      const shaders = await parseShaders(sources);
      // Packs hold many copies, and each text needs only one audition.
      const tried = new Map<string, Shader>();
      for (const [path, shader] of shaders) {
        if (holds(state.library, path, shader)) continue;
        if (!tried.has(shader.id)) tried.set(shader.id, (await audition(state, shader, services)).shader);
        shaders.set(path, tried.get(shader.id)!);
      }
      await findWarningsAhead(show, state);
      return { name: input.name ?? name, show, shaders };
    },
    (state, _input, _context, { name, ...file }) => {
      if (name === undefined)
        throw invalidField('name', 'Required, as the document has none', 'Give a name.');
      checkRoomForShow(state.shelf, name);
      const { show, library, added } = adoptShaders(state.library, file.show, file.shaders);
      const shelf = { ...state.shelf, closed: [...state.shelf.closed, { name, show }] };
      // Undoing past this point would take the shaders away from the new show.
      const next = { ...state, shelf, library, history: added.length > 0 ? emptyHistory() : state.history };
      return { state: next, result: { ...summary(name, show, next), addedShaders: added } };
    },
  ),
};
