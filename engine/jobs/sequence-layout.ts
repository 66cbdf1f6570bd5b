import { PROTOCOLS } from '../formats/packets/protocols.ts';
import { invalidField } from '../refusal.ts';
import { universeOf } from '../rig/addressing.ts';
import { channelMapOf } from '../rig/channel-map.ts';
import { coverWithBlocks } from '../rig/compile.ts';
import type { Rig } from '../rig/schema.ts';
import type { ChannelRange } from './render-schema.ts';

export interface SequenceLayout {
  channels: number;
  ranges: ChannelRange[];
  /** By output id, where in a frame each of its packets' channels begin. */
  offsets: Map<string, number[]>;
}

/** The outputs in the rig's order, end to end: each universe that is sent, or for DDP all from its address 1. */
export function sequenceLayoutOf(rig: Rig): SequenceLayout {
  const layout: SequenceLayout = { channels: 0, ranges: [], offsets: new Map() };
  const runsByOutput = channelMapOf(rig).outputs;
  for (const { id, name, protocol } of rig.outputs) {
    const { universes } = PROTOCOLS[protocol];
    let range: ChannelRange | undefined;
    let rangeStart = 0;
    const offsets = coverWithBlocks(runsByOutput.get(id)!, PROTOCOLS[protocol]).map(({ start, length }) => {
      if (!range || (universes && start !== rangeStart + range.channels)) {
        rangeStart = universes ? start : 0;
        const universe = universes ? universeOf(start) : undefined;
        layout.ranges.push(
          (range = { output: id, name, universe, firstChannel: layout.channels + 1, channels: 0 }),
        );
      }
      range.channels = start + length - rangeStart;
      layout.channels = range.firstChannel - 1 + range.channels;
      return layout.channels - length;
    });
    layout.offsets.set(id, offsets);
  }
  if (layout.channels > 0) return layout;
  const hint = 'Patch fixtures to a DMX output, which need not have a host.';
  throw invalidField('format', 'FSEQ holds channels, and the rig has none', hint);
}
