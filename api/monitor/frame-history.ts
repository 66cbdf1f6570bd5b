import type { Runtime } from '../../workers/runtime.ts';
import { type Figures, HISTORY_SECONDS } from '../contract/monitor.ts';

const COLLECT_MS = 1000;

type Kind = 'render' | 'output' | 'jitter';

/** The frames of one second. */
interface Bucket extends Record<Kind, number[]> {
  repeated: number;
  /** Worked out once, when the second is over. */
  figures?: Figures;
}

const emptyBucket = (): Bucket => ({ render: [], output: [], jitter: [], repeated: 0 });

/** Collects the workers' timings, and keeps those of the last minutes. */
export class FrameHistory {
  /** Is told each timing once. */
  observe: ((kind: Kind, seconds: number) => void) | undefined;
  private readonly newest: Partial<Record<Kind, number>> = {};
  /** By the second of the engine's clock. */
  private readonly buckets = new Map<number, Bucket>();
  private readonly firstSecond: number;
  private readonly timer = setInterval(() => this.collect(), COLLECT_MS).unref();

  constructor(
    private readonly timing: Runtime['timing'],
    private readonly now: () => number,
  ) {
    this.firstSecond = Math.floor(now());
  }

  close(): void {
    clearInterval(this.timer);
  }

  /** The last whole seconds. One in which the workers stood still is there too, with no frames. */
  recent(seconds: number) {
    const now = this.now();
    this.collect();
    const origin = Date.now() - now * 1000;
    const first = Math.max(this.firstSecond, Math.floor(now) - seconds);
    const buckets = Array.from({ length: Math.floor(now) - first }, (_, index) =>
      this.bucketAt(first + index),
    );
    return {
      total: figuresOf(buckets),
      buckets: buckets.map((bucket, index) => ({
        time: new Date(origin + (first + index) * 1000).toISOString(),
        ...(bucket.figures ??= figuresOf([bucket])),
      })),
    };
  }

  /** Seconds since a frame was last drawn and sent; undefined before the first. */
  ages(): Record<'rendered' | 'sent', number | undefined> {
    this.collect();
    const since = (time: number | undefined) => (time === undefined ? undefined : this.now() - time);
    return { rendered: since(this.newest.render), sent: since(this.newest.output) };
  }

  private collect(): void {
    this.timing.drainRenders((time, seconds) => this.add('render', time, seconds));
    this.timing.drainTicks((time, seconds, lateness, repeated) => {
      this.add('output', time, seconds);
      this.add('jitter', time, lateness);
      if (repeated) this.bucketAt(Math.floor(time)).repeated++;
    });
    const oldest = this.now() - HISTORY_SECONDS - 1;
    for (const second of this.buckets.keys()) if (second < oldest) this.buckets.delete(second);
  }

  private bucketAt(second: number): Bucket {
    if (!this.buckets.has(second)) this.buckets.set(second, emptyBucket());
    return this.buckets.get(second)!;
  }

  private add(kind: Kind, time: number, seconds: number): void {
    const bucket = this.bucketAt(Math.floor(time));
    bucket[kind].push(seconds);
    bucket.figures = undefined;
    this.newest[kind] = time;
    this.observe?.(kind, seconds);
  }
}

function figuresOf(buckets: Bucket[]): Figures {
  const all = (kind: Kind) =>
    new Float64Array(([] as number[]).concat(...buckets.map((bucket) => bucket[kind])));
  const [render, output] = [all('render'), all('output')];
  return {
    rendered: render.length,
    sent: output.length,
    repeated: buckets.reduce((sum, { repeated }) => sum + repeated, 0),
    renderSeconds: spreadOf(render),
    outputSeconds: spreadOf(output),
    jitterSeconds: spreadOf(all('jitter')),
  };
}

function spreadOf(seconds: Float64Array): Figures['renderSeconds'] {
  if (seconds.length === 0) return null;
  seconds.sort();
  const toMicroseconds = (value: number) => Math.round(value * 1e6) / 1e6;
  return {
    mean: toMicroseconds(seconds.reduce((sum, value) => sum + value) / seconds.length),
    p99: toMicroseconds(seconds[Math.ceil(seconds.length * 0.99) - 1]!),
    max: toMicroseconds(seconds.at(-1)!),
  };
}
