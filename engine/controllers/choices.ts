import { contentUnder } from '../content/browse.ts';
import type { Library } from '../content/library.ts';
import type { Preset } from '../content/schema.ts';
import { cueWithId } from '../cues/lookup.ts';
import type { Cue } from '../cues/schema.ts';
import { memoize } from '../memoize.ts';
import { palettesById } from '../palettes/lookup.ts';
import type { Palette } from '../palettes/schema.ts';
import { Refusal } from '../refusal.ts';
import type { State } from '../state.ts';
import type { Command } from './schema.ts';

export const CHOICE_KINDS = ['cue', 'source', 'palette'] as const;
export type ChoiceKind = (typeof CHOICE_KINDS)[number];

/** A cue, source or palette as a controller calls it. */
interface Choice {
  /** A cue's own; otherwise the position in its list, from 1. */
  number: number;
  name: string;
  id: string;
  command: Command;
}

/** An OSC address holds no spaces, and people type names in any letter case. */
const loosely = (name: string) =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]/g, '');

function indexed(all: Choice[]) {
  // Reversed, so that the first of a name wins.
  const by = <Key>(keyOf: (choice: Choice) => Key) =>
    new Map(all.toReversed().map((choice) => [keyOf(choice), choice]));
  return {
    all,
    byId: by(({ id }) => id),
    byNumber: by(({ number }) => number),
    byName: by(({ name }) => name),
    byLooseName: by(({ name }) => loosely(name)),
  };
}

const cues = memoize((all: Cue[]) =>
  indexed(
    all.map(({ id, number, name }) => ({
      id,
      number,
      name,
      command: { operation: 'go_cue', input: { number } },
    })),
  ),
);
const sources = memoize((library: Library, presets: Preset[]) =>
  indexed(
    contentUnder(library, presets, '/sources').map(({ path, name }, index) => ({
      id: path,
      number: index + 1,
      name,
      command: { operation: 'activate_content', input: { path } },
    })),
  ),
);
const palettes = memoize((byId: ReadonlyMap<string, Palette>) =>
  indexed(
    [...byId.values()].map(({ id, name }, index) => ({
      id,
      number: index + 1,
      name,
      command: { operation: 'activate_palette', input: { id } },
    })),
  ),
);

function choicesOf({ show, library }: State, kind: ChoiceKind) {
  if (kind === 'cue') return cues(show.cues);
  return kind === 'source' ? sources(library, show.presets) : palettes(palettesById(show));
}

export function liveChoice(state: State, kind: ChoiceKind): Choice | undefined {
  const { cue, look } = state.live.deck;
  const id = { cue: cueWithId(state.show, cue)?.id, source: look.source?.path, palette: look.palette }[kind];
  return typeof id === 'string' ? choicesOf(state, kind).byId.get(id) : undefined;
}

/** By number if it is written as one that exists, and otherwise by name or id. */
export function choiceCalled(state: State, kind: ChoiceKind, called: string): Choice | undefined {
  const { byId, byNumber, byName, byLooseName } = choicesOf(state, kind);
  const numbered = /^\d+(\.\d+)?$/.test(called) ? byNumber.get(Number(called)) : undefined;
  return (
    numbered ??
    byName.get(called) ??
    byId.get(called) ??
    (called ? byLooseName.get(loosely(called)) : undefined)
  );
}

/** `called` may also be `next` or `previous`, which wrap round for sources and palettes. */
export function choose(state: State, kind: ChoiceKind, called: string): Command {
  const way = ['previous', '', 'next'].indexOf(called.toLowerCase()) - 1;
  const stepping = Math.abs(way) === 1;
  if (stepping && kind === 'cue')
    return { operation: 'step_cue', input: { direction: way > 0 ? 'next' : 'back' } };
  const { all } = choicesOf(state, kind);
  const from = (liveChoice(state, kind)?.number ?? (way > 0 ? 0 : 1)) - 1;
  const choice = stepping ? all.at((from + way) % all.length) : choiceCalled(state, kind, called);
  if (choice) return choice.command;
  throw new Refusal('NOT_FOUND', `There is no ${kind} "${called}".`, 'Give its name or its number.');
}
