import { isDeepStrictEqual } from 'node:util';
import { findChase } from '../../engine/chases/lookup.ts';
import { cueWithId, findCue, pageWithId } from '../../engine/cues/lookup.ts';
import type { Cue } from '../../engine/cues/schema.ts';
import { sceneWarnings } from '../../engine/direct/scenes.ts';
import { controlCruise } from '../../engine/live/cruise.ts';
import { findNeighbour, neighbour, turnToPage } from '../../engine/live/go.ts';
import { queuedCue } from '../../engine/live/queue.ts';
import { type GoOptions, takeCue } from '../../engine/live/takes.ts';
import { layerWithAllValues, withAllValues } from '../../engine/looks/stages.ts';
import { cueWarnings, lookWarnings } from '../../engine/looks/warnings.ts';
import { wireWarnings } from '../../engine/modulation/wires.ts';
import { paletteOf } from '../../engine/palettes/lookup.ts';
import { withComposition, withDeck } from '../../engine/show/change.ts';
import type { State } from '../../engine/state.ts';
import { findTimeline } from '../../engine/timelines/lookup.ts';
import type { liveOperations } from '../contract/live.ts';
import { faultsOfLiveLook } from '../media/loads.ts';
import { setAsideWarnings } from '../set-aside.ts';
import { identityOf } from '../wrapper/caller.ts';
import type { Handlers } from './handler.ts';
import { tempoView } from './tempo.ts';
import { transportOf } from './timelines.ts';

const labelOf = ({ number, name }: Cue) => ({ number, name });

function globalsOf({ live }: State) {
  const { hue, saturation, mirrorX, mirrorY } = live.deck.look.composition;
  return { ...live.masters, hue, saturation, mirrorX, mirrorY };
}

function playheadOf({ show, live }: State, now: number) {
  const { deck } = live;
  const cue = cueWithId(show, deck.cue);
  const next = neighbour(show, deck, 'next');
  const queued = queuedCue(show, live, now);
  const page = pageWithId(show, deck.page);
  const { state, every, order, fadeSeconds } = deck.cruise;
  return {
    cue: cue ? { ...labelOf(cue), modified: !isDeepStrictEqual(cue.contents, deck.look) } : null,
    nextCue: next ? labelOf(next) : null,
    queuedCue: queued ? { ...labelOf(queued.cue), inSeconds: queued.inSeconds } : null,
    page: page ? { id: page.id, name: page.name } : null,
    cruiseControl: { state, every, order, fadeSeconds },
  };
}

function fadeOf({ live }: State, now: number) {
  const { fade, startedAt } = live.deck.take;
  const remainingSeconds = fade.seconds - (startedAt === null ? 0 : Math.max(0, now - startedAt));
  const waiting = startedAt === null;
  return waiting || remainingSeconds > 0 ? { seconds: fade.seconds, remainingSeconds, waiting } : undefined;
}

function fire(state: State, cue: Cue, options: GoOptions) {
  const deck = takeCue(state.show, state.live.deck, cue, options);
  const { fade, quantize } = deck.take;
  const warnings = [
    ...cueWarnings(cue, state.library),
    ...sceneWarnings(state, cue.scenes),
    ...wireWarnings(state, cue.contents),
  ];
  return {
    state: withDeck(state, deck),
    result: { ...labelOf(cue), fadeSeconds: fade.seconds, quantize, warnings },
  };
}

export const liveHandlers: Handlers<typeof liveOperations> = {
  get_live_state(state, _input, services) {
    const { show, live, library } = state;
    const { look, take } = live.deck;
    const now = services.now();
    const { settling, remainingSeconds = 0 } = services.renderer.progress();
    const faults = faultsOfLiveLook(state, services.renderer.feeds);
    // Straight after a go, the renderer has not yet seen the fade.
    const fadeAhead = take.startedAt === null ? take.fade.seconds : 0;
    return {
      ...playheadOf(state, now),
      source: look.source && withAllValues(look.source, library),
      palette: paletteOf(show, look.palette),
      effects: look.effects.map((effect) => withAllValues(effect, library)),
      layers: look.layers.map((layer) => layerWithAllValues(layer, library)),
      composition: look.composition,
      modulated: look.modulation && [...new Set(look.modulation.wires.map(({ to }) => to))],
      globals: globalsOf(state),
      tempo: tempoView(live.tempo, now),
      timelines: live.timelines.map(({ id }) => transportOf(state, findTimeline(show, id), now)),
      chases: live.chases.map(({ id }) => ({ id, name: findChase(show, id).name })),
      fade: fadeOf(state, now),
      settling,
      transitionRemainingSeconds: (settling && Math.max(remainingSeconds, fadeAhead)) || undefined,
      warnings: [
        ...lookWarnings(look, library),
        ...setAsideWarnings(state, services.renderer.setAside),
        ...new Set(faults.map(({ message }) => message)),
      ],
    };
  },

  set_globals(before, changes) {
    const { dimmer, blackout, speed, ...composition } = { ...globalsOf(before), ...changes };
    const composed = withComposition(before, composition);
    const state = { ...composed, live: { ...composed.live, masters: { dimmer, blackout, speed } } };
    return { state, result: globalsOf(state) };
  },

  go_cue: (state, { number, ...options }) => fire(state, findCue(state.show, number), options),

  step_cue: (state, { direction, ...options }) =>
    fire(state, findNeighbour(state.show, state.live.deck, direction), options),

  go_page(before, { id }, { now }) {
    const state = withDeck(before, turnToPage(before.show, before.live.deck, id));
    return { state, result: playheadOf(state, now) };
  },

  set_cruise_control(before, { action, page, ...settings }, { now, caller }) {
    const { show, live } = before;
    const paged = page === undefined ? live.deck : turnToPage(show, live.deck, page, 'page');
    const changes = action === 'start' ? { ...settings, owner: identityOf(caller) } : settings;
    const state = withDeck(before, controlCruise(show, paged, action, changes, now));
    return { state, result: playheadOf(state, now) };
  },
};
