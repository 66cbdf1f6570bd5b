import type { Structure } from '../../engine/graph/structure.ts';
import type { Gl } from '../render/gl/context.ts';
import type { LookCache } from '../render/look-cache.ts';
import type { Frame } from '../render/painter.ts';
import { frozen } from '../render/previews.ts';
import { Samples } from '../render/samples.ts';
import { now } from '../shared/clock.ts';
import { type Tap, TapSlot } from './tap.ts';

/** The most that one band may take, and so the longest that a frame can be kept waiting. */
const BAND_SECONDS = 0.004;
/** A look's cost is unknown until a band of it has been drawn. */
const FIRST_BAND_PIXELS = 4096;
/** Frame times that fall on an output's own must not be rounded to either side in turn. */
const ROUNDING = 1e-3;

interface Painting {
  tap: Tap;
  slot: TapSlot;
  samples?: Samples;
  /** Of the frame that is showing, and of the last that was begun or given up. */
  due: number;
  begun: number;
}

/** Draws the pictures of video outputs in the render thread, in bands that fit the time between frames. */
export class TapPainter {
  private paintings: Painting[] = [];
  private job: { painting: Painting; number: number; still: Frame | undefined; nextRow: number } | undefined;
  private frame: Frame | undefined;
  private bandsSinceFrame = 0;
  private pixelsPerSecond = 0;
  private measured: Structure[] = [];
  /** A read that hangs ends long after this thread has been replaced, so none goes straight to shared memory. */
  private band = new Uint8Array(0);

  constructor(
    private readonly gl: Gl,
    private readonly cache: LookCache,
  ) {}

  set(taps: Tap[]): void {
    for (const { samples } of this.paintings) samples?.dispose();
    this.job = undefined;
    this.paintings = taps.map((tap) => ({ tap, slot: new TapSlot(tap), due: NaN, begun: NaN }));
  }

  /** Call after each frame, with the time at which it goes out. */
  show(frame: Frame, time: number): void {
    this.frame = frame;
    this.bandsSinceFrame = 0;
    for (const painting of this.paintings) {
      const due = Math.floor(time * painting.tap.fps + ROUNDING);
      if (!painting.slot.open || Number.isNaN(painting.begun))
        painting.begun = Math.max(due - 1, painting.slot.number);
      if (due - 1 > painting.begun) {
        painting.slot.countDropped(due - 1 - painting.begun);
        painting.begun = due - 1;
      }
      painting.due = due;
    }
  }

  /** Draws one band if a picture is due and `seconds` leave time for it. Returns whether it did. */
  work(seconds: number): boolean {
    // An overloaded renderer has no time at all. It still draws a sliver after each frame, or video would stop.
    if (!this.frame || (seconds < BAND_SECONDS / 4 && this.bandsSinceFrame > 0)) return false;
    const job = (this.job ??= this.startJob(this.frame));
    if (!job) return false;
    const { painting } = job;
    const { drawn, crop } = painting.tap;
    const frame = job.still ?? this.frame;
    const rows = Math.min(Math.ceil(this.pixelsIn(seconds, frame) / drawn.width), drawn.height - job.nextRow);
    const samples = (painting.samples ??= Samples.ofCrop(this.gl, drawn, crop));
    const bytes = rows * drawn.width * 4;
    if (this.band.length < bytes) this.band = new Uint8Array(bytes);
    const started = now();
    this.cache.painter.sample(frame, samples, this.band, job.nextRow, rows);
    painting.slot.pixels.set(this.band.subarray(0, bytes), job.nextRow * drawn.width * 4);
    const speed = (rows * drawn.width) / (now() - started);
    job.nextRow += rows;
    this.bandsSinceFrame++;
    const isLast = job.nextRow === drawn.height;
    // What is left for the last band may be too little to measure by.
    if (!isLast || speed > this.pixelsPerSecond || now() - started > BAND_SECONDS)
      this.pixelsPerSecond = speed;
    if (isLast) {
      this.job = undefined;
      painting.slot.publish(job.number);
    }
    return true;
  }

  private pixelsIn(seconds: number, { looks }: Frame): number {
    if (seconds === Infinity) return Infinity;
    const { measured } = this;
    if (looks.some(({ value }, index) => value.structure.key !== measured[index]?.key)) {
      this.measured = looks.map(({ value }) => value.structure);
      this.pixelsPerSecond = 0;
    }
    return Math.max(FIRST_BAND_PIXELS, this.pixelsPerSecond * Math.min(seconds, BAND_SECONDS));
  }

  private startJob(frame: Frame): TapPainter['job'] {
    const index = this.paintings.findIndex(({ slot, due, begun }) => due > begun && slot.wanted);
    if (index < 0) return undefined;
    // They take turns, so that a large one does not starve the others.
    const [painting] = this.paintings.splice(index, 1) as [Painting];
    this.paintings.push(painting);
    painting.begun = painting.due;
    // A look's textures move on with each frame, so such a picture is finished from whichever frame is showing.
    const canFreeze = frame.looks.every((look) => this.cache.isFused(look.value.structure));
    return { painting, number: painting.due, still: canFreeze ? frozen(frame) : undefined, nextRow: 0 };
  }
}
