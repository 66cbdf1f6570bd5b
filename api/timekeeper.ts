import type { State } from '../engine/state.ts';
import type { Clock } from '../engine/timelines/schema.ts';
import { followTimeCode, TimeCodeFollower } from '../engine/timelines/time-code.ts';
import { type Instant, nextEnd, passEnds } from '../engine/timelines/transport.ts';
import type { TimeCodeSource } from './controllers/time-code.ts';
import { ENGINE } from './wrapper/caller.ts';
import type { Store } from './wrapper/store.ts';

const WATCH_SECONDS = 0.05;

const followersIn = ({ live }: State) => live.timelines.filter(({ followsTimeCode }) => followsTimeCode);

/** Keeps the state in step with timelines as they end, loop and follow time code. The workers play without it. */
export class Timekeeper {
  private readonly follower = new TimeCodeFollower();
  private applied: Clock | undefined;
  private timer: NodeJS.Timeout | undefined;
  private seen: State | undefined;

  constructor(
    private readonly store: Store,
    private readonly timeCode: TimeCodeSource,
    private readonly now: () => number,
  ) {}

  start(): void {
    this.seen = this.store.state;
    this.store.on('change', ({ state, caller }) => {
      const { seen } = this;
      if (!seen) return;
      this.seen = state;
      if (seen.live.timelines === state.live.timelines && seen.show.timelines === state.show.timelines)
        return;
      // A timeline that has just been told to follow, or been edited, has yet to be set by the time code.
      if (caller !== ENGINE) this.applied = undefined;
      this.arm();
    });
    this.timeCode.on('code', (code) => {
      const { idle } = this.follower;
      this.follower.hear(code);
      this.follow();
      if (idle) this.arm();
    });
    this.arm();
  }

  stop(): void {
    this.seen = undefined;
    clearTimeout(this.timer);
  }

  private arm(): void {
    clearTimeout(this.timer);
    const watching = !this.follower.idle || this.applied !== this.follower.clock;
    const wait = Math.min(nextEnd(this.store.state) - this.now(), watching ? WATCH_SECONDS : Infinity);
    // After a stall, the codes that have queued up are read before silence is judged.
    if (this.seen && wait < Infinity)
      this.timer = setTimeout(
        () => setImmediate(() => this.look()),
        Math.max(0, Math.min(wait, 3600)) * 1000,
      );
  }

  private look(): void {
    this.follower.wait(this.now());
    this.follow();
    if (nextEnd(this.store.state) <= this.now()) this.control('timeline_ended', passEnds);
    this.arm();
  }

  private follow(): void {
    const { clock } = this.follower;
    if (!clock || clock === this.applied) return;
    this.applied = clock;
    if (followersIn(this.store.state).length > 0)
      this.control('time_code', (state, at) => followTimeCode(state, clock, at));
  }

  private control(operation: string, change: (state: State, at: Instant) => State): void {
    const at = { now: this.now(), date: Date.now() };
    if (this.seen)
      this.store.control({ operation, caller: ENGINE }, (state) => ({
        state: change(state, at),
        result: undefined,
      }));
  }
}
