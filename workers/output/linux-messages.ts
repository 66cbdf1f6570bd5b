import koffi from 'koffi';
import { SOCKADDR_BYTES, socketAddress } from './linux.ts';
import type { Batch, Path } from './socket.ts';

export const SOL_UDP = 17;
export const UDP_SEGMENT = 103;

// The kernel's structures on 64-bit Linux.
export const MMSGHDR_BYTES = 64;
const IOVEC_BYTES = 16;
const CMSG_BYTES = 24;
const CMSG_LENGTH = 18;
/** What each header points to: the data's place, then the segment size, then the group. */
const DETAIL_BYTES = IOVEC_BYTES + CMSG_BYTES + SOCKADDR_BYTES;

/** Newer kernels take 128. */
const MAX_SEGMENTS = 64;
const MAX_DATAGRAM_BYTES = 65507;

/** A batch described as the array of `struct mmsghdr` that sendmmsg takes. */
export class Messages {
  readonly address: number;
  /** Each message's first packet, and at the end the number of packets. */
  readonly firstPackets: number[];
  private readonly view: DataView;

  constructor(
    { bytes, packets }: Batch,
    readonly segmented: boolean,
    { to, port }: Path,
  ) {
    this.firstPackets = groupPackets(packets, segmented ? MAX_SEGMENTS : 1);
    const { count } = this;
    const memory = new ArrayBuffer(count * (MMSGHDR_BYTES + DETAIL_BYTES));
    this.view = new DataView(memory);
    this.address = Number(koffi.address(memory));
    const data = Number(koffi.address(bytes));

    for (let message = 0; message < count; message++) {
      const first = packets[this.firstPackets[message]!]!;
      const last = packets[this.firstPackets[message + 1]! - 1]!;
      const header = message * MMSGHDR_BYTES;
      const iovec = count * MMSGHDR_BYTES + message * DETAIL_BYTES;
      this.setWords(iovec, data + first.byteOffset, last.byteOffset + last.length - first.byteOffset);
      this.setWords(header + 16, this.address + iovec, 1);
      if (typeof to !== 'string') {
        const group = iovec + IOVEC_BYTES + CMSG_BYTES;
        new Uint8Array(memory).set(socketAddress(to(first), port), group);
        this.setWords(header, this.address + group, SOCKADDR_BYTES);
      }
      if (first === last) continue;

      const control = iovec + IOVEC_BYTES;
      this.setWords(header + 32, this.address + control, CMSG_BYTES);
      this.setWords(control, CMSG_LENGTH);
      this.view.setInt32(control + 8, SOL_UDP, true);
      this.view.setInt32(control + 12, UDP_SEGMENT, true);
      this.view.setUint16(control + 16, first.length, true);
    }
  }

  get count(): number {
    return this.firstPackets.length - 1;
  }

  private setWords(offset: number, ...words: number[]): void {
    words.forEach((word, index) => this.view.setBigUint64(offset + 8 * index, BigInt(word), true));
  }
}

/** The kernel cuts a message at one size, so a group is packets of equal size and at most one shorter. */
function groupPackets(packets: Buffer[], maxSegments: number): number[] {
  const firstPackets = [0];
  for (let next = 0; next < packets.length; firstPackets.push(next)) {
    const size = packets[next]!.length;
    const end = Math.min(packets.length, next + Math.min(maxSegments, Math.floor(MAX_DATAGRAM_BYTES / size)));
    while (next < end && packets[next]!.length === size) next++;
    if (next < end && packets[next]!.length < size) next++;
  }
  return firstPackets;
}
