/** A power of two, and many seconds of frames at the highest rate. */
const RECORDS = 4096;
const RENDER_FIELDS = 2;
const TICK_FIELDS = 4;

const ringBytes = (fields: number) => 8 + RECORDS * fields * 8;
export const FRAME_TIMING_BYTES = ringBytes(RENDER_FIELDS) + ringBytes(TICK_FIELDS);

/** Records of a few numbers each. One thread writes and one reads; a reader that falls behind loses the oldest. */
class Ring {
  readonly numbers: Float64Array;
  private readonly written: Int32Array;
  private read = 0;

  constructor(
    memory: SharedArrayBuffer,
    offset: number,
    private readonly fields: number,
  ) {
    this.written = new Int32Array(memory, offset, 1);
    this.numbers = new Float64Array(memory, offset + 8, RECORDS * fields);
  }

  /** Where the next record is to be written. */
  get next(): number {
    return this.startOf(Atomics.load(this.written, 0));
  }

  publish(): void {
    Atomics.add(this.written, 0, 1);
  }

  /** Visits the start of each record that has not been read. The count wraps round, hence `| 0`. */
  drain(visit: (start: number) => void): void {
    const written = Atomics.load(this.written, 0);
    // The writer may be filling the oldest ones.
    const unread = Math.min((written - this.read) | 0, RECORDS / 2);
    for (let record = written - unread; record < written; record++) visit(this.startOf(record));
    this.read = written;
  }

  private startOf(record: number): number {
    return (record & (RECORDS - 1)) * this.fields;
  }
}

/** How every frame went, written by the renderer and the output and read by the main thread. All in seconds. */
export class FrameTiming {
  private readonly renders: Ring;
  private readonly ticks: Ring;

  constructor(memory: SharedArrayBuffer, offset: number) {
    this.renders = new Ring(memory, offset, RENDER_FIELDS);
    this.ticks = new Ring(memory, offset + ringBytes(RENDER_FIELDS), TICK_FIELDS);
  }

  recordRender(started: number, ended: number): void {
    const { numbers, next } = this.renders;
    numbers[next] = ended;
    numbers[next + 1] = ended - started;
    this.renders.publish();
  }

  recordTick(deadline: number, started: number, ended: number, repeated: boolean): void {
    const { numbers, next } = this.ticks;
    numbers[next] = ended;
    numbers[next + 1] = ended - started;
    numbers[next + 2] = started - deadline;
    numbers[next + 3] = Number(repeated);
    this.ticks.publish();
  }

  drainRenders(visit: (time: number, seconds: number) => void): void {
    const { numbers } = this.renders;
    this.renders.drain((at) => visit(numbers[at]!, numbers[at + 1]!));
  }

  drainTicks(visit: (time: number, seconds: number, lateness: number, repeated: boolean) => void): void {
    const { numbers } = this.ticks;
    this.ticks.drain((at) => visit(numbers[at]!, numbers[at + 1]!, numbers[at + 2]!, numbers[at + 3] === 1));
  }
}
