import { ChannelSpace, type OutputSpace, type RigTables } from '../../../engine/merge/channel-space.ts';
import { stepAt, type MergePlan } from '../../../engine/merge/plan.ts';
import { readRoute } from '../../../engine/rig/routes.ts';
import { wordsOf } from '../frame-words.ts';
import { PixelCopies } from '../pixel-copies.ts';
import type { Feed } from './feed.ts';
import { applyHolds } from './holds.ts';
import { Levels } from './levels.ts';
import { Limiter } from './limiter.ts';
import type { FixtureModulation } from './modulation.ts';
import { applyMover } from './movers.ts';
import { applyStrokes } from './strokes.ts';

/** One output's part of the merge. */
export class MergedOutput {
  /** Its channels in the merge are this frame's, and its packets take them from there. */
  active = false;
  until = -Infinity;
  /** What last filled its packets, and in which of the merge's frames. */
  feed: Feed | undefined;
  fedInFrame = -1;
  private painter: PixelCopies | undefined;

  constructor(
    readonly space: OutputSpace,
    readonly merge: Merge,
  ) {}

  get copies(): PixelCopies {
    const { blocks, offsets, tables } = this.space;
    return (this.painter ??= new PixelCopies(
      blocks,
      readRoute(tables).runs,
      offsets,
      this.merge.levels.bytes,
    ));
  }
}

/** Pixels, then scenes and attributes, modulation, tests, overrides, power limits and blackout, for one rig. */
export class Merge {
  readonly outputs = new Map<string, MergedOutput>();
  /** The system gives it memory only where it is written. */
  readonly levels: Levels;
  plan: MergePlan | undefined;
  frameNumber = 0;
  blackout = false;
  private touched: MergedOutput[] = [];
  private limiters: Limiter[] = [];
  private frame: Uint8Array | undefined;
  private dimmer = 1;

  constructor(
    rig: RigTables,
    plan?: MergePlan,
    private readonly modulation?: FixtureModulation,
  ) {
    const space = new ChannelSpace(rig);
    this.levels = new Levels(space.size);
    for (const [id, output] of space.outputs) this.outputs.set(id, new MergedOutput(output, this));
    // Built with the rig, as a stream's are, so that the first inspection is as quick as the rest.
    for (const { output } of rig.unsent) void this.outputs.get(output.id)!.copies;
    this.setPlan(plan);
  }

  setPlan(plan: MergePlan | undefined): void {
    // No fixture will write over them.
    for (const offset of this.plan?.strays ?? []) this.levels.bytes[offset] = 0;
    this.plan = plan;
    this.limiters = plan?.budgets.map((budget) => new Limiter(budget)) ?? [];
    for (const [id, output] of this.outputs) output.until = plan?.outputs.get(id) ?? -Infinity;
    this.touched = [...this.outputs.values()].filter(({ active, until }) => active || until > -Infinity);
    // Built now, between frames.
    for (const output of this.touched) void output.copies;
  }

  /** Works out the frame that leaves at `time`. `dimmer` is the one that it was rendered with. */
  step(frame: Uint8Array, dimmer: number, blackout: boolean, time: number): void {
    this.frame = frame;
    this.dimmer = dimmer;
    this.blackout = blackout;
    this.frameNumber++;
    let idle = true;
    for (const output of this.touched) {
      // Packets that are only darkened would keep a released pan or tilt, so an output stays until the light is back.
      output.active = time < output.until || (output.active && blackout);
      if (!output.active) continue;
      output.copies.paint(this.leds, dimmer);
      idle = false;
    }
    if (idle) return;
    if (this.plan) this.layOver(this.plan, time);
    if (blackout) for (const output of this.touched) if (output.active) output.copies.darken();
  }

  /** Brings an output's channels in `levels` up to the last frame, whichever way that went. */
  refresh(output: MergedOutput): void {
    if (output.active) return;
    if (output.fedInFrame === this.frameNumber) return output.feed!.readBack();
    output.copies.paint(this.leds, this.dimmer);
    if (this.blackout) output.copies.darken();
  }

  private layOver(plan: MergePlan, time: number): void {
    const { levels, limiters, dimmer } = this;
    const { bytes } = levels;
    applyHolds(plan, bytes, time, dimmer);
    for (const mover of plan.movers) applyMover(mover, bytes, time, dimmer);
    if (plan.modulation) this.modulation?.apply(plan.modulation, bytes, time, dimmer);
    for (const overlay of plan.overlays) if (time < overlay.until) applyStrokes(overlay.blank, bytes, 0);
    if (!this.blackout) for (const limiter of limiters) limiter.weigh(levels, dimmer);
    let overlaid = false;
    for (const overlay of plan.overlays) {
      if (time >= overlay.until) continue;
      applyStrokes(overlay.lit, bytes, stepAt(overlay, time));
      overlaid = true;
    }
    for (const limiter of limiters) {
      if (this.blackout) limiter.rest();
      else limiter.limit(levels, overlaid);
    }
    if (this.blackout) for (const offset of plan.strays) bytes[offset] = 0;
  }

  private get leds(): Int32Array {
    return wordsOf(this.frame!);
  }
}
