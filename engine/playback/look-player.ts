import { type Structure, structureOf } from '../graph/structure.ts';
import type { Composition } from '../looks/schema.ts';
import type { StageOwner } from '../parameters/slots.ts';
import type { EffectPlan, LookPlan, StagePlan } from '../plan/plan.ts';
import { barAt } from '../tempo/beat-grid.ts';
import { CompositionPlayer } from './composition-player.ts';
import { FeedPlayer, type Feeds } from './feeds.ts';
import type { LookFrame } from './look-frame.ts';
import { ModulationPlayer } from './modulation-player.ts';
import { PalettePlayer } from './palette-player.ts';
import { type Moment, StagePlayer } from './stage-player.ts';

/** Past this, a 32-bit `TIME` or `BEAT` steps by more than a thousandth. */
const LARGEST_SMOOTH_COUNT = 16_384;
/** A shader that carries something from frame to frame often starts on black. */
const FIRST_FRAMES = 3;

/** One instance of a look while it shows. */
export class LookPlayer implements LookFrame {
  structure: Structure;
  stages: StagePlayer[] = [];
  readonly palette = new PalettePlayer();
  private readonly composer = new CompositionPlayer();
  private readonly modulation = new ModulationPlayer();
  private stagesByKey = new Map<string, StagePlayer>();
  private stagePlans: (StagePlan | undefined)[] = [];
  private readonly firstBeat: number;
  /** The `firstBeat` of the take's first instance. */
  private firstBeatOfTake: number;
  private beat = 0;

  constructor(
    private look: LookPlan,
    beat: number,
    private readonly feeds?: Feeds,
  ) {
    this.structure = structureOf(look);
    this.firstBeat = this.firstBeatOfTake = barAt(beat);
    this.restructure();
  }

  get composition(): Composition {
    return this.composer.current;
  }

  get changing(): boolean {
    return this.palette.remainingSeconds > 0 || this.stages.some(isChanging);
  }

  get losingPrecision(): boolean {
    return this.beat > LARGEST_SMOOTH_COUNT || this.stages.some(hasRunLong);
  }

  /** Values apply at once. A changed chain takes over only when `compiled`, and the old one moves until then. */
  edit(look: LookPlan, compiled: boolean): void {
    const structure = compiled ? structureOf(look) : this.structure;
    if (look === this.look && structure === this.structure) return;
    this.look = look;
    this.structure = structure;
    if (compiled) return this.restructure();
    const plans = plansByKey(look);
    this.stagePlans = [...this.stagesByKey.keys()].map((key) => plans.get(key));
    this.rewire();
  }

  /** `beat` is the tempo's own count; the look counts from the bar in which it began. */
  advance(moment: Moment, beat: number): void {
    moment.beat = this.beat = beat - this.firstBeat;
    this.palette.advance(this.look.palette, moment.previousTime, moment.time);
    this.modulation.advance(moment, beat - this.firstBeatOfTake);
    this.composer.advance(this.look.composition, moment);
    for (let i = 0; i < this.stages.length; i++) this.stages[i]!.advance(this.stagePlans[i], moment);
  }

  /** Clips, countdowns and modulators go on where `before` has them, if it is the same take. */
  follow(before: LookPlayer, sameTake: boolean): void {
    const sourceOf = ({ look, stages }: LookPlayer) => look.source && stages[0]?.feed;
    if (sourceOf(before) && this.look.source?.feed?.kind !== 'text')
      sourceOf(this)?.fallBackOn(sourceOf(before)!);
    if (!sameTake) return;
    this.firstBeatOfTake = before.firstBeatOfTake;
    this.modulation.carryOnFrom(before.modulation);
    this.rewire();
    for (const [key, { feed }] of before.stagesByKey)
      if (feed) this.stagesByKey.get(key)?.feed?.takeOver(feed);
  }

  private playerFor(plan: StagePlan): StagePlayer {
    return new StagePlayer(plan.shader, ownerOf(plan), plan.feed && this.feeds && new FeedPlayer(this.feeds));
  }

  private restructure(): void {
    const plans = [...plansByKey(this.look)];
    const kept = this.stagesByKey;
    this.stagesByKey = new Map(plans.map(([key, plan]) => [key, kept.get(key) ?? this.playerFor(plan)]));
    this.stages = [...this.stagesByKey.values()];
    this.stagePlans = plans.map(([, plan]) => plan);
    this.rewire();
  }

  private rewire(): void {
    const resolvers = [this.composer, ...this.stages].map(({ resolver }) => resolver);
    this.modulation.connect(this.look.modulation, resolvers);
  }
}

function plansByKey({ source, effects, layers }: LookPlan): Map<string, StagePlan> {
  const plans = new Map<string, StagePlan>(source && [[source.shader.id, source]]);
  const others = [...effects, ...layers.flatMap((layer) => [layer.source, ...layer.effects])];
  for (const stage of others) plans.set(`${stage.shader.id} ${stage.id}`, stage);
  return plans;
}

function ownerOf(plan: StagePlan | EffectPlan): StageOwner {
  if (!('id' in plan)) return { kind: 'source' };
  return { kind: plan.shader.kind === 'effect' ? 'effect' : 'layer', id: plan.id };
}

function isChanging(stage: StagePlayer): boolean {
  return (
    stage.resolver.gliding ||
    stage.feed?.loading === true ||
    (stage.shader.remembers && stage.frames < FIRST_FRAMES)
  );
}

function hasRunLong(stage: StagePlayer): boolean {
  return Math.abs(stage.seconds) > LARGEST_SMOOTH_COUNT;
}
