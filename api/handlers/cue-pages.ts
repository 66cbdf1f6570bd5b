import { cuesOf, findPage } from '../../engine/cues/lookup.ts';
import { cueIdsOf, deletePage, storePage } from '../../engine/cues/pages.ts';
import type { CuePage } from '../../engine/cues/schema.ts';
import type { State } from '../../engine/state.ts';
import type { cuePageOperations } from '../contract/cue-pages.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';

const view = ({ show }: State, page: CuePage) => ({
  ...page,
  cues: cuesOf(show, page).map(({ number }) => number),
});

export const cuePageHandlers: Handlers<typeof cuePageOperations> = {
  list_cue_pages: (state, input) =>
    pageOf(
      state.show.pages,
      input,
      ({ name }) => name,
      (page) => view(state, page),
    ),

  create_cue_page(state, { name, cues, position }, context) {
    const page = { id: context.newId(), name, cues: cueIdsOf(state.show, cues) };
    return { state: storePage(state, page, position), result: view(state, page) };
  },

  update_cue_page(state, { id, name, cues, position }) {
    const before = findPage(state.show, id);
    const page = { id, name: name ?? before.name, cues: cues ? cueIdsOf(state.show, cues) : before.cues };
    return { state: storePage(state, page, position), result: view(state, page) };
  },

  delete_cue_page(state, { id }) {
    const page = findPage(state.show, id);
    return { state: deletePage(state, page), result: view(state, page) };
  },
};
