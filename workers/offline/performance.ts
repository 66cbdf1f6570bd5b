import { CUT } from '../../engine/fades/curves.ts';
import { shaderRejected } from '../../engine/formats/isf/rejection.ts';
import type { Score } from '../../engine/jobs/score.ts';
import { takeStarted } from '../../engine/live/queue.ts';
import type { Detail } from '../../engine/media/feed.ts';
import { planOf } from '../../engine/plan/plan-of.ts';
import type { Plan } from '../../engine/plan/plan.ts';
import { Playback } from '../../engine/playback/playback.ts';
import { blankState, type State } from '../../engine/state.ts';
import { blockingFeeds } from '../media/blocking.ts';
import { Studio } from '../render/backstage/studio.ts';
import type { Gl } from '../render/gl/context.ts';
import type { Frame } from '../render/painter.ts';
import type { Samples } from '../render/samples.ts';

/** What shaders and clocks are told at time 0. The process runs in UTC. */
const EPOCH = Date.UTC(2000, 0, 1, 12);
/** A take that is due exactly at a frame's time must not be put off to the next by rounding. */
const NUDGE_SECONDS = 1e-9;

export interface Listeners {
  onStep(time: number): void;
  onTake?(state: State, time: number): void;
}

/** Plays a score as the engine would, on a clock of its own: waits for every shader and clip, and skips no frame. */
export class Performance {
  readonly warnings: Set<string>;
  frame!: Frame;
  private readonly studio: Studio;
  private readonly feeds: ReturnType<typeof blockingFeeds>;
  private readonly playback: Playback;
  private state: State;
  private plan: Plan;
  private time = 0;

  constructor(
    gl: Gl,
    score: Score,
    detail: Detail,
    private readonly listeners: Listeners,
  ) {
    const { state, look } = score;
    const { cache } = (this.studio = new Studio(gl));
    this.state = state;
    this.warnings = new Set(score.warnings);
    this.plan = look ? { ...planOf(state), takes: [{ id: 0, look, fade: CUT }] } : planOf(state);
    this.feeds = blockingFeeds(detail);
    this.playback = new Playback({
      openReel: (feed, ...moment) => {
        if (feed.kind !== 'input') return this.feeds.openReel(feed, ...moment);
        // Opening it would take a device from the live output, and give other pictures on every run.
        this.warnings.add(`${feed.path} is a live input, so the render shows nothing of it.`);
        return this.feeds.openReel({ ...feed, still: null }, ...moment);
      },
      onTakeStarted: (id, time) => look ?? this.follow(id, time),
      readiness: (structure) => {
        if (cache.readiness(structure) === 'ready') return 'ready';
        const { omissions } = this.studio.compile(structure, this.plan.canvas);
        if (look && omissions[0]) throw shaderRejected(omissions[0]);
        for (const reason of omissions) this.warnings.add(`A shader was left out of its look: ${reason}`);
        return 'ready';
      },
    });
    // A first cue fades from black.
    if (!look) this.playback.advance(planOf(blankState()), 0, new Date(EPOCH));
    this.step(0);
  }

  /** Takes as many steps a second as the live output does, whatever the file's rate, since feedback counts frames. */
  advanceTo(time: number): void {
    const from = this.time;
    if (time <= from) return;
    const { fps } = this.state.rig.canvas;
    const steps = Math.max(1, Math.round(time * fps) - Math.round(from * fps));
    for (let left = steps - 1; left >= 0; left--) this.step(time - ((time - from) * left) / steps);
  }

  sample(samples: Samples, bytes: Uint8Array): void {
    this.studio.cache.painter.sample(this.frame, samples, bytes);
  }

  [Symbol.dispose](): void {
    this.feeds[Symbol.dispose]();
  }

  private step(time: number): void {
    const { playback } = this;
    this.time = time;
    playback.advance(this.plan, time && time + NUDGE_SECONDS, new Date(EPOCH + Math.round(time * 1000)));
    this.frame = { canvas: this.plan.canvas, dimmer: playback.dimmer, looks: playback.looks.entries };
    this.studio.cache.painter.drawPasses(this.frame);
    this.listeners.onStep(time);
  }

  private follow(id: number, time: number): void {
    this.state = takeStarted(this.state, id, time);
    this.plan = planOf(this.state);
    this.listeners.onTake?.(this.state, time);
  }
}
