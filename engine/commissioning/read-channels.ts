import { OVERRIDE_PRIORITY } from '../direct/schema.ts';
import { endOf } from '../merge/holds.ts';
import type { PlacedRig } from '../merge/placed-rig.ts';
import type { MergePlanner } from '../merge/planner.ts';
import { addressOf } from '../rig/addressing.ts';
import { channelAt, type OwnedChannel } from '../rig/channels.ts';
import type { Output } from '../rig/output-schema.ts';
import { isTested } from './strokes.ts';
import type { ChannelReading, ChannelSource } from './universe-schema.ts';

interface Moment {
  placed: PlacedRig;
  time: number;
  blackout: boolean;
}

/** Who owns some channels of an output, counted as in `Block`, and who decided each in the frame of that moment. */
export function readChannels(
  { holds, modulation, movers, test, overridden }: MergePlanner,
  { placed, time, blackout }: Moment,
  output: Output,
  channels: readonly number[],
): ChannelReading[] {
  const runs = placed.map.outputs.get(output.id)!;
  const tested = new Set(test && time < test.overlay.until ? test.fixtures : []);

  function sourceOf(channel: number, owned: OwnedChannel | undefined): ChannelSource {
    const isOverridden = overridden.get(output.id)?.has(channel);
    if (blackout && (owned ? owned.dark !== undefined : isOverridden)) return { source: 'blackout' };
    if (isOverridden) return { source: 'override', priority: OVERRIDE_PRIORITY };
    if (!owned) return { source: 'unpatched' };
    const { control, run } = owned;
    const mapped = placed.map.fixtures[run.fixture]!;
    if (control.kind === 'dead') return { source: 'rest' };
    if (tested.has(mapped) && isTested(control)) return { source: 'test' };
    const unitControl = mapped.mounted.personality.channels[control.coarse]!.control;
    if (modulation.moves(mapped, unitControl, time)) return { source: 'modulation' };
    const mover = movers?.taken.get(mapped)?.get(unitControl);
    if (mover) return { source: mover };
    const hold = holds.get(mapped, unitControl);
    const fading = hold && time < endOf(hold.fade) ? ({ fading: true } as const) : {};
    const winner = hold?.to.sources[0];
    if (!winner) return { source: control.source === undefined ? 'rest' : 'canvas', ...fading };
    if (!winner.scene) return { source: 'manual', ...fading };
    return { source: 'scene', scene: winner.scene.name, priority: winner.scene.priority, ...fading };
  }

  return channels.map((channel) => {
    const owned = channelAt(runs, channel);
    const owner = owned && {
      fixture: placed.rig.fixtures[owned.run.fixture]!.name,
      ...(owned.pixel !== undefined && { pixel: owned.pixel + 1 }),
      attribute: attributeOf(owned),
    };
    return { channel: addressOf(channel, output).address, ...owner, ...sourceOf(channel, owned) };
  });
}

function attributeOf({ control: { attribute, name, kind }, byte }: OwnedChannel): string {
  if (kind === 'dead') return 'dead';
  return (attribute === 'other' ? name : attribute) + (byte === 'fine' ? ' fine' : '');
}

/** Neighbours with the same owner and source, as one entry each. */
export function inRanges(readings: readonly ChannelReading[]) {
  const ranges: (ChannelSource & { from: number; to: number; fixture?: string })[] = [];
  let lastKey = '';
  for (const { channel, pixel: _pixel, attribute: _attribute, ...common } of readings) {
    const key = JSON.stringify(common);
    if (key === lastKey) ranges.at(-1)!.to = channel;
    else ranges.push({ from: channel, to: channel, ...common });
    lastKey = key;
  }
  return ranges;
}
