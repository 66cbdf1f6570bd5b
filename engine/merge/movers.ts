import { chaseWithId, firesCues, roundOf } from '../chases/lookup.ts';
import type { Chase } from '../chases/schema.ts';
import { scenesById } from '../direct/scenes.ts';
import type { Scene, Setting } from '../direct/schema.ts';
import type { Source } from '../direct/sources.ts';
import { memoize } from '../memoize.ts';
import { readAttributeAddress } from '../parameters/attributes.ts';
import type { Rig } from '../rig/schema.ts';
import type { State } from '../state.ts';
import { packKeyframes } from '../timelines/keyframes.ts';
import { activeTimelines } from '../timelines/lookup.ts';
import type { Track } from '../timelines/schema.ts';
import { drivesFixtures } from '../timelines/tracks.ts';
import type { Motion } from './plan.ts';

/** A chase of scenes, or a timeline's track on an attribute: sources that take turns as time passes. */
export interface Mover {
  kind: 'chase' | 'timeline';
  /** A chase's scenes in the order of playing, or a track's attribute at 0 and at 1. */
  sources: Source[];
  /** It sets an intensity, which may have to scale the colours that other movers give. */
  dims: boolean;
  /** For a chase. */
  chase?: Chase;
}

export interface Moving {
  mover: Mover;
  motion: Motion;
}

function sourceOf(settings: Setting[], scene?: Scene): Source {
  return { token: settings, scene, settings, inSeconds: 0, outSeconds: 0, curve: 'linear' };
}

const moverOfChase = memoize((chase: Chase, scenes: Scene[]): Mover => {
  const played = roundOf(chase).steps.map(({ scene }) => scenesById(scenes).get(scene!)!);
  const dims = played.some(({ settings }) => settings.some(({ attributes }) => 'intensity' in attributes));
  return { kind: 'chase', sources: played.map((scene) => sourceOf(scene.settings, scene)), dims, chase };
});

const moverOfTrack = memoize(({ address }: Track, rig: Rig): Mover | undefined => {
  const found = readAttributeAddress(rig, address);
  if (typeof found === 'string') return undefined;
  const { target, attribute } = found;
  const sources = [0, 1].map((level) => sourceOf([{ ...target, attributes: { [attribute]: level } }]));
  return { kind: 'timeline', sources, dims: attribute === 'intensity' };
});

const NONE: Moving[] = [];

/** In the order in which they are laid over each other, and the same list for as long as nothing changes. */
export function movingIn({ live, show, rig }: State): Moving[] {
  const grid = live.chases.length > 0 ? live.tempo.grid : undefined;
  return listMoving(activeTimelines(live.timelines, show.timelines), live.chases, show, rig, grid);
}

const listMoving = memoize(
  (
    timelines: ReturnType<typeof activeTimelines>,
    chases: State['live']['chases'],
    show: State['show'],
    rig: Rig,
    grid: State['live']['tempo']['grid'] | undefined,
  ): Moving[] => {
    const ofChases = chases.flatMap(({ id, firstBeat }): Moving | [] => {
      const chase = chaseWithId(show, id)!;
      if (firesCues(chase)) return [];
      const { steps, beats } = roundOf(chase);
      const motion = { grid: grid!, firstBeat, beats, starts: steps.map(({ start }) => start) };
      return { mover: moverOfChase(chase, show.scenes), motion };
    });
    const ofTracks = timelines.flatMap(({ timeline, timing }) =>
      timeline.tracks.filter(drivesFixtures).flatMap((track): Moving | [] => {
        const mover = moverOfTrack(track, rig);
        return mover ? { mover, motion: { timing, keys: packKeyframes(track.keyframes) } } : [];
      }),
    );
    const dimsLast = (a: Moving, b: Moving) => Number(a.mover.dims) - Number(b.mover.dims);
    const moving = [...ofChases.sort(dimsLast), ...ofTracks.sort(dimsLast)];
    return moving.length > 0 ? moving : NONE;
  },
);
