import type { SuppliedImage } from '../../engine/formats/isf/shader.ts';
import type { Detail, Feed } from '../../engine/media/feed.ts';
import type { Reel } from '../../engine/playback/feeds.ts';
import { Refusal } from '../../engine/refusal.ts';
import type { Reels } from './reels.ts';
import { cannotPlay, type Ring, SLOT_HEADER_BYTES, STATUSES } from './ring.ts';

/** A decoder that falls further behind than this holds the clip's clock back. */
const LONGEST_LAG_SECONDS = 1;
/** When waiting for each frame, a longer jump is made by seeking. */
const LONGEST_RUN_SECONDS = 3;
/** A ring counts pictures in 32 bits, so a feed that has played for months is opened again. */
const MOST_PICTURES = 2 ** 30;
const PATIENCE_SECONDS = 15;
/** A time that is a whole number of frames must not round down to the frame before. */
const FRAME_TOLERANCE = 1e-6;

/** A renderer's end of a ring. It picks the picture for the stage's time, and copies nothing. */
export class RingReel implements Reel {
  status: Reel['status'] = 'loading';
  image: SuppliedImage | undefined;
  readonly shape = new Float32Array(3);
  fault = '';
  private readonly detail: Detail;
  private link!: { id: number; ring: Ring };
  private slots: { header: Float32Array; pixels: Uint8Array }[] = [];
  private shown = -1;
  private faultsSeen = 0;
  private deadline = 0;
  private readonly told = { count: 0, date: 0, seconds: 0 };

  constructor(
    private readonly reels: Reels,
    readonly feed: Feed,
    private seconds: number,
    private date: number,
  ) {
    this.detail = reels.detail;
    this.open();
  }

  get outdated(): boolean {
    return this.detail !== this.reels.detail || this.link.ring.get('written') > MOST_PICTURES;
  }

  get position(): number {
    const { feed, seconds, link } = this;
    if (feed.kind !== 'file' || this.status !== 'ready') return seconds;
    const length = link.ring.get('frames') / link.ring.rate;
    return feed.loop ? seconds % length : Math.min(seconds, length);
  }

  advance(stageSeconds: number, realSeconds: number, date: number): void {
    const { feed, reels } = this;
    this.date = date;
    this.seconds += feed.kind === 'file' ? stageSeconds : realSeconds;
    if (feed.kind === 'text' && feed.wording.kind !== 'text') this.tellTime();
    if (reels.blocking) this.waitForPicture();
    else if (this.status !== 'failed') this.look();
  }

  close(): void {
    this.reels.release(this.link);
    this.reels.forget(this);
  }

  private open(): void {
    this.link = this.reels.request(this.feed, this.seconds, this.date);
    this.deadline = performance.now() + PATIENCE_SECONDS * 1000;
    this.slots = [];
    this.shown = -1;
    this.faultsSeen = 0;
  }

  private tellTime(): void {
    const { told, reels, seconds } = this;
    const date = Math.floor(this.date / 1000);
    if (date === told.date && Math.floor(seconds) === told.seconds) return;
    Object.assign(told, { count: told.count + 1, date, seconds: Math.floor(seconds) });
    reels.send({ type: 'time', id: this.link.id, date: this.date, position: seconds });
  }

  private waitForPicture(): void {
    if (this.status === 'ready' && this.needsSeek) {
      this.reels.release(this.link);
      this.open();
    }
    const { ring } = this.link;
    for (let news = ring.get('news'); !this.look(); news = ring.get('news')) {
      if (!ring.waitForNews(news, PATIENCE_SECONDS)) this.fail('Its next frame did not come.');
      if (this.status === 'failed') break;
    }
    if (this.status === 'failed' && this.feed.kind !== 'missing') {
      throw new Refusal('VALIDATION_FAILED', this.fault, 'Replace the file, or leave it out of the look.');
    }
  }

  private get needsSeek(): boolean {
    const { ring } = this.link;
    const fits = ring.get('length') > 0 || ring.get('frames') < ring.get('slots');
    return !fits && this.wanted - ring.get('written') > LONGEST_RUN_SECONDS * ring.rate;
  }

  private get wanted(): number {
    const { ring } = this.link;
    return Math.floor(this.seconds * ring.rate + FRAME_TOLERANCE) - ring.get('first');
  }

  /** Shows the nearest picture that is there. Returns whether it is the right one. */
  private look(): boolean {
    const { feed, link, reels } = this;
    const { ring } = link;
    // Read in the reverse of the order in which they are written.
    const answered = ring.get('answered') >= this.told.count;
    const length = ring.get('length');
    const status = STATUSES[ring.get('status')]!;
    const newest = ring.get('written') - 1;
    let index = newest;
    let exact = answered;
    if (feed.kind === 'file' && newest >= 0) {
      const { wanted } = this;
      index = length > 0 && feed.loop ? wanted % length : Math.min(wanted, newest);
      exact = length > 0 || wanted <= newest;
      if (!exact && status === 'ready' && !reels.blocking) {
        this.seconds = Math.min(this.seconds, (ring.get('first') + newest) / ring.rate + LONGEST_LAG_SECONDS);
      }
    }
    if (index !== this.shown) this.show(index);
    this.status = status;
    if (this.faultsSeen !== ring.get('faults')) {
      this.faultsSeen = ring.get('faults');
      this.setFault(ring.fault);
    }
    if (status === 'loading' && performance.now() > this.deadline) {
      this.fail(`It gave no picture in ${PATIENCE_SECONDS} s.`);
    }
    return this.status === 'failed' || (status === 'ready' && exact);
  }

  private show(index: number): void {
    const { ring } = this.link;
    ring.set('held', (this.shown = index));
    const { header, pixels } = this.slot(index % ring.get('slots'));
    const image = (this.image ??= { width: 0, height: 0, pixels, version: 0 });
    image.width = header[0]!;
    image.height = header[1]!;
    image.pixels = pixels;
    image.version = this.reels.nextVersion();
    for (let part = 0; part < 3; part++) this.shape[part] = header[2 + part]!;
  }

  private slot(slot: number) {
    const { ring } = this.link;
    const offset = ring.slotOffset(slot);
    return (this.slots[slot] ??= {
      header: new Float32Array(ring.memory, offset, 5),
      pixels: new Uint8Array(
        ring.memory,
        offset + SLOT_HEADER_BYTES,
        ring.get('slotBytes') - SLOT_HEADER_BYTES,
      ),
    });
  }

  private fail(reason: string): void {
    this.status = 'failed';
    this.setFault(cannotPlay(reason));
  }

  private setFault(fault: string): void {
    this.fault = fault && this.feed.path + fault;
    this.reels.reportFaults();
  }
}
