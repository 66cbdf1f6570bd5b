import type { Source } from '../direct/sources.ts';
import { CUT, fadeProgress } from '../fades/curves.ts';
import type { Attribute } from '../fixture-types/schema.ts';
import type { MappedFixture } from '../rig/channel-map.ts';
import type { UnitControl } from '../rig/personality.ts';
import type { PlacedRig } from './placed-rig.ts';
import type { TimedFade } from './plan.ts';
import { winnersOf, type Grip, type Winner } from './winners.ts';

/** The values between two of theirs mean something else, such as a strobe or a reset. */
const SNAPPING: readonly Attribute[] = ['shutter', 'colorWheel', 'gobo', 'prism', 'other'];
export const snaps = ({ attribute }: UnitControl) => SNAPPING.includes(attribute);
export const RELEASED: Winner = { keep: 1, add: 0, sources: [] };

/** One control of one fixture, on its way from one grip to the next. */
export interface Hold {
  mapped: MappedFixture;
  control: UnitControl;
  from: Grip;
  to: Winner;
  fade: TimedFade;
}

const keyOf = ({ mounted }: MappedFixture, { coarse, attribute }: UnitControl) =>
  `${coarse} ${attribute} ${mounted.fixture.id}`;
export const endOf = ({ start, seconds }: TimedFade) => start + seconds;

/**
 * Fades each control by itself, from wherever it stands to its winner's value. So nothing jumps when a fade is
 * interrupted, a cut elsewhere leaves a slow move alone, and nothing dips between two scenes that agree.
 */
export class Holds {
  all: readonly Hold[] = [];
  private holds = new Map<string, Hold>();
  private tokens = new Set<object>();
  private started = false;

  get(mapped: MappedFixture, control: UnitControl): Hold | undefined {
    return this.holds.get(keyOf(mapped, control));
  }

  update(place: () => PlacedRig, sources: Source[], releaseSeconds: number | null, now: number): void {
    const before = this.holds;
    const tokens = new Set(sources.map(({ token }) => token));
    const fades = new Map<string, TimedFade>();

    /** A source that has come sets the pace; otherwise one that has gone; otherwise the one that was edited. */
    const fadeTo = (to: Winner, was: Winner) => {
      const come = to.sources.findLast(({ token }) => !this.tokens.has(token));
      const gone = was.sources.find(({ token }) => !tokens.has(token));
      const { curve, inSeconds, outSeconds } = come ?? gone ?? was.sources[0] ?? to.sources[0]!;
      return { curve, seconds: come ? inSeconds : ((gone && releaseSeconds) ?? outSeconds) };
    };
    const move = (mapped: MappedFixture, control: UnitControl, to: Winner) => {
      const key = keyOf(mapped, control);
      const old = before.get(key);
      if (old?.to.keep === to.keep && old.to.add === to.add) {
        if (to !== RELEASED || endOf(old.fade) > now) this.holds.set(key, { ...old, mapped, control, to });
        return;
      }
      // What was up before a restart is there from the first frame.
      const cuts = !this.started || snaps(control);
      const { seconds, curve } = cuts ? CUT : fadeTo(to, old?.to ?? RELEASED);
      const fade = fades.get(curve + seconds) ?? { seconds, curve, start: now };
      fades.set(curve + seconds, fade);
      this.holds.set(key, { mapped, control, from: old ? gripAt(old, now) : RELEASED, to, fade });
    };

    this.holds = new Map();
    for (const [mapped, winners] of sources.length > 0 ? winnersOf(place(), sources) : []) {
      for (const [control, winner] of winners) move(mapped, control, winner);
    }
    for (const [key, old] of before) {
      if (this.holds.has(key)) continue;
      const [mapped] = place().patched([old.mapped.mounted.fixture]);
      const control = mapped?.mounted.personality.channels[old.control.coarse]?.control;
      if (mapped && control && keyOf(mapped, control) === key) move(mapped, control, RELEASED);
    }
    this.all = [...this.holds.values()];
    this.tokens = tokens;
    this.started = true;
  }
}

function gripAt({ from, to, fade }: Hold, time: number): Grip {
  const progress = fadeProgress(fade, fade.start, time);
  return {
    keep: from.keep + (to.keep - from.keep) * progress,
    add: from.add + (to.add - from.add) * progress,
  };
}
