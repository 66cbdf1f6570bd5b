import { expect, it } from 'vitest';
import { CLIP_SHADER } from '../../../engine/media/shaders.ts';
import { Playback } from '../../../engine/playback/playback.ts';
import { lookOf, planOfTakes } from '../../support/looks.ts';

const FADE = { seconds: 2, curve: 'linear' };
const clip = (path, key = path) => lookOf({ shader: CLIP_SHADER, feed: { kind: 'file', path, key } });

function player() {
  const reels = [];
  const playback = new Playback({
    readiness: () => 'ready',
    onTakeStarted: () => undefined,
    openReel(feed, position) {
      const reel = { feed, position, status: 'loading', open: true, shape: new Float32Array(3) };
      reels.push(reel);
      return Object.assign(reel, {
        image: { reel },
        advance: (seconds) => (reel.position += seconds),
        close: () => (reel.open = false),
      });
    },
  });
  return {
    reels,
    playback,
    at: (time, takes, changes) => playback.advance(planOfTakes(takes, changes), time, new Date(0)),
    /** Each look's clip, its position and its weight. */
    showing: () =>
      playback.looks.entries.map(({ value, weight }) => {
        const reel = value.stages[0].images.get('picture')?.reel;
        return [reel?.feed.key, reel?.position, weight];
      }),
  };
}

/** Clip a has been playing since time 0. */
function playing() {
  const made = player();
  const first = [{ id: 1, look: clip('a') }];
  made.at(0, first);
  made.reels[0].status = 'ready';
  made.at(0, first);
  return { ...made, first };
}

it('starts a fade when its clip plays, with each instance at its own position', () => {
  const { reels, at, showing, playback } = playing();
  const again = [{ id: 2, look: clip('a'), fade: FADE }];
  at(5, again);
  expect([showing(), playback.settling]).toEqual([[['a', 5, 1]], true]);
  reels[1].status = 'ready';
  at(5, again);
  at(6, again, { speed: 2 });
  expect(showing()).toEqual([
    ['a', 7, 0.5],
    ['a', 2, 0.5],
  ]);
  at(7, again);
  expect(reels.map(({ open }) => open)).toEqual([false, true]);
});

it("opens a queued take's clip ahead, and closes one that is no longer wanted", () => {
  const { reels, at, showing, first } = playing();
  const queued = (path) => [...first, { id: 2, look: clip(path), after: { amount: 10, unit: 'seconds' } }];
  at(1, queued('b'));
  at(2, queued('c'));
  reels[2].status = 'ready';
  at(9, queued('c'));
  expect(reels.map(({ open }) => open)).toEqual([true, false, true]);
  at(10, queued('c'));
  expect([showing(), reels.length]).toEqual([[['c', 0, 1]], 3]);
});

it('lets a playing clip go on when the next cannot play', () => {
  const { reels, at, showing } = playing();
  const broken = [{ id: 2, look: clip('broken'), fade: FADE }];
  at(1, broken);
  reels[1].status = 'failed';
  for (const time of [1, 2, 3, 4]) at(time, broken);
  expect(showing()).toEqual([['a', 4, 1]]);
});

it('plays on through an edit, and through the fresh start of a look that has run for hours', () => {
  const { reels, at, showing, first } = playing();
  at(2, first);
  const edited = [{ id: 1, look: clip('a', 'a, filled') }];
  at(3, edited);
  at(4, edited);
  expect(showing()).toEqual([['a', 4, 1]]);
  reels[1].status = 'ready';
  for (const time of [5, 20_000, 20_001, 20_002, 20_005]) at(time, edited);
  expect([showing(), reels.length]).toEqual([[['a, filled', 20_005, 1]], 2]);
});
