import { structureOf } from '../../engine/graph/structure.ts';
import type { Plan } from '../../engine/plan/plan.ts';
import { Playback } from '../../engine/playback/playback.ts';
import { messageOf } from '../../engine/refusal.ts';
import { Reels } from '../media/reels.ts';
import { returnFreePages } from '../shared/allocator.ts';
import { withChanges } from '../shared/changes.ts';
import { now } from '../shared/clock.ts';
import { TapPainter } from '../video/tap-painter.ts';
import type { Gl } from './gl/context.ts';
import { LookCache } from './look-cache.ts';
import type { FromRenderer, ToRenderer } from './messages.ts';
import type { Frame } from './painter.ts';
import { Previews, type Showing } from './previews.ts';
import { RigSwitch } from './rig-switch.ts';
import { Stillness } from './stillness.ts';

/** A fade's end is reported again only when it has moved by more than this. */
const END_TOLERANCE_SECONDS = 0.05;
const LOOKS_WORTH_RETURNING = 8;

/** What the render worker does: takes messages, renders frames, and spends spare time on previews and linking. */
export class LiveRenderer {
  private readonly cache: LookCache;
  private readonly playback: Playback;
  private readonly previews: Previews;
  private readonly reels: Reels;
  private readonly taps: TapPainter;
  private readonly stillness = new Stillness();
  private hasLeds = false;
  /** When the frame drawn last goes out, and the next is asked for. */
  private sentAt = 0;
  private plan: Plan | undefined;
  private revision = 0;
  private readonly rig: RigSwitch;
  private readonly frame: Frame = { canvas: { width: 1, height: 1 }, dimmer: 0, looks: [] };
  private readonly showing: Showing = { frame: this.frame, revision: 0, settling: true };
  private reportedEnd = 0;
  private looksShed = 0;
  private readonly date = new Date();

  constructor(
    gl: Gl,
    private readonly post: (message: FromRenderer, transfer?: ArrayBuffer[]) => void,
  ) {
    this.cache = new LookCache(gl, (structure) => post({ type: 'needed', structure }));
    this.reels = new Reels({ blocking: false, onFaults: (faults) => post({ type: 'faults', faults }) });
    this.playback = new Playback({
      readiness: (structure) => this.cache.readiness(structure),
      onTakeStarted: (id, time) => post({ type: 'take', id, time }),
      openReel: this.reels.open,
      onTakeLoaded: (id) => post({ type: 'loaded', id }),
    });
    this.rig = new RigSwitch(gl, this.cache, this.frame);
    this.taps = new TapPainter(gl, this.cache);
    this.previews = new Previews(gl, this.cache, (ids, picture) =>
      post({ type: 'picture', ids, picture }, [picture.pixels.buffer as ArrayBuffer]),
    );
  }

  /** The sound of the coming frame. */
  get audio(): Float32Array {
    return this.playback.audio;
  }

  receive(message: Exclude<ToRenderer, { type: 'stop' }>): void {
    switch (message.type) {
      case 'plan':
        this.plan = withChanges(this.plan, message.plan);
        this.revision = message.revision;
        if (message.plan.takes) this.cache.forgetFailures();
        // Compiling begins now, and not with the next frame.
        if (message.plan.takes?.[0]) this.cache.readiness(structureOf(message.plan.takes[0].look));
        break;
      case 'leds':
        this.rig.set(message.leds, message.frames);
        this.hasLeds = message.leds.count > 0;
        break;
      case 'media':
        this.reels.detail = message.detail;
        if (message.port) this.reels.port = message.port;
        break;
      case 'graph':
        if (message.graph) this.cache.receive(message.key, message.graph);
        else this.cache.fail(message.key);
        break;
      case 'taps':
        this.taps.set(message.taps);
        break;
      case 'preview':
        this.previews.add(message.request, this.revision);
    }
  }

  /** Renders the frame that goes out at `time`. False while there is nothing to show yet. */
  render(time: number): boolean {
    const { plan, playback, frame } = this;
    const rig = this.rig.current;
    if (!plan) return false;
    this.date.setTime(Date.now());
    playback.advance(plan, time, this.date);
    frame.canvas = plan.canvas;
    frame.looks = playback.looks.entries;
    frame.dimmer = playback.dimmer;
    const hasPicture = frame.looks.length > 0 || !playback.settling;
    this.cache.painter.drawPasses(frame, this.stillness);
    if (rig && hasPicture) {
      if (this.stillness.isSampled(frame, rig.samples))
        rig.samples.read(rig.samples.height, rig.frames.draft);
      else this.cache.painter.sample(frame, rig.samples, rig.frames.draft);
      rig.frames.publish(playback.dimmer);
    }
    // The output blacks out the LEDs itself, so that it can while rendering hangs. Previews need it done here.
    if (plan.blackout) frame.dimmer = 0;
    if (hasPicture) this.taps.show(frame, (this.sentAt = time));
    this.reportProgress(time);
    this.rig.step();
    return hasPicture;
  }

  /** Does one short piece of whatever waits between frames. False when there is none. */
  useSpareTime(): boolean {
    if (!this.cache.hasWork)
      return (
        this.previews.work(this.showing, now()) ||
        this.taps.work(this.hasLeds ? this.sentAt - now() : Infinity) ||
        this.tidy()
      );
    try {
      this.cache.linkNext(this.frame.canvas);
    } catch (error) {
      this.post({ type: 'warning', message: `A look could not be linked: ${messageOf(error)}` });
    }
    return true;
  }

  /** The next piece of spare time goes to linking a program. */
  get linking(): boolean {
    return this.cache.hasWork;
  }

  get nextPreviewDeadline(): number {
    return this.previews.nextDeadline;
  }

  /** Comes after all other work, which has by then asked for the looks that it still needs. */
  private tidy(): boolean {
    if (this.cache.shed()) {
      this.looksShed++;
      return true;
    }
    if (this.looksShed < LOOKS_WORTH_RETURNING) return false;
    this.looksShed = 0;
    returnFreePages();
    return true;
  }

  private reportProgress(time: number): void {
    const { showing, revision } = this;
    const { remainingSeconds } = this.playback;
    const settling = this.playback.settling || this.rig.pending;
    const end = remainingSeconds > 0 ? time + remainingSeconds : 0;
    const moved = Math.abs(end - this.reportedEnd) > END_TOLERANCE_SECONDS;
    if (moved || revision !== showing.revision || settling !== showing.settling) {
      this.post({ type: 'progress', revision, settling, endsAt: end || undefined });
      this.reportedEnd = end;
    }
    showing.revision = revision;
    showing.settling = settling;
    showing.remainingSeconds = remainingSeconds || undefined;
  }
}
