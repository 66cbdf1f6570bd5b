import { roundOf } from '../chases/lookup.ts';
import type { Source } from '../direct/sources.ts';
import { CUT } from '../fades/curves.ts';
import type { MappedFixture } from '../rig/channel-map.ts';
import type { UnitControl } from '../rig/personality.ts';
import { holdRows, type Place } from './hold-rows.ts';
import { RELEASED, snaps } from './holds.ts';
import type { Mover } from './movers.ts';
import type { PlacedRig } from './placed-rig.ts';
import type { MoverTables, TimedFade } from './plan.ts';
import { type Winner, winnersOf } from './winners.ts';

type Winners = ReturnType<typeof winnersOf>;

const SNAP: TimedFade = { ...CUT, start: 0 };
const WHOLE_RANGE: TimedFade = { seconds: 1, curve: 'linear', start: 0 };

const winnerIn = (winners: Winners, { mapped, control }: Place) =>
  winners.get(mapped)?.get(control) ?? RELEASED;

/** A chase's scene ranks by its priority, above its equals. A track beats everything. */
function ranked(still: Source[], source: Source): Source[] {
  const priority = source.scene?.priority ?? Infinity;
  const place = still.findIndex(({ scene }) => (scene?.priority ?? Infinity) > priority);
  return place < 0 ? [...still, source] : still.toSpliced(place, 0, source);
}

/**
 * Works out what each mover's controls are in each of its states, among the sources that stand still. Those
 * controls are then the movers' alone, and `taken` keeps them out of the plan's holds.
 */
export class PlacedMovers {
  readonly taken = new Map<MappedFixture, Map<UnitControl, Mover['kind']>>();
  readonly tables: MoverTables[];

  constructor(
    private readonly placed: PlacedRig,
    still: Source[],
    private readonly movers: Mover[],
  ) {
    const resting = winnersOf(placed, still);
    // A track's intensity replaces one that is set, so the movers under it work at full.
    const atFull = movers.flatMap(({ kind, dims, sources }) =>
      kind === 'timeline' && dims ? sources[1]! : [],
    );
    this.tables = movers.map((mover) => this.place(mover, [...still, ...atFull], resting));
  }

  areFor(movers: Mover[]): boolean {
    return (
      movers.length === this.movers.length && movers.every((mover, index) => mover === this.movers[index])
    );
  }

  private place(mover: Mover, still: Source[], resting: Winners): MoverTables {
    const { placed, taken } = this;
    const { sources, chase } = mover;
    const among = sources.map((source) => winnersOf(placed, ranked(still, source)));
    const alone = sources.map((source) => winnersOf(placed, [source]));
    const wins = (step: number, place: Place) =>
      winnerIn(among[step]!, place).sources.includes(sources[step]!);
    const won = new Map<MappedFixture, Set<UnitControl>>();
    alone.forEach((winners, step) => {
      for (const [mapped, controls] of winners) {
        for (const control of controls.keys())
          if (wins(step, { mapped, control })) won.getOrInsert(mapped, new Set()).add(control);
      }
    });
    const places = [...won].flatMap(([mapped, controls]) =>
      [...controls].map((control) => ({ mapped, control, shared: !!taken.get(mapped)?.has(control) })),
    );
    for (const { mapped, control } of places) taken.getOrInsert(mapped, new Map()).set(control, mover.kind);

    type Placed = (typeof places)[number];
    // Where an earlier mover has already laid what stands still, this one adds only its own part.
    const gripIn = (step: number, place: Placed): Winner => {
      const winner = winnerIn(among[step]!, place);
      if (!place.shared) return winner;
      if (!wins(step, place)) return RELEASED;
      const own = winnerIn(alone[step]!, place);
      return own.keep === 0 && winner.sources[0] === sources[step] ? winner : own;
    };
    const unshared = places.filter(({ shared }) => !shared);
    const waiting = holdRows(
      placed,
      unshared,
    )((place) => ({ from: RELEASED, to: winnerIn(resting, place), fade: SNAP }));
    if (chase) {
      const tableOf = holdRows(placed, places);
      const tables = roundOf(chase).steps.map(({ beats }, step, { length }) => {
        const fade = { seconds: beats * chase.fade, curve: chase.curve, start: 0 };
        const table = tableOf((place) => ({
          from: gripIn((step + length - 1) % length, place),
          to: gripIn(step, place),
          fade: snaps(place.control) ? SNAP : fade,
        }));
        return { ...table, exponent: 1 };
      });
      return { waiting, tables };
    }
    // With no dimmer channel, an intensity scales the colours through the fixture's gamma.
    const exponentOf = (place: Place) =>
      winnerIn(alone[1]!, place).keep > 0 ? place.mapped.mounted.gamma : 1;
    const tables = [...new Set(places.map(exponentOf))].map((exponent) => ({
      exponent,
      ...holdRows(
        placed,
        places.filter((place) => exponentOf(place) === exponent),
      )((place) => ({ from: gripIn(0, place), to: gripIn(1, place), fade: WHOLE_RANGE })),
    }));
    return { waiting, tables };
  }
}
