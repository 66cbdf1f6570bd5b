import { controlsFor } from '../direct/settings.ts';
import { fixturesOf } from '../direct/targets.ts';
import type { Deck } from '../live/schema.ts';
import { cappedValue, carriesBrightness, darkValue, dimmerExponent } from '../merge/control-values.ts';
import { endOf } from '../merge/holds.ts';
import { livingRuns, type PlacedRig } from '../merge/placed-rig.ts';
import type { TimedFade } from '../merge/plan.ts';
import type { MappedFixture } from '../rig/channel-map.ts';
import type { UnitControl } from '../rig/personality.ts';
import { compile } from './compile.ts';
import { type FixtureModulationPlan, type FixtureWire, TAP } from './fixture-plan.ts';
import { type Modulation, NO_MODULATION, type Wire } from './schema.ts';
import { attributeOf, leadsToRig } from './wires.ts';

/** Past this the oldest is cut, though little is left of it under the others. */
const MOST_LOOKS = 8;

interface Showing extends Modulation {
  takeId: number;
  latestTakeId: number;
  fade: TimedFade;
}

/** Follows which looks have wires to fixtures, through the fades between cues. */
export class FixturePlanner {
  private looks: Showing[] = [];
  /** For each control that is moved, until when. */
  private moved = new Map<MappedFixture, Map<UnitControl, number>>();
  private followed: Deck | undefined;

  isDue({ take, look }: Deck): boolean {
    if (take === this.followed?.take && look.modulation === this.followed.look.modulation) return false;
    return !this.idle || (take.startedAt !== null && (look.modulation?.wires.some(leadsToRig) ?? false));
  }

  /** A take counts from when the renderer starts it, so that fixtures move with the picture. */
  follow(deck: Deck, now: number): void {
    const { take, look, cue } = (this.followed = deck);
    const { modulators, wires } = look.modulation ?? NO_MODULATION;
    if (take.startedAt !== null) {
      const own = { latestTakeId: take.id, modulators, wires: wires.filter(leadsToRig) };
      const last = this.looks.at(-1);
      // A new source is a new take too, but no reason for moving heads to start over.
      this.looks =
        last && (last.latestTakeId === take.id || cue === null)
          ? this.looks.with(-1, { ...last, ...own })
          : [...this.looks, { ...own, takeId: take.id, fade: { ...take.fade, start: take.startedAt } }];
    }
    const arrived = this.looks.findLastIndex(({ fade }) => endOf(fade) <= now);
    this.looks = this.looks.slice(Math.max(0, arrived)).slice(-MOST_LOOKS);
    if (this.looks.every((each) => each.wires.length === 0)) this.looks = [];
  }

  get idle(): boolean {
    return this.looks.length === 0;
  }

  moves(mapped: MappedFixture, control: UnitControl, time: number): boolean {
    return !this.idle && time < (this.moved.get(mapped)?.get(control) ?? -Infinity);
  }

  /** `touch` is told of each output that it moves, and until when. */
  plan(placed: PlacedRig, touch: (outputId: string, until: number) => void): FixtureModulationPlan {
    const wires: FixtureWire[] = [];
    const tapped = new Map<MappedFixture, Map<UnitControl, number[]>>();
    this.moved = new Map();
    this.looks.forEach((showing, look) => {
      const next = this.looks[look + 1];
      const until = next ? endOf(next.fade) : Infinity;
      for (const wire of showing.wires) {
        const found = attributeOf(placed.rig, wire);
        const members = found ? fixturesOf(placed.rig, found.target) : [];
        if (!found || members.length === 0) continue;
        members.forEach((fixture, member) => {
          const [mapped] = placed.patched([fixture]);
          if (!mapped) return;
          const { controls, dims } = controlsMoved(mapped, found.attribute);
          const taps = tapped.get(mapped) ?? new Map<UnitControl, number[]>();
          const tap = [wires.length, wire.spread ? member : 0, Number(dims)];
          for (const control of controls) taps.getOrInsert(control, []).push(...tap);
          tapped.set(mapped, taps);
          const untils = controls.map((control) => [control, until] as const);
          this.moved.set(mapped, new Map([...(this.moved.get(mapped) ?? []), ...untils]));
          touch(mapped.output!.id, until);
        });
        wires.push(fixtureWire(showing, look, wire, members.length));
      }
    });
    const looks = this.looks.map(({ takeId, fade }) => ({ takeId, fade }));
    return { looks, wires, ...rowsOf(placed, tapped) };
  }
}

function controlsMoved({ mounted: { personality } }: MappedFixture, attribute: string) {
  const own = controlsFor(personality, attribute);
  const dims = attribute === 'intensity' && own.length === 0;
  return {
    dims,
    controls: dims ? personality.controls.filter((each) => carriesBrightness(personality, each)) : own,
  };
}

function fixtureWire(
  { takeId, modulators }: Showing,
  look: number,
  wire: Wire,
  members: number,
): FixtureWire {
  const { spread, depth, centered, range: [low, high] = [0, 1] } = wire;
  const lagOf = (_: unknown, member: number) => ((spread ?? 0) * member) / members;
  return {
    key: JSON.stringify([takeId, wire.from]),
    look,
    program: compile(modulators, [wire]).program,
    lags: Float64Array.from({ length: spread ? members : 1 }, lagOf),
    adds: depth !== undefined,
    start: depth === undefined ? low : centered ? -depth / 2 : 0,
    span: depth ?? high - low,
  };
}

function rowsOf(placed: PlacedRig, tapped: Map<MappedFixture, Map<UnitControl, number[]>>) {
  const controls: number[] = [];
  const taps: number[] = [];
  const runs: number[] = [];
  for (const [mapped, own] of tapped) {
    const { mounted } = mapped;
    const { personality, gamma } = mounted;
    for (const [control, itsTaps] of own) {
      const { coarse, fine = coarse } = control;
      const origin = darkValue(personality, control) ?? 0;
      const [low, high] = [0, 1].map((level) => cappedValue(mounted, control, level) - origin);
      const living = livingRuns(mapped, coarse);
      controls.push(origin, dimmerExponent(mounted, control), low!, high!);
      controls.push(gamma, fine - coarse, itsTaps.length / TAP.width, living.length);
      taps.push(...itsTaps);
      for (const run of living)
        runs.push(placed.offsetOf(mapped, run) + coarse, run.count, run.personality.channels.length);
    }
  }
  return { controls: Float64Array.from(controls), taps: Int32Array.from(taps), runs: Int32Array.from(runs) };
}
