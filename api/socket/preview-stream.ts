import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../engine/refusal.ts';
import type { Picture } from '../../workers/render/contract.ts';
import type { Api } from '../api.ts';
import { FRAME_HEADER_BYTES, MAX_STREAM_FPS, type PreviewWish } from '../contract/socket.ts';
import type { Peer } from './peer.ts';

const TICK_MS = 1000 / MAX_STREAM_FPS;
/** Keeps a tall canvas as cheap as a wide one. */
const MOST_PIXELS = 640 * 360;

/** Draws one picture a tick, at the largest width that anyone wants, and sends all clients the same bytes. */
export class PreviewStream {
  private readonly watchers = new Map<Peer, PreviewWish & { due: number }>();
  private running = false;

  constructor(
    private readonly api: Pick<Api, 'store' | 'renderer'>,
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
      tick = Math.max(tick + TICK_MS, performance.now());
      await sleep(tick - performance.now());
    }
    this.running = false;
  }

  private async sendFrame(tick: number): Promise<void> {
    const ready = [...this.watchers].filter(([peer, { due }]) => due <= tick + 1 && peer.wantsFrame);
    if (ready.length === 0) return;
    const { canvas } = this.api.store.state.rig;
    const widest = Math.max(1, Math.floor(Math.sqrt((MOST_PIXELS * canvas.width) / canvas.height)));
    const wanted = Math.max(...[...this.watchers.values()].map(({ width }) => width));
    const frame = encodeFrame(
      await this.api.renderer.preview({ waitSeconds: 0, width: Math.min(wanted, widest) }),
    );
    for (const [peer, watcher] of ready) {
      // Counted from the time that was due, so that a rate between two ticks comes out right on average.
      watcher.due = (tick - watcher.due < TICK_MS ? watcher.due : tick) + 1000 / watcher.fps;
      if (peer.stillAdmitted()) peer.sendFrame(frame);
    }
  }
}

export function encodeFrame({ width, height, pixels }: Picture): Buffer {
  const header = Buffer.alloc(FRAME_HEADER_BYTES);
  header.writeUInt16LE(width, 0);
  header.writeUInt16LE(height, 2);
  return Buffer.concat([header, pixels]);
}
