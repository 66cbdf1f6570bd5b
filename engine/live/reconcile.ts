import { isDeepStrictEqual } from 'node:util';
import { chaseWithId } from '../chases/lookup.ts';
import { cueWithId, pageWithId, runningOrder } from '../cues/lookup.ts';
import { keepStoredScenes } from '../direct/recall.ts';
import { CUT } from '../fades/curves.ts';
import { paletteOf, palettesById } from '../palettes/lookup.ts';
import { BLANK_SHOW, type Show } from '../show/schema.ts';
import { timelineWithId } from '../timelines/lookup.ts';
import type { Deck, Live } from './schema.ts';

/** The live state as it carries on after a restart, when the clock's old times mean nothing. */
export function resumeLive(live: Live, now: number): Live {
  const { deck, tempo } = live;
  return {
    ...live,
    deck: {
      ...deck,
      take: { id: deck.take.id, fade: CUT, quantize: 'off', startedAt: null },
      presses: [],
      cruise: { ...deck.cruise, since: now },
    },
    tempo: { grid: { bpm: tempo.grid.bpm, beat: 0, time: now }, taps: [] },
  };
}

/**
 * Lets go of whatever `after` no longer holds, while the look keeps showing. For every edit of the show and
 * every undo; with the same show twice, for a live state read from disk.
 */
export function reconcileLive(live: Live, before: Show, after: Show): Live {
  const { deck } = live;
  const kept = (id: string | null) => cueWithId(after, id)?.id ?? null;
  const page = pageWithId(after, deck.page)?.id ?? null;
  const canCruise = page === deck.page && runningOrder(after, page).length > 0;
  const timelines = keep(live.timelines, ({ id }) => !!timelineWithId(after, id));
  const chases = keep(live.chases, ({ id }) => !!chaseWithId(after, id)?.steps.length);
  const reconciled: Deck = {
    ...deck,
    ...keepPalette(deck, before, after),
    cue: kept(deck.cue),
    position: keepPosition(deck, runningOrder(before, deck.page), runningOrder(after, page), after),
    page,
    followOn: deck.followOn && kept(deck.followOn.cue) ? deck.followOn : null,
    cruise: canCruise ? deck.cruise : { ...deck.cruise, state: 'off' },
    cursors: deck.cursors.filter(({ id }) => [...timelines, ...chases].some((run) => run.id === id)),
  };
  const direct = keepStoredScenes(live.direct, after);
  const sameDeck = isDeepStrictEqual(reconciled, deck);
  if (sameDeck && direct === live.direct && timelines === live.timelines && chases === live.chases)
    return live;
  return { ...live, deck: sameDeck ? deck : reconciled, direct, timelines, chases };
}

function keep<Item>(items: Item[], passes: (item: Item) => boolean): Item[] {
  return items.every(passes) ? items : items.filter(passes);
}

/** For when another show is opened: the look keeps showing, and nothing refers to the show that is left. */
export function detachLive(live: Live, left: Show): Live {
  return reconcileLive(live, left, BLANK_SHOW);
}

function keepPalette({ look }: Deck, before: Show, after: Show): Partial<Deck> {
  if (typeof look.palette !== 'string') return {};
  const { colors } = paletteOf(before, look.palette);
  const palette = palettesById(after).get(look.palette);
  if (!palette) return { look: { ...look, palette: colors } };
  return isDeepStrictEqual(palette.colors, colors) ? {} : { paletteFadeSeconds: null };
}

/** When the live cue leaves the running order, next still goes to the one that came after it. */
function keepPosition({ position }: Deck, before: readonly string[], after: readonly string[], show: Show) {
  const place = before.indexOf(position ?? '');
  if (place < 0 || after.includes(before[place]!)) return cueWithId(show, position)?.id ?? null;
  const remaining = new Set(after);
  return before.slice(0, place).findLast((id) => remaining.has(id)) ?? null;
}
