import type { Block } from '../../engine/formats/packets/protocol.ts';
import { Batch } from './socket.ts';

interface Kept {
  frameNumber: number;
  bytes: Buffer;
}

/** Gives a stream's packets back as they were some frames ago. */
export class DelayLine {
  private readonly wire: Batch;
  /** Oldest first. The first is on the wire, and its memory is used again once the next is due. */
  private kept: Kept[] = [];

  constructor(
    private readonly frames: number,
    private readonly source: Batch,
    private readonly blocks: readonly Block[],
  ) {
    this.wire = new Batch(
      source.packets.map(({ length }) => length),
      source.mergeable,
    );
  }

  /** Takes over the frames on their way, so that an edit of the rig does not make the picture jump. */
  carryOn(previous: DelayLine | undefined): void {
    if (previous && this.hasPacketsOf(previous)) this.kept = previous.kept;
  }

  /** Keeps what the source holds now and returns what is due: at the start, the first frame. */
  pass(frameNumber: number): Batch {
    const { kept, source, wire } = this;
    let spare: Kept | undefined;
    while (kept.length > 1 && kept[1]!.frameNumber <= frameNumber - this.frames) spare = kept.shift();
    spare ??= { frameNumber, bytes: Buffer.alloc(source.bytes.length) };
    spare.frameNumber = frameNumber;
    spare.bytes.set(source.bytes);
    kept.push(spare);
    wire.bytes.set(kept[0]!.bytes);
    return wire;
  }

  private hasPacketsOf({ source, blocks }: DelayLine): boolean {
    return (
      source.bytes.length === this.source.bytes.length &&
      blocks.length === this.blocks.length &&
      blocks.every(({ start, length }, index) => {
        const own = this.blocks[index]!;
        return start === own.start && length === own.length;
      })
    );
  }
}
