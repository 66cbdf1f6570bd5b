/** Packets that lie end to end in one buffer, built once and sent again and again. */
export class Batch {
  readonly bytes: Buffer;
  /** Views into `bytes`. */
  readonly packets: Buffer[];

  /** With `mergeable`, the kernel may be handed many packets as one, to cut apart itself. */
  constructor(
    sizes: readonly number[],
    readonly mergeable = false,
  ) {
    // Memory of its own, outside the heap, keeps its address for the kernel.
    this.bytes = Buffer.from(new ArrayBuffer(sizes.reduce((sum, size) => sum + size, 0)));
    let end = 0;
    this.packets = sizes.map((size) => this.bytes.subarray(end, (end += size)));
  }

  static of(packets: readonly Buffer[]): Batch {
    const batch = new Batch(packets.map(({ length }) => length));
    batch.bytes.set(Buffer.concat(packets));
    return batch;
  }
}

/** Where a socket's packets go. */
export interface Path {
  /** One IPv4 address, or in multicast that of each packet. */
  to: string | ((packet: Buffer) => string);
  port: number;
  /** The interface to leave by, and this machine's address on it. */
  via: { name: string; address: string } | undefined;
  /** No network of this machine holds the destination, so the system sends it to a gateway. */
  isRouted: boolean;
}

/** A UDP socket for one destination, from a port that the system picks. It never blocks. */
export interface PacketSocket {
  /** The one that it sends from. */
  readonly port: number;
  /** Sends `limit` packets at most, from `first` on, until the system takes no more. Returns the first not sent. */
  send(batch: Batch, first: number, limit: number): number;
  /** Packets that it has taken are still waiting for the event loop. */
  readonly draining: boolean;
  close(): void;
}

/** `onError` gets a code such as ECONNREFUSED, during a `send` or later. A rejection has one as `code`. */
export type OpenSocket = (path: Path, onError: (code: string) => void) => Promise<PacketSocket>;

/**
 * Enough to keep a gigabit link busy between two flushes, and less than an interface's queue of 1,000 packets.
 * So a long burst finds the socket full and waits, where the queue would drop it without a word.
 */
export const SEND_BUFFER_BYTES = 512 * 1024;

export function systemError(code: string): Error {
  return Object.assign(new Error(code), { code });
}

export function errorCode(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? 'UNKNOWN';
}
