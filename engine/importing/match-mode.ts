import { modeOf } from '../fixture-types/lookup.ts';
import type { FixtureType, Mode } from '../fixture-types/schema.ts';
import type { ReadType } from '../formats/setups/setup.ts';

/** The footprint in a mode's name such as "8ch" or "8-Channel mode". A bare number may be the mode's own. */
export function channelsIn(modeName = ''): number | undefined {
  const digits = /^([1-9]\d{0,2})[\s-]*(ch\.?|chan|channels?)( mode)?$/i.exec(modeName)?.[1];
  return digits ? Number(digits) : undefined;
}

/** The modes that agree with what a file says: the one that it names, or else all of its footprint. */
export function modesThatFit(
  type: FixtureType,
  { mode, footprint }: ReadType,
  pixels: number | undefined,
): Mode[] {
  return (mode ? modesNamed(type, mode) : type.modes).filter(
    ({ channels: { length } }) =>
      footprint === undefined ||
      footprint === length ||
      (type.pixel && (pixels ? footprint === pixels * length : footprint % length === 0)),
  );
}

function modesNamed(type: FixtureType, name: string): Mode[] {
  const exact = modeOf(type, name);
  if (exact) return [exact];
  const size = channelsIn(name);
  const sized = type.modes.filter(({ channels }) => channels.length === size);
  return sized.length === 1 ? sized : [];
}
