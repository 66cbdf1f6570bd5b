import { BYTES_PER_LED, LEDS_PER_ROW, ledRows } from '../../engine/rig/led-table.ts';

const WRITING = 0;
const WAITING = 1;
const READING = 2;
const EVER_TAKEN = 3;
const DIMMERS_AT = 16;
const HEADER_BYTES = 64;
const FRESH = 4;

/**
 * A triple buffer of LED values from the renderer to the output, so neither waits for the other.
 * Each rig gets its own, which is how a frame stays with the routing it was rendered for.
 */
export class FrameExchange {
  private readonly roles: Int32Array;
  private readonly slots: Uint8Array[];
  private readonly dimmers: Float64Array;

  static allocate(ledCount: number): SharedArrayBuffer {
    const memory = new SharedArrayBuffer(HEADER_BYTES + 3 * ledRows(ledCount) * LEDS_PER_ROW * BYTES_PER_LED);
    // Writing to it now spares the frame loop a page fault for every 4 KB.
    new Int32Array(memory).fill(0).set([WRITING, WAITING, READING]);
    return memory;
  }

  /** Fresh slots for the same rig, out of reach of a renderer that was given `old`. They start with its last frame. */
  static renew(old: SharedArrayBuffer): SharedArrayBuffer {
    const before = new FrameExchange(old);
    const memory = FrameExchange.allocate(before.current.length / BYTES_PER_LED);
    if (!before.hasCurrent) return memory;
    const after = new FrameExchange(memory);
    after.draft.set(before.current);
    after.publish(before.dimmer);
    return memory;
  }

  constructor(memory: SharedArrayBuffer) {
    const slotBytes = (memory.byteLength - HEADER_BYTES) / 3;
    this.roles = new Int32Array(memory, 0, 4);
    this.dimmers = new Float64Array(memory, DIMMERS_AT, 3);
    this.slots = [0, 1, 2].map((slot) => new Uint8Array(memory, HEADER_BYTES + slot * slotBytes, slotBytes));
  }

  /** The renderer's slot, until `publish`. */
  get draft(): Uint8Array {
    return this.slots[this.roles[WRITING]!]!;
  }

  publish(dimmer = 1): void {
    this.dimmers[this.roles[WRITING]!] = dimmer;
    this.roles[WRITING] = Atomics.exchange(this.roles, WAITING, this.roles[WRITING]! | FRESH) & ~FRESH;
  }

  /** Makes the newest published frame `current`. False if there has been none since the last call. */
  take(): boolean {
    if ((Atomics.load(this.roles, WAITING) & FRESH) === 0) return false;
    this.roles[READING] = Atomics.exchange(this.roles, WAITING, this.roles[READING]!) & ~FRESH;
    this.roles[EVER_TAKEN] = 1;
    return true;
  }

  /** Whether `current` is a frame, which an earlier output thread may have taken. */
  get hasCurrent(): boolean {
    return this.roles[EVER_TAKEN] === 1;
  }

  /** The master dimmer that `current` was rendered with. */
  get dimmer(): number {
    return this.dimmers[this.roles[READING]!]!;
  }

  /** The output's slot: always one of the same three arrays. */
  get current(): Uint8Array {
    return this.slots[this.roles[READING]!]!;
  }
}
