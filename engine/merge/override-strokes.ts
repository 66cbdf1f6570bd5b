import { channelOfOverride } from '../direct/overrides.ts';
import type { Override } from '../direct/schema.ts';
import { hasUniverses } from '../rig/addressing.ts';
import { channelAt, type OwnedChannel } from '../rig/channels.ts';
import { reachOf, widen } from './control-values.ts';
import type { PlacedRig } from './placed-rig.ts';
import { EVERY_STEP, type Overlay } from './plan.ts';

/** Overrides of channels that the rig no longer sends wait, unused, until it does again. */
export function planOverrides(placed: PlacedRig, overrides: readonly Override[]) {
  const [blank, lit, strays]: [number[], number[], number[]] = [[], [], []];
  /** By output id, the overridden channels. */
  const channels = new Map<string, Set<number>>();
  for (const override of overrides) {
    const channel = channelOfOverride(override);
    const space = placed.space.outputs.get(override.output);
    const offset = space?.offsetOf(channel);
    if (offset === undefined || hasUniverses(space!.tables.output) === (override.universe === undefined))
      continue;
    const owned = channelAt(placed.map.outputs.get(override.output)!, channel);
    if (owned?.control.kind === 'dead') continue;
    if (!owned) strays.push(offset);
    blank.push(offset, 1, 1, owned?.dark ?? 0, EVERY_STEP, 0);
    lit.push(offset, 1, 1, owned ? withinCap(placed, owned, override.value) : override.value, EVERY_STEP, 0);
    channels.getOrInsert(override.output, new Set()).add(channel);
  }
  const always = { start: 0, until: Infinity, steps: 1, stepSeconds: 1 };
  const overlay: Overlay = { ...always, blank: Int32Array.from(blank), lit: Int32Array.from(lit) };
  return { overlay, strays: Int32Array.from(strays), channels };
}

function withinCap(
  { map }: PlacedRig,
  { run, control, byte, dark = 0 }: OwnedChannel,
  value: number,
): number {
  if (byte === 'fine') return value;
  const reach = Math.floor(reachOf(map.fixtures[run.fixture]!.mounted, control) / widen(control, 1));
  return Math.max(dark - reach, Math.min(dark + reach, value));
}
