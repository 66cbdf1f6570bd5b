import type { Block } from '../formats/packets/protocol.ts';
import type { Destination } from './destination.ts';
import type { Output } from './output-schema.ts';
import type { Personality } from './personality.ts';

/** Equal units on consecutive channels, which are counted as in `Block`. It may cross into the next packet. */
export interface Run {
  start: number;
  count: number;
  personality: Personality;
  /** The owner's index in the rig's fixtures, and the run's first pixel within it, from 0. */
  fixture: number;
  firstPixel: number;
  firstLed: number;
  /** The owner's `maxBrightness`. The renderer has already applied it to the canvas colours. */
  cap: number;
}

/** What one output sends. Both tables are in channel order. */
export interface ChannelTables {
  output: Output;
  blocks: Float64Array;
  runs: Float64Array;
  personalities: Personality[];
}

export interface Route extends ChannelTables {
  destination: Destination;
}

const BLOCK_WIDTH = 3;
const RUN_WIDTH = 7;

export function runEnd({ start, count, personality }: Run): number {
  return start + count * personality.channels.length;
}

/** Tables of numbers reach the output thread in one copy, where objects would be rebuilt field by field. */
export function createTables(output: Output, blocks: Block[], runs: Run[]): ChannelTables {
  const indices = new Map<Personality, number>();
  const runTable = new Float64Array(runs.length * RUN_WIDTH);
  runs.forEach(({ start, count, personality, fixture, firstPixel, firstLed, cap }, row) => {
    if (!indices.has(personality)) indices.set(personality, indices.size);
    runTable.set(
      [start, count, indices.get(personality)!, fixture, firstPixel, firstLed, cap],
      row * RUN_WIDTH,
    );
  });
  const blockTable = new Float64Array(blocks.length * BLOCK_WIDTH);
  blocks.forEach(({ start, length, dataType }, row) => {
    blockTable.set([start, length, dataType], row * BLOCK_WIDTH);
  });
  return { output, blocks: blockTable, runs: runTable, personalities: [...indices.keys()] };
}

export function readBlocks(route: ChannelTables): Block[] {
  const blocks: Block[] = [];
  for (let at = 0, table = route.blocks; at < table.length;) {
    blocks.push({ start: table[at++]! | 0, length: table[at++]! | 0, dataType: table[at++]! | 0 });
  }
  return blocks;
}

export function readRoute(route: ChannelTables): { blocks: Block[]; runs: Run[] } {
  const runs: Run[] = [];
  for (let at = 0, table = route.runs; at < table.length;) {
    runs.push({
      start: table[at++]! | 0,
      count: table[at++]! | 0,
      personality: route.personalities[table[at++]!]!,
      fixture: table[at++]! | 0,
      firstPixel: table[at++]! | 0,
      firstLed: table[at++]! | 0,
      cap: table[at++]!,
    });
  }
  return { blocks: readBlocks(route), runs };
}
