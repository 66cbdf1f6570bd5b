/// <reference lib="es2024.sharedmemory" />
import type { FeedPicture } from '../../engine/media/feed.ts';
import type { Size } from '../../engine/plan/plan.ts';

/** Room for three of the largest pictures. Only the pages that are written take memory. */
const ROOM_BYTES = 48 * 1024 * 1024;
const FAULT_AT = 128;
const SLOTS_AT = 2048;
/** A slot begins with the width and height of its texture, then the width, height and aspect of its picture. */
export const SLOT_HEADER_BYTES = 32;
const LATEST_SLOTS = 3;

export const STATUSES = ['loading', 'ready', 'failed'] as const;

export const cannotPlay = (reason: string) => ` cannot play. ${reason}`;

const FIELDS = {
  /** Rises with every change by the writer. */
  news: 0,
  status: 1,
  /** Pictures so far. Picture `n` is in slot `n % slots`. */
  written: 2,
  /** The picture that the reader shows. It and those after it are never overwritten. */
  held: 3,
  slots: 4,
  slotBytes: 5,
  /** Set when nothing more will be written. A clip that loops is then all there. */
  length: 6,
  /** The clip's frame number of picture 0. */
  first: 7,
  /** The frames of one pass through the clip, as far as is known. */
  frames: 8,
  /** How many times a text has been told the time. */
  answered: 9,
  faults: 10,
  faultBytes: 11,
  /** The writer has let go, so the memory may serve another feed. */
  released: 12,
};
type Field = keyof typeof FIELDS;

/** A feed's pictures in shared memory, between the media worker and one renderer. Neither takes a lock. */
export class Ring {
  protected readonly bytes: Buffer;
  private readonly fields: Int32Array;
  private readonly rateField: Float64Array;

  constructor(readonly memory = new SharedArrayBuffer(SLOTS_AT + ROOM_BYTES)) {
    this.bytes = Buffer.from(memory);
    this.fields = new Int32Array(memory, 0, 16);
    this.rateField = new Float64Array(memory, 64, 1);
  }

  /** A clip's frames per second. */
  get rate(): number {
    return this.rateField[0]!;
  }

  set rate(rate: number) {
    this.rateField[0] = rate;
  }

  get fault(): string {
    return this.bytes.toString('utf8', FAULT_AT, FAULT_AT + this.get('faultBytes'));
  }

  get(field: Field): number {
    return Atomics.load(this.fields, FIELDS[field]);
  }

  set(field: Field, value: number): void {
    if (Atomics.exchange(this.fields, FIELDS[field], value) === value) return;
    if (field !== 'held') Atomics.add(this.fields, FIELDS.news, 1);
    Atomics.notify(this.fields, field === 'held' ? FIELDS.held : FIELDS.news);
  }

  clear(): void {
    this.bytes.fill(0, 0, FAULT_AT);
  }

  slotOffset(slot: number): number {
    return SLOTS_AT + slot * this.get('slotBytes');
  }

  /** Blocks until `news` is no longer `seen`. False if that takes longer than `seconds`. */
  waitForNews(seen: number, seconds: number): boolean {
    return Atomics.wait(this.fields, FIELDS.news, seen, seconds * 1000) !== 'timed-out';
  }

  protected async heldMovesFrom(held: number): Promise<void> {
    await Atomics.waitAsync(this.fields, FIELDS.held, held, 250).value;
  }
}

/** llvmpipe compiles a program anew for a texture with a side that is a power of two. */
function textureSide(side: number): number {
  return (side & (side - 1)) === 0 ? Math.max(3, side + 1) : side;
}

/** The media worker's end. Once `signal` is aborted it touches the memory no more. */
export class RingWriter extends Ring {
  constructor(
    memory: SharedArrayBuffer,
    readonly signal: AbortSignal,
  ) {
    super(memory);
    this.divide(LATEST_SLOTS, ROOM_BYTES / LATEST_SLOTS);
    signal.addEventListener('abort', () => super.set('released', 1));
  }

  override set(field: Field, value: number): void {
    if (!this.signal.aborted) super.set(field, value);
  }

  get hasRoom(): boolean {
    return this.get('written') - this.get('held') < this.get('slots');
  }

  async room(): Promise<void> {
    for (let held = this.get('held'); !this.signal.aborted && !this.hasRoom; held = this.get('held')) {
      await this.heldMovesFrom(held);
    }
    this.signal.throwIfAborted();
  }

  /** Makes slots for pictures of one size: enough for all `frames` if there is room, and otherwise `few`. */
  divideFor({ width, height }: Size, frames: number, few: number): void {
    const slotBytes = SLOT_HEADER_BYTES + textureSide(width) * textureSide(height) * 4;
    const most = Math.floor(ROOM_BYTES / slotBytes);
    this.divide(frames < most ? most : Math.min(few, most), slotBytes);
  }

  /** Adds a picture with premultiplied alpha, unless there is no room. `shape` is the size that the shader is told. */
  put(picture: FeedPicture, shape: Size = picture): boolean {
    if (this.signal.aborted || !this.hasRoom) return false;
    const { width, height, pixels, aspect } = picture;
    const written = this.get('written');
    const offset = this.slotOffset(written % this.get('slots'));
    const header = [textureSide(width), textureSide(height), shape.width, shape.height, aspect];
    new Float32Array(this.memory, offset).set(header);
    const source = Buffer.from(pixels.buffer, pixels.byteOffset, pixels.length);
    for (let row = 0; row < height; row++) {
      const target = offset + SLOT_HEADER_BYTES + (height - 1 - row) * header[0]! * 4;
      source.copy(this.bytes, target, row * width * 4, (row + 1) * width * 4);
    }
    this.set('written', written + 1);
    return true;
  }

  /** The fault is worded to follow the feed's path. An empty `reason` takes back the last. */
  report(status: (typeof STATUSES)[number], reason = ''): void {
    if (this.signal.aborted) return;
    const fault = reason && (status === 'failed' ? cannotPlay(reason) : `: ${reason}`);
    if (fault !== this.fault) {
      this.set('faultBytes', this.bytes.write(fault, FAULT_AT, SLOTS_AT - FAULT_AT));
      this.set('faults', this.get('faults') + 1);
    }
    this.set('status', STATUSES.indexOf(status));
  }

  private divide(slots: number, slotBytes: number): void {
    this.set('slots', slots);
    this.set('slotBytes', slotBytes);
  }
}

export function premultiply(pixels: Uint8Array | Uint8ClampedArray): void {
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = pixels[at + 3]!;
    if (alpha < 255)
      for (let part = at; part < at + 3; part++) pixels[part] = Math.round((pixels[part]! * alpha) / 255);
  }
}
