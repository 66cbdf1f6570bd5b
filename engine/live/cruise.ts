import { createHash } from 'node:crypto';
import { cueWithId, runningOrder } from '../cues/lookup.ts';
import { memoize } from '../memoize.ts';
import { Refusal } from '../refusal.ts';
import type { Show } from '../show/schema.ts';
import type { Cruise, CruiseSettings, Deck } from './schema.ts';
import { takeCue } from './takes.ts';

export type CruiseAction = 'start' | 'pause' | 'resume' | 'skip' | 'stop';

/** The deck after Cruise Control's next step. The page must hold a cue. */
export function cruiseStep(show: Show, deck: Deck): Deck {
  const order = runningOrder(show, deck.page);
  const { id, cruise } =
    deck.cruise.order === 'shuffle'
      ? draw(deck.cruise, order, deck.position)
      : { id: order[(order.indexOf(deck.position ?? '') + 1) % order.length], cruise: deck.cruise };
  const fadeSeconds = cruise.fadeSeconds ?? undefined;
  return { ...takeCue(show, deck, cueWithId(show, id)!, { fadeSeconds }), cruise, followOn: null };
}

/** Every cue plays once before any plays again, and none twice running. */
const draw = memoize((cruise: Cruise, order: readonly string[], current: string | null) => {
  const others = order.length > 1 ? order.filter((id) => id !== current) : order;
  const played = new Set(cruise.played);
  const fresh = others.filter((id) => !played.has(id));
  const pool = fresh.length > 0 ? fresh : others;
  const seed = createHash('sha256').update(String(cruise.seed)).digest().readUIntLE(0, 6);
  const id = pool[seed % pool.length]!;
  return { id, cruise: { ...cruise, seed, played: fresh.length > 0 ? [...cruise.played, id] : [id] } };
});

export function checkCanCruise(show: Show, page: string | null): void {
  if (runningOrder(show, page).length > 0) return;
  throw page
    ? new Refusal(
        'CONFLICT',
        'Cruise Control cannot play a page with no cues.',
        'Add some with update_cue_page.',
      )
    : new Refusal('CONFLICT', 'Cruise Control has no cues to play.', 'Record some with record_cue.');
}

export function controlCruise(
  show: Show,
  before: Deck,
  action: CruiseAction | undefined,
  settings: Partial<CruiseSettings & Pick<Cruise, 'owner'>>,
  now: number,
): Deck {
  // A new interval counts from now, or a shorter one would already be overdue.
  const since = settings.every ? now : before.cruise.since;
  const deck = { ...before, cruise: { ...before.cruise, ...settings, since } };
  if (!action) return deck;
  const inState = (state: Cruise['state']): Deck => ({
    ...deck,
    followOn: null,
    cruise: { ...deck.cruise, state, since: now },
  });
  if (action === 'stop') return inState('off');
  if (action === 'start') return start(show, inState('playing'), now);
  if (deck.cruise.state === 'off') {
    throw new Refusal(
      'CONFLICT',
      `Cruise Control is off, so it cannot ${action}.`,
      'Use the action "start".',
    );
  }
  if (action === 'skip') return cruiseStep(show, deck);
  if (action === 'pause') return inState('paused');
  return deck.cruise.state === 'paused' ? inState('playing') : deck;
}

/** Carries on from the live cue if it is on the page, and otherwise begins the page now. */
function start(show: Show, deck: Deck, now: number): Deck {
  checkCanCruise(show, deck.page);
  const played = runningOrder(show, deck.page).filter((id) => id === deck.cue);
  const started = { ...deck, cruise: { ...deck.cruise, seed: Math.round(now * 1000), played } };
  return played.length > 0 ? started : cruiseStep(show, { ...started, position: null });
}
