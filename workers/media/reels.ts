import type { MessagePort } from 'node:worker_threads';
import type { Detail, Feed } from '../../engine/media/feed.ts';
import type { OpenReel } from '../../engine/playback/feeds.ts';
import type { Fault, ReelRequest } from './messages.ts';
import { RingReel } from './reel.ts';
import { Ring } from './ring.ts';

export interface ReelsOptions {
  /**
   * Each step waits for the very picture that its time calls for, so the same steps give the same pictures, and
   * a file that cannot be played throws. Otherwise no step ever waits.
   */
  blocking: boolean;
  onFaults?: (faults: Fault[]) => void;
}

/** Opens feeds for a renderer, in the media worker at the other end of `port`. */
export class Reels {
  readonly blocking: boolean;
  /** Reels opened under another are opened again. */
  detail!: Detail;
  port!: MessagePort;
  private readonly reels = new Set<RingReel>();
  /** The garbage collector does not feel the weight of shared memory, so it is used again and never dropped. */
  private readonly spareRings: Ring[] = [];
  private lastId = 0;
  private lastVersion = 0;

  constructor(private readonly options: ReelsOptions) {
    this.blocking = options.blocking;
  }

  readonly open: OpenReel = (feed, position, date) => {
    const reel = new RingReel(this, feed, position, date);
    this.reels.add(reel);
    return reel;
  };

  closeAll(): void {
    for (const reel of this.reels) reel.close();
  }

  request(feed: Feed, position: number, date: number) {
    const free = this.spareRings.findIndex((ring) => ring.get('released'));
    const ring = free < 0 ? new Ring() : this.spareRings.splice(free, 1)[0]!;
    const id = ++this.lastId;
    ring.clear();
    this.send({ type: 'open', id, feed, position, detail: this.detail, date, memory: ring.memory });
    return { id, ring };
  }

  release({ id, ring }: { id: number; ring: Ring }): void {
    this.send({ type: 'close', id });
    this.spareRings.unshift(ring);
  }

  forget(reel: RingReel): void {
    this.reels.delete(reel);
    if (reel.fault) this.reportFaults();
  }

  send(request: ReelRequest): void {
    this.port.postMessage(request);
  }

  nextVersion(): number {
    return ++this.lastVersion;
  }

  reportFaults(): void {
    const faulty = [...this.reels].filter(({ fault }) => fault);
    this.options.onFaults?.(
      faulty.map(({ feed, fault, image }) => ({
        path: feed.path,
        message: fault,
        shows: image !== undefined,
      })),
    );
  }
}
