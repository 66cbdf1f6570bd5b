import { UNIVERSE_CHANNELS, type Block, type Protocol } from '../formats/packets/protocol.ts';
import { PROTOCOLS } from '../formats/packets/protocols.ts';
import { memoize } from '../memoize.ts';
import { universeOf } from './addressing.ts';
import { type ChannelMap, channelMapOf } from './channel-map.ts';
import { kindOf } from './color-roles.ts';
import { destinationOf } from './destination.ts';
import type { LedTable } from './led-table.ts';
import type { Personality } from './personality.ts';
import { placeLeds } from './placement.ts';
import { createTables, runEnd, type ChannelTables, type Route, type Run } from './routes.ts';
import type { Rig } from './schema.ts';

/** A rig as the workers need it. Its bulk is typed arrays, so posting it costs little. */
export interface CompiledRig {
  fps: number;
  /** Every fixture's LEDs, patched or not. */
  leds: LedTable;
  /** One for each output that has a destination and something patched. */
  routes: Route[];
  /** Those without a destination, which can still be inspected. */
  unsent: ChannelTables[];
}

/** The same object for as long as the channel map is. */
export function compileRig(rig: Rig): CompiledRig {
  return compileMap(channelMapOf(rig), rig.outputs, rig.canvas);
}

const compileMap = memoize((map: ChannelMap, outputs: Rig['outputs'], canvas: Rig['canvas']): CompiledRig => {
  const routes: Route[] = [];
  const unsent: ChannelTables[] = [];
  for (const output of outputs) {
    const runs = map.outputs.get(output.id)!;
    if (runs.length === 0) continue;
    const tables = createTables(output, coverWithBlocks(runs, PROTOCOLS[output.protocol]), runs);
    const destination = destinationOf(output);
    if (destination) routes.push({ ...tables, destination });
    else unsent.push(tables);
  }
  return { fps: canvas.fps, leds: placeLeds(map, canvas), routes, unsent };
});

/** The packets that carry an output's runs. */
export function coverWithBlocks(runs: readonly Run[], protocol: Protocol): Block[] {
  const { universes, maxChannels } = protocol;
  const blocks: Block[] = [];
  let lastSize = 0;
  for (const run of runs) {
    const end = runEnd(run);
    if (universes) {
      // Always all 512 channels: a gateway keeps the old values of those that a short packet leaves out.
      for (let start = universeOf(run.start) * UNIVERSE_CHANNELS; start < end; start += UNIVERSE_CHANNELS) {
        if (blocks.at(-1)?.start !== start) blocks.push({ start, length: UNIVERSE_CHANNELS, dataType: 0 });
      }
      continue;
    }
    const size = run.personality.channels.length;
    const dataType = dataTypeOf(run.personality, protocol);
    const most = maxChannels - (maxChannels % size) || maxChannels;
    for (let start = run.start; start < end;) {
      let block = blocks.at(-1);
      const continues =
        block?.dataType === dataType && size === lastSize && block.start + block.length === start;
      if (!block || !continues || block.length === most) {
        blocks.push((block = { start, length: 0, dataType }));
        lastSize = size;
      }
      const added = Math.min(most - block.length, end - start);
      block.length += added;
      start += added;
    }
  }
  return blocks;
}

/** Only a unit that is nothing but one LED's colours, all of one depth, counts as a pixel. */
function dataTypeOf({ controls, channels, emitters }: Personality, { dataType }: Protocol): number {
  const wide = channels.length === 2 * controls.length;
  const isPixel =
    emitters.length === 1 &&
    (wide || channels.length === controls.length) &&
    controls.every(
      ({ attribute }) =>
        kindOf(attribute) === 'light' || (attribute === 'intensity' && controls.length === 1),
    );
  return dataType?.(isPixel ? controls.length : 0, wide) ?? 0;
}
