import koffi from 'koffi';
import { AF_INET, SOCK_DGRAM, SOL_SOCKET } from '../../workers/output/linux.ts';
import { bind, getsockopt, lastError, setOption, socket, socketAddress } from '../../workers/output/linux.ts';
import { now } from '../../workers/shared/clock.ts';
import { systemCall } from '../../workers/shared/system-call.ts';

// Linux's numbers and structure layouts, as on x86-64 and ARM64.
const SO_RCVBUF = 8;
const SO_RCVBUFFORCE = 33;
const SO_TIMESTAMPNS = 35;
const SO_MEMINFO = 55;
const MEMINFO_DROPS = 8;
const MSG_DONTWAIT = 0x40;
const CLOCK_REALTIME = 0;
const HEADER_WORDS = 8;
const CONTROL_WORDS = 4;

const BATCH = 512;
const SLOT_BYTES = 576;
const BUFFER_BYTES = 128 << 20;

const getsockname = systemCall('int getsockname(int, void *, void *)');
const recvmmsg = systemCall('int recvmmsg(int, void *, uint32_t, int, uintptr_t)');
const clockGettime = systemCall('int clock_gettime(int, void *)');

/**
 * A loopback socket that is polled and never waited on, so a sender does not pay to wake anyone.
 * The kernel stamps each packet as it arrives, so reading late costs no precision.
 */
export class PolledSocket {
  readonly port: number;
  /** The packets of the batch in hand. */
  readonly bytes = Buffer.alloc(BATCH * SLOT_BYTES);
  readonly #fd = checked(socket(AF_INET, SOCK_DGRAM, 0));
  readonly #headers = new BigUint64Array(BATCH * HEADER_WORDS);
  readonly #headerHalves = new Uint32Array(this.#headers.buffer);
  readonly #vectors = new BigUint64Array(BATCH * 2);
  readonly #controls = new BigInt64Array(BATCH * CONTROL_WORDS);
  readonly #wallClock = new BigInt64Array(2);
  readonly #readWallClockAt: number;

  /** Another `host` or `port` is for use inside a network namespace. */
  constructor(host = '127.0.0.1', port = 0) {
    const set = (option: number, value: number) => setOption(this.#fd, SOL_SOCKET, option, value);
    // Only root may go past net.core.rmem_max.
    if (set(SO_RCVBUFFORCE, BUFFER_BYTES) < 0) checked(set(SO_RCVBUF, BUFFER_BYTES));
    checked(set(SO_TIMESTAMPNS, 1));
    const address = socketAddress(host, port);
    checked(bind(this.#fd, address, address.length));
    checked(getsockname(this.#fd, address, Uint32Array.of(address.length)));
    this.port = address.readUInt16BE(2);

    for (let slot = 0; slot < BATCH; slot++) {
      const at = (array: ArrayBufferView, size: number) => koffi.address(array) + BigInt(slot * size);
      this.#vectors.set([at(this.bytes, SLOT_BYTES), BigInt(SLOT_BYTES)], slot * 2);
      const control = [at(this.#controls, CONTROL_WORDS * 8), BigInt(CONTROL_WORDS * 8)];
      this.#headers.set([0n, 0n, at(this.#vectors, 16), 1n, ...control], slot * HEADER_WORDS);
    }
    checked(clockGettime(CLOCK_REALTIME, this.#wallClock));
    this.#readWallClockAt = now();
  }

  /** Hands over every waiting packet, as a range of `bytes`. */
  drain(onPacket: (start: number, end: number) => void): void {
    let count;
    do {
      count = recvmmsg(this.#fd, this.#headers, BATCH, MSG_DONTWAIT, 0);
      for (let slot = 0; slot < count; slot++) {
        const length = this.#headerHalves[(slot + 1) * HEADER_WORDS * 2 - 2]!;
        onPacket(slot * SLOT_BYTES, slot * SLOT_BYTES + length);
      }
    } while (count === BATCH);
  }

  /** When the packet at `start` arrived, on the clock of `now()`. */
  arrival(start: number): number {
    const stamp = (start / SLOT_BYTES) * CONTROL_WORDS + 2;
    const seconds = Number(this.#controls[stamp]! - this.#wallClock[0]!);
    return this.#readWallClockAt + seconds + Number(this.#controls[stamp + 1]! - this.#wallClock[1]!) / 1e9;
  }

  /** Packets that the kernel has dropped so far because this socket's buffer was full. */
  overflows(): number {
    const info = new Uint32Array(MEMINFO_DROPS + 1);
    checked(getsockopt(this.#fd, SOL_SOCKET, SO_MEMINFO, info, Uint32Array.of(info.byteLength)));
    return info[MEMINFO_DROPS]!;
  }
}

function checked(result: number): number {
  if (result < 0) throw new Error(`The receiver's socket failed with ${lastError()}.`);
  return result;
}
