import type { Block } from '../formats/packets/protocol.ts';
import type { CompiledRig } from '../rig/compile.ts';
import { readBlocks, type ChannelTables } from '../rig/routes.ts';
import { firstWhere } from '../search.ts';

export type RigTables = Pick<CompiledRig, 'routes' | 'unsent'>;

/** One output's channels: its packets' data, end to end. */
export class OutputSpace {
  readonly blocks: Block[];
  readonly offsets: number[];
  readonly end: number;

  constructor(
    readonly tables: ChannelTables,
    readonly start: number,
  ) {
    this.blocks = readBlocks(tables);
    let end = start;
    this.offsets = this.blocks.map(({ length }) => (end += length) - length);
    this.end = end;
  }

  /** Undefined for a channel that no packet carries. */
  offsetOf(channel: number): number | undefined {
    const index = blockHolding(this.blocks, channel);
    return index < 0 ? undefined : this.offsets[index]! + channel - this.blocks[index]!.start;
  }
}

/** Gives every channel of a rig an offset in one array of bytes, the same in every thread. */
export class ChannelSpace {
  readonly outputs = new Map<string, OutputSpace>();
  readonly size: number;

  constructor({ routes, unsent }: RigTables) {
    let size = 0;
    for (const tables of [...routes, ...unsent]) {
      const output = new OutputSpace(tables, size);
      this.outputs.set(tables.output.id, output);
      size = output.end;
    }
    this.size = size;
  }
}

/** The index of the block with that channel, or -1. */
export function blockHolding(blocks: readonly Block[], channel: number): number {
  const index = firstWhere(blocks.length, (at) => blocks[at]!.start + blocks[at]!.length > channel);
  return index < blocks.length && blocks[index]!.start <= channel ? index : -1;
}
