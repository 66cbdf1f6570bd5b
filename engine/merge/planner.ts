import { placeTest, type PlacedTest } from '../commissioning/patterns.ts';
import { runningTest } from '../commissioning/running-test.ts';
import { sourcesOf } from '../direct/sources.ts';
import { memoize } from '../memoize.ts';
import { FixturePlanner } from '../modulation/fixture-planner.ts';
import { placeBudgets, type PlacedBudget } from '../power/loads.ts';
import type { CompiledRig } from '../rig/compile.ts';
import type { State } from '../state.ts';
import { holdRows } from './hold-rows.ts';
import { endOf, Holds, type Hold } from './holds.ts';
import { PlacedMovers } from './mover-tables.ts';
import { movingIn } from './movers.ts';
import { planOverrides } from './override-strokes.ts';
import { PlacedRig } from './placed-rig.ts';
import type { MergePlan } from './plan.ts';

const placeRig = memoize(
  ({ routes, unsent }: CompiledRig, rig: State['rig']) => new PlacedRig(rig, { routes, unsent }),
);
const budgetsOf = memoize(placeBudgets);
const overridesOf = memoize(planOverrides);
const rowsOf = memoize((holds: readonly Hold[], placed: PlacedRig, movers?: PlacedMovers) =>
  holdRows(
    placed,
    movers ? holds.filter(({ mapped, control }) => !movers.taken.get(mapped)?.has(control)) : holds,
  )((hold) => hold),
);
const testOf = memoize(placeTest);

/** Turns the state into merge plans. Its one memory is where fades stand. */
export class MergePlanner {
  readonly holds = new Holds();
  readonly modulation = new FixturePlanner();
  movers: PlacedMovers | undefined;
  budgets: PlacedBudget[] = [];
  test: PlacedTest | undefined;
  /** By output id, the overridden channels. */
  overridden = new Map<string, Set<number>>();
  /** When the last fade ends. */
  settlesAt = 0;
  private rig: { compiled: CompiledRig; source: State['rig'] } | undefined;
  private planned: unknown[] = [];

  /** Worked out on first use, so that a rig which needs no merge pays nothing for it. */
  get placed(): PlacedRig | undefined {
    return this.rig && placeRig(this.rig.compiled, this.rig.source);
  }

  adopt(compiled: CompiledRig, { rig }: State): void {
    this.rig = { compiled, source: rig };
  }

  /** Whether `plan` would give something new. A state whose rig has yet to be adopted waits for it. */
  isDue(state: State): boolean {
    return (
      state.rig === this.rig?.source &&
      (this.differs(inputsOf(state)) || this.modulation.isDue(state.live.deck))
    );
  }

  /** Undefined when there is nothing to merge. */
  plan(state: State, now: number): MergePlan | undefined {
    const { live, show, rig } = state;
    const { overrides, releaseSeconds } = live.direct;
    const test = runningTest(live, now);
    const sources = () => sourcesOf(live.direct, show.scenes);
    const resettled = this.differs(holdInputsOf(state));
    if (resettled) this.holds.update(() => this.placed!, sources(), releaseSeconds, now);
    const moving = movingIn(state);
    const movers = moving.map(({ mover }) => mover);
    // A new tempo or position keeps the tables.
    if (resettled || !this.movers?.areFor(movers))
      this.movers = movers.length > 0 ? new PlacedMovers(this.placed!, sources(), movers) : undefined;
    this.planned = inputsOf(state);
    this.modulation.follow(live.deck, now);
    const holds = this.holds.all;
    this.settlesAt = holds.reduce((latest, { fade }) => Math.max(latest, endOf(fade)), 0);
    this.test = test && testOf(this.placed!, test);
    this.budgets = rig.powerBudgets.length > 0 ? budgetsOf(this.placed!) : [];
    this.overridden = new Map();
    if (
      !test &&
      this.modulation.idle &&
      holds.length + movers.length + overrides.length + this.budgets.length === 0
    )
      return undefined;

    const { overlay, strays, channels } = overridesOf(this.placed!, overrides);
    this.overridden = channels;
    const outputs = new Map<string, number>();
    const touch = (id: string, until: number) => outputs.set(id, Math.max(until, outputs.get(id) ?? 0));
    for (const { mapped, to, fade } of holds)
      touch(mapped.output!.id, to.sources.length > 0 ? Infinity : endOf(fade));
    for (const { output } of this.movers?.taken.keys() ?? []) touch(output!.id, Infinity);
    for (const { output } of this.test?.fixtures ?? []) touch(output!.id, this.test!.overlay.until);
    for (const id of [...channels.keys(), ...this.budgets.flatMap((budget) => [...budget.outputs])])
      touch(id, Infinity);
    return {
      outputs,
      ...rowsOf(holds, this.placed!, this.movers),
      movers: moving.map(({ motion }, index) => ({ ...this.movers!.tables[index]!, motion })),
      modulation: this.modulation.idle ? undefined : this.modulation.plan(this.placed!, touch),
      overlays: [...(this.test ? [this.test.overlay] : []), ...(channels.size > 0 ? [overlay] : [])],
      strays,
      budgets: this.budgets.map(({ plan }) => plan),
    };
  }

  private differs(inputs: unknown[]): boolean {
    return inputs.some((input, index) => input !== this.planned[index]);
  }
}

const holdInputsOf = ({ rig, show, live }: State) => [
  rig,
  show.scenes,
  live.direct.scenes,
  live.direct.manual,
];
const inputsOf = (state: State) => [
  ...holdInputsOf(state),
  state.live.direct.overrides,
  state.live.test,
  movingIn(state),
];
