import type { Block } from '../../../engine/formats/packets/protocol.ts';
import { firstWhere } from '../../../engine/search.ts';
import type { MergedOutput } from './merge.ts';

interface Pair {
  offset: number;
  merged: Uint8Array;
  packet: Uint8Array;
}

/** Carries channels between the merge and one stream's packets. */
export class Feed {
  private known: Pair[] | undefined;
  private filled = false;

  constructor(
    private readonly output: MergedOutput,
    private readonly blocks: readonly Block[],
    private readonly packets: readonly Uint8Array[],
  ) {}

  /** False if the merge has nothing to say about this output, whose stream must then fill its packets itself. */
  fill(dark: boolean): boolean {
    const { output } = this;
    output.feed = this;
    output.fedInFrame = output.merge.frameNumber;
    if (output.active) {
      for (const { merged, packet } of this.pairs) packet.set(merged);
      if (dark && !output.merge.blackout) this.darkenStrays();
      return (this.filled = true);
    }
    if (this.filled && !dark) {
      // The stream writes only channels that have an owner.
      for (const { packet } of this.pairs) packet.fill(0);
      this.filled = false;
    }
    return false;
  }

  readBack(): void {
    for (const { merged, packet } of this.pairs) merged.set(packet);
  }

  /** For a farewell, which is dark although the merge knows of no blackout. */
  private darkenStrays(): void {
    const { pairs } = this;
    for (const stray of this.output.merge.plan?.strays ?? []) {
      const pair = pairs[firstWhere(pairs.length, (index) => pairs[index]!.offset > stray) - 1];
      if (pair && stray < pair.offset + pair.packet.length) pair.packet[stray - pair.offset] = 0;
    }
  }

  private get pairs(): Pair[] {
    const { space, merge } = this.output;
    return (this.known ??= this.blocks.map(({ start, length }, index) => {
      const offset = space.offsetOf(start)!;
      const merged = merge.levels.bytes.subarray(offset, offset + length);
      return { offset, merged, packet: this.packets[index]!.subarray(-length) };
    }));
  }
}
