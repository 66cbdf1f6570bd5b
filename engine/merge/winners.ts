import type { Attributes } from '../direct/schema.ts';
import { controlsFor, controlsNamed } from '../direct/settings.ts';
import type { Source } from '../direct/sources.ts';
import { fixturesOf } from '../direct/targets.ts';
import type { MappedFixture } from '../rig/channel-map.ts';
import type { Mounted } from '../rig/mounting.ts';
import type { UnitControl } from '../rig/personality.ts';
import {
  cappedValue,
  carriesBrightness,
  darkValue,
  rgbOf,
  unitBytes,
  valueIn,
  widen,
} from './control-values.ts';
import type { PlacedRig } from './placed-rig.ts';

/** What a control is to be, as in `HOLD`. */
export interface Grip {
  keep: number;
  add: number;
}

export interface Winner extends Grip {
  /** Every source that has a say in it, the deciding one first: a value's, and a virtual dimmer's. */
  sources: Source[];
}

interface Claims {
  values: Map<UnitControl, { value: number; source: Source }>;
  intensity?: { level: number; source: Source };
}

/** For each control that scenes or the hand take from the canvas: what it should be, and who says so. */
export function winnersOf(placed: PlacedRig, sources: readonly Source[]) {
  const claimed = new Map<MappedFixture, Claims>();
  for (const source of sources) {
    for (const setting of source.settings) {
      const { color } = setting.attributes;
      const rgb = color === undefined ? undefined : rgbOf(color);
      for (const mapped of placed.patched(fixturesOf(placed.rig, setting))) {
        const claims = claimed.getOrInsertComputed(mapped, () => ({ values: new Map() }));
        claim(claims, mapped.mounted, setting.attributes, rgb, source);
      }
    }
  }
  return new Map([...claimed].map(([mapped, claims]) => [mapped, settle(mapped.mounted, claims)]));
}

function claim(
  claims: Claims,
  mounted: Mounted,
  attributes: Attributes,
  rgb: number[] | undefined,
  source: Source,
) {
  const { personality } = mounted;
  const { color: _, channels = [], intensity, ...levels } = attributes;
  const set = (controls: readonly UnitControl[], valueOf: (control: UnitControl) => number) => {
    for (const control of controls) claims.values.set(control, { value: valueOf(control), source });
  };
  const setLevel = (attribute: string, level: number) =>
    set(controlsFor(personality, attribute), (control) => cappedValue(mounted, control, level));

  if (rgb) {
    const bytes = unitBytes(mounted, rgb, 1);
    // A lamp's colour comes with a brightness, which must not undo an intensity that somebody has set.
    const controls = controlsFor(personality, 'color').filter(
      ({ mastered }) => !(mastered && claims.intensity),
    );
    set(controls, (control) => valueIn(bytes, control));
  }
  for (const [attribute, level] of Object.entries(levels)) setLevel(attribute, level);
  if (intensity !== undefined) {
    claims.intensity = { level: intensity, source };
    setLevel('intensity', intensity);
  }
  for (const { name, value } of channels)
    set(controlsNamed(personality, name), (control) => widen(control, value));
}

function settle({ personality, gamma }: Mounted, { values, intensity }: Claims): Map<UnitControl, Winner> {
  const winners = new Map<UnitControl, Winner>();
  for (const [control, { value, source }] of values) {
    winners.set(control, { keep: 0, add: value - (darkValue(personality, control) ?? 0), sources: [source] });
  }
  if (!intensity || controlsFor(personality, 'intensity').length > 0) return winners;
  // With no dimmer channel, intensity scales the colours, whether they come from a scene or the canvas.
  const factor = intensity.level ** gamma;
  for (const control of personality.controls.filter((each) => carriesBrightness(personality, each))) {
    const { keep, add, sources } = winners.get(control) ?? { keep: 1, add: 0, sources: [] };
    winners.set(control, { keep: keep * factor, add: add * factor, sources: [...sources, intensity.source] });
  }
  return winners;
}
