import { deleteCue, newCue, nextCueNumber, storeCue } from '../../engine/cues/edit.ts';
import { cuesOf, cueWithNumber, findCue, findPage } from '../../engine/cues/lookup.ts';
import { appendToPage } from '../../engine/cues/pages.ts';
import type { Cue } from '../../engine/cues/schema.ts';
import { sceneWarnings } from '../../engine/direct/scenes.ts';
import { buildLook, buildStage } from '../../engine/looks/build.ts';
import type { StageInput } from '../../engine/looks/schema.ts';
import { stagesOf } from '../../engine/looks/stages.ts';
import { cueWarnings } from '../../engine/looks/warnings.ts';
import { memoize } from '../../engine/memoize.ts';
import { wireWarnings } from '../../engine/modulation/wires.ts';
import { paletteOf } from '../../engine/palettes/lookup.ts';
import { withCueRenumbered } from '../../engine/schedule/references.ts';
import { letGoOf } from '../../engine/show/users.ts';
import type { State } from '../../engine/state.ts';
import type { cueOperations } from '../contract/cues.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';
import { blindLookOf, previewBlind } from './previews.ts';

function view({ show, library, rig }: State, cue: Cue) {
  const { id: _, ...fields } = cue;
  const warnings = [
    ...cueWarnings(cue, library),
    ...sceneWarnings({ show, rig }, cue.scenes),
    ...wireWarnings({ library, rig }, cue.contents),
  ];
  return { ...fields, palette: paletteOf(show, cue.contents.palette), warnings };
}

const searchText = memoize(({ number, name, contents }: Cue, paletteName: string | null) =>
  [number, name, paletteName, ...stagesOf(contents).map(({ path }) => path)].join(' '),
);

function builtTransition(state: State, input: StageInput | null | undefined) {
  return input === undefined
    ? {}
    : { transition: input && buildStage(state, input, 'transition', 'transition.') };
}

export const cueHandlers: Handlers<typeof cueOperations> = {
  list_cues(state, input) {
    const { show } = state;
    const cues = input.page ? cuesOf(show, findPage(show, input.page, 'page')) : show.cues;
    const textOf = (cue: Cue) => searchText(cue, paletteOf(show, cue.contents.palette).name);
    return pageOf(cues, input, textOf, (cue) => ({
      ...view(state, cue),
      ...(input.compact && { contents: undefined }),
    }));
  },

  get_cue: (state, { number }) => view(state, findCue(state.show, number)),

  record_cue(
    state,
    { number = nextCueNumber(state.show), contents, page, overwrite, transition, ...fields },
    context,
  ) {
    const cue = {
      ...((overwrite && cueWithNumber(state.show, number)) || newCue(context.newId(), number)),
      ...fields,
      ...builtTransition(state, transition),
      contents: contents ? buildLook(state, contents, context) : state.live.deck.look,
    };
    const stored = storeCue(state, cue);
    return { state: page ? appendToPage(stored, page, cue) : stored, result: view(state, cue) };
  },

  update_cue(state, { number, newNumber = number, contents, transition, ...fields }, context) {
    const before = findCue(state.show, number);
    const look = contents ? buildLook(state, contents, context, before.contents) : before.contents;
    const cue = {
      ...before,
      ...fields,
      ...builtTransition(state, transition),
      number: newNumber,
      contents: look,
    };
    const schedule = withCueRenumbered(state.schedule, before, newNumber);
    return { state: { ...storeCue(state, cue), schedule }, result: view(state, cue) };
  },

  preview_look(state, { number, contents, ...input }, services) {
    return previewBlind(blindLookOf(state, number, contents), input, services);
  },

  delete_cue(before, { number, force }) {
    const cue = findCue(before.show, number);
    const { state, removedFrom } = letGoOf(
      before,
      { kind: 'cue', id: cue.id, number },
      `Cue ${number}`,
      force,
    );
    const removedFromPages = state.show.pages
      .filter(({ cues }) => cues.includes(cue.id))
      .map(({ name }) => name);
    return {
      state: deleteCue(state, cue),
      result: { number, name: cue.name, removedFromPages, removedFrom },
    };
  },
};
