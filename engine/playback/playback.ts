import { AUDIO } from '../audio/frame.ts';
import { Crossfade } from '../fades/crossfade.ts';
import { CUT, type Fade } from '../fades/curves.ts';
import { type Structure, structureOf, structureOfTransition } from '../graph/structure.ts';
import { nearestIn } from '../parameters/range.ts';
import { MASTER_SLOTS } from '../parameters/slots.ts';
import type { Plan, Take } from '../plan/plan.ts';
import { beatAt, BEATS_PER_BAR, type BeatGrid, timeOfBeat } from '../tempo/beat-grid.ts';
import { Feeds, type OpenReel } from './feeds.ts';
import { LookPlayer } from './look-player.ts';
import { NO_TIMELINE } from './resolver.ts';
import type { Moment } from './stage-player.ts';
import { TimelinePlayer } from './timeline-player.ts';
import { TransitionPlayer } from './transition-player.ts';

const REBASE_FADE: Fade = { seconds: 2, curve: 'ease-in-out' };
/** A take that falls due on a beat must not be pushed to the next one by rounding. */
const BEAT_TOLERANCE = 1e-4;

const [DIMMER, SPEED] = MASTER_SLOTS;

export type Readiness = 'ready' | 'compiling' | 'failed';

export interface PlaybackHost {
  /** Asking also starts the compilation. */
  readiness(structure: Structure): Readiness;
  onTakeStarted(id: number, time: number): void;
  /** Without it, clips, inputs and text show nothing. */
  openReel?: OpenReel;
  /** Every feed of the take that comes next has its first picture, or has failed. */
  onTakeLoaded?(id: number): void;
}

/**
 * Follows a plan frame by frame: starts each take when it is due, compiled and loaded, and runs the fades. It reads
 * no clock and draws nothing, so live output, previews and tests all step the same code.
 */
export class Playback {
  looks = new Crossfade<LookPlayer | TransitionPlayer>();
  /** The look that the fades lead to. */
  target: LookPlayer | undefined;
  /** Whether the last frame is still on its way to what the plan asks for. */
  settling = true;
  /** What is left of the timed part of that way. */
  remainingSeconds = 0;
  /** The master dimmer of the last frame. */
  dimmer = 0;
  /** The sound of the coming frame, for whoever calls `advance` to fill in. */
  readonly audio = new Float32Array(AUDIO.length);
  private showingId: number | undefined;
  /** At most one runs at a time; a take that interrupts it crossfades instead. */
  private transition: TransitionPlayer | undefined;
  /** The moment from which the next queued take counts its wait. */
  private readonly waitFrom = { time: 0, beat: 0 };
  private readonly readyAt = { id: NaN, time: 0 };
  private readonly timelines = new TimelinePlayer();
  private readonly moment: Moment = {
    previousTime: NaN,
    time: NaN,
    speed: 1,
    bpm: 0,
    beat: 0,
    date: new Float32Array(4),
    timeline: NO_TIMELINE,
    controls: undefined,
    audio: this.audio,
  };

  private readonly feeds: Feeds | undefined;
  private loadedId: number | undefined;

  constructor(private readonly host: PlaybackHost) {
    this.feeds = host.openReel && new Feeds(host.openReel);
  }

  advance(plan: Plan, time: number, date: Date): void {
    const { moment } = this;
    const timeline = this.timelines.at(plan.timelines, time);
    moment.previousTime = Number.isNaN(moment.time) ? time : Math.min(moment.time, time);
    moment.time = time;
    moment.timeline = timeline;
    moment.speed = nearestIn(SPEED, timeline.get(SPEED.address) ?? plan.speed);
    this.dimmer = nearestIn(DIMMER, timeline.get(DIMMER.address) ?? plan.dimmer);
    moment.controls = plan.controls;
    moment.bpm = plan.tempo.bpm;
    writeDate(date, moment.date);
    if (this.feeds) this.feeds.date = date.getTime();
    this.settling = false;
    this.remainingSeconds = 0;

    let position = plan.takes.findIndex((take) => take.id === this.showingId);
    if (position >= 0) this.keepShowing(plan.takes[position]!, plan.tempo);
    let next = plan.takes[position + 1];
    if (next) this.startWhenDue(next, position >= 0, plan.tempo);
    // Takes that are tied to a time all catch up in this frame, so that none shows out of its turn.
    while (next && next.id === this.showingId && plan.takes[position + 2]?.at !== undefined) {
      next = plan.takes[++position + 1]!;
      this.looks.advance(time);
      this.startWhenDue(next, true, plan.tempo);
    }
    for (let i = position + 2; i < plan.takes.length; i++) this.isCompiling(plan.takes[i]!);

    this.looks.advance(time);
    for (const { value } of this.looks.entries) value.advance(moment, beatAt(plan.tempo, time));
    this.retireTransition();
    this.feeds?.sweep();
    this.remainingSeconds = Math.max(
      this.remainingSeconds,
      this.looks.remainingSeconds,
      this.transition?.remainingSeconds ?? 0,
      this.target?.palette.remainingSeconds ?? 0,
    );
    this.settling ||= this.remainingSeconds > 0 || (this.target?.changing ?? false);
  }

  private keepShowing({ look }: Take, tempo: BeatGrid): void {
    const readiness = this.host.readiness(structureOf(look));
    this.settling ||= readiness === 'compiling';
    this.target?.edit(look, readiness === 'ready');
    const needsFreshStart = !this.target || (this.target.losingPrecision && this.looks.entries.length === 1);
    if (readiness === 'ready' && needsFreshStart) {
      this.begin({ look, fade: REBASE_FADE }, this.moment.previousTime, tempo, true);
    }
  }

  private startWhenDue(take: Take, queued: boolean, tempo: BeatGrid): void {
    const { previousTime, time } = this.moment;
    const loading = this.isLoading(take);
    const possible = !this.isCompiling(take) && !loading && this.looks.hasRoomFor(take.fade);
    if (!possible || this.readyAt.id !== take.id) {
      this.readyAt.id = possible ? take.id : NaN;
      this.readyAt.time = previousTime;
    }
    const due = queued ? this.endOfWait(take, tempo) : -Infinity;
    const start = take.at ?? onBeat(Math.max(due, this.readyAt.time), take.quantize, tempo);
    if (possible && start <= time) {
      // A take that cannot be compiled leaves the old chain showing, but the show goes on from it.
      if (this.host.readiness(structureOf(take.look)) === 'ready') this.begin(take, start, tempo);
      this.showingId = take.id;
      this.waitFrom.time = start;
      this.waitFrom.beat = beatAt(tempo, start);
      this.host.onTakeStarted(take.id, start);
    } else if (!queued) {
      this.settling = true;
      this.remainingSeconds = Math.max(0, start - time) + take.fade.seconds;
    }
  }

  private isLoading({ id, look }: Take): boolean {
    if (this.feeds?.isLoading(look)) return true;
    if (this.loadedId !== id) this.host.onTakeLoaded?.((this.loadedId = id));
    return false;
  }

  private isCompiling({ look, transition }: Take): boolean {
    const ofLook = this.host.readiness(structureOf(look));
    const ofTransition = transition && this.host.readiness(structureOfTransition(transition));
    return ofLook === 'compiling' || ofTransition === 'compiling';
  }

  private begin(
    { look, fade, transition }: Omit<Take, 'id'>,
    start: number,
    tempo: BeatGrid,
    sameTake = false,
  ): void {
    const drawable = transition && this.host.readiness(structureOfTransition(transition)) === 'ready';
    const before = this.target;
    this.target = new LookPlayer(look, beatAt(tempo, start), this.feeds);
    if (before) this.target.follow(before, sameTake);
    if (drawable && fade.seconds > 0 && !this.transition) {
      this.transition = new TransitionPlayer(this.looks, this.target, transition, fade, start);
      this.looks = new Crossfade();
      this.looks.begin(this.transition, CUT, start);
    } else {
      this.looks.begin(this.target, fade, start);
    }
  }

  private retireTransition(): void {
    const { transition, looks } = this;
    if (!transition) return;
    if (transition.remainingSeconds === 0) looks.replace(transition, transition.to);
    if (!looks.entries.some(({ value }) => value === transition)) this.transition = undefined;
  }

  private endOfWait({ after }: Take, tempo: BeatGrid): number {
    const { waitFrom } = this;
    if (after?.since !== undefined && after.since > waitFrom.time) {
      waitFrom.time = after.since;
      waitFrom.beat = beatAt(tempo, after.since);
    }
    if (after?.unit === 'beats') return timeOfBeat(tempo, waitFrom.beat + after.amount);
    return waitFrom.time + (after?.amount ?? 0);
  }
}

export function onBeat(time: number, quantize: Take['quantize'], tempo: BeatGrid): number {
  if (!quantize) return time;
  const beats = quantize === 'bar' ? BEATS_PER_BAR : 1;
  return timeOfBeat(tempo, Math.ceil((beatAt(tempo, time) - BEAT_TOLERANCE) / beats) * beats);
}

function writeDate(date: Date, parts: Float32Array): void {
  parts[0] = date.getFullYear();
  parts[1] = date.getMonth() + 1;
  parts[2] = date.getDate();
  parts[3] =
    date.getHours() * 3600 + date.getMinutes() * 60 + date.getSeconds() + date.getMilliseconds() / 1000;
}
