import type { Block } from '../../engine/formats/packets/protocol.ts';

/** Parts `blocks` into the channels that `cover` has too and those it lacks. Both lists are in channel order. */
export function partBlocks(blocks: readonly Block[], cover: readonly Block[]) {
  const inside: Block[] = [];
  const outside: Block[] = [];
  let next = 0;
  for (const block of blocks) {
    const end = block.start + block.length;
    for (let start = block.start; start < end;) {
      while (next < cover.length && cover[next]!.start + cover[next]!.length <= start) next++;
      const over = cover[next];
      const covered = over !== undefined && over.start <= start;
      const edge = Math.min(end, covered ? over.start + over.length : (over?.start ?? end));
      (covered ? inside : outside).push({ ...block, start, length: edge - start });
      start = edge;
    }
  }
  return { inside, outside };
}
