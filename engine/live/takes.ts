import { cueWithId, runningOrder } from '../cues/lookup.ts';
import type { Cue, Quantize } from '../cues/schema.ts';
import { recallOf } from '../direct/recall.ts';
import type { Fade } from '../fades/curves.ts';
import type { Look } from '../looks/schema.ts';
import type { Show } from '../show/schema.ts';
import type { Deck } from './schema.ts';

/** How many takes a plan queues. They get the ids after the current one's. */
export const QUEUE_LENGTH = 8;

export interface GoOptions {
  fadeSeconds?: number;
  quantize?: Quantize;
}

/** A change by hand. Its id jumps past the queue, any of whose takes playback may have started by now. */
export function takeLook(deck: Deck, look: Look, fade: Fade, quantize: Quantize = 'off'): Deck {
  return {
    ...deck,
    take: { id: deck.take.id + QUEUE_LENGTH + 1, fade, quantize, startedAt: null },
    look,
    presses: [],
    paletteFadeSeconds: null,
    cue: null,
    followOn: null,
  };
}

export function takeCue(show: Show, deck: Deck, cue: Cue, options: GoOptions = {}): Deck {
  const fade = { seconds: options.fadeSeconds ?? cue.fadeSeconds, curve: cue.curve };
  const next = takeLook(deck, cue.contents, fade, options.quantize ?? cue.quantize);
  return {
    ...next,
    take: cue.transition ? { ...next.take, transition: cue.transition } : next.take,
    cue: cue.id,
    position: cue.id,
    dueScenes: recallOf(cue, options.fadeSeconds),
    followOn: deck.cruise.state === 'playing' ? null : followOnOf(show, deck.page, cue),
  };
}

function followOnOf(show: Show, page: string | null, cue: Cue): Deck['followOn'] {
  if (!cue.followOn) return null;
  const order = runningOrder(show, runningOrder(show, page).includes(cue.id) ? page : null);
  const next = cueWithId(show, order[order.indexOf(cue.id) + 1]);
  return next ? { cue: next.id, after: cue.followOn } : null;
}
