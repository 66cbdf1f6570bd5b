import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../engine/refusal.ts';
import { MAX_STREAM_FPS, type PreviewWish } from '../contract/socket.ts';
import type { FrameSource } from './frame-sources.ts';
import type { Peer } from './peer.ts';

const TICK_MS = 1000 / MAX_STREAM_FPS;
/** Of the main thread's time. Frames that would take more come less often. */
const LARGEST_SHARE = 0.1;

/** Draws one picture a tick, at the largest width that anyone wants, and sends all clients the same bytes. */
export class PreviewStream {
  private readonly watchers = new Map<Peer, PreviewWish & { due: number }>();
  private running = false;
  /** Smoothed, so that one slow frame drops none. */
  private workMs = 0;

  constructor(
    private readonly source: FrameSource,
    private readonly onFault: (error: unknown) => void,
  ) {}

  watch(peer: Peer, wish: PreviewWish): void {
    if (wish.fps === 0 || !peer.open) return this.remove(peer);
    this.watchers.set(peer, { ...wish, due: 0 });
    if (!this.running) void this.run();
  }

  remove(peer: Peer): void {
    this.watchers.delete(peer);
  }

  private async run(): Promise<void> {
    this.running = true;
    for (let tick = performance.now(); this.watchers.size > 0;) {
      // A renderer that does not answer is reported by its handle.
      await this.sendFrame(tick).catch((error) => error instanceof Refusal || this.onFault(error));
      tick = Math.max(tick + Math.max(TICK_MS, this.workMs / LARGEST_SHARE), performance.now());
      await sleep(Math.max(0, tick - performance.now()));
    }
    this.running = false;
  }

  private async sendFrame(tick: number): Promise<void> {
    const ready = [...this.watchers].filter(([peer, { due }]) => due <= tick + 1 && peer.wantsFrame);
    if (ready.length === 0) return;
    const wanted = Math.max(...[...this.watchers.values()].map(({ width }) => width));
    const { bytes, legend, workMs = 0 } = await this.source(wanted);
    this.workMs += (workMs - this.workMs) / 8;
    for (const [peer, watcher] of ready) {
      // Counted from the time that was due, so that a rate between two ticks comes out right on average.
      watcher.due = (tick - watcher.due < TICK_MS ? watcher.due : tick) + 1000 / watcher.fps;
      if (peer.stillAdmitted()) peer.sendFrame(bytes, legend);
    }
  }
}
