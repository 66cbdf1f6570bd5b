import { UNIVERSE_CHANNELS } from '../formats/packets/protocol.ts';
import { PROTOCOLS } from '../formats/packets/protocols.ts';
import type { Mounted, Refuse } from './mounting.ts';
import type { Output } from './output-schema.ts';
import { ledsPerUnit } from './personality.ts';
import type { Run } from './routes.ts';
import { MAX_ADDRESS, type Patch } from './schema.ts';

// Channels are counted here as in `Block`: on one line from 0, where universe u begins at u × 512.

export type Address = Omit<Patch, 'output'>;

export function universeOf(channel: number): number {
  return Math.floor(channel / UNIVERSE_CHANNELS);
}

export function hasUniverses({ protocol }: Output): boolean {
  return PROTOCOLS[protocol].universes !== undefined;
}

export function channelOf({ universe = 0, address }: Address): number {
  return universe * UNIVERSE_CHANNELS + address - 1;
}

export function addressOf(channel: number, output: Output): Address {
  if (!hasUniverses(output)) return { address: channel + 1 };
  return { universe: universeOf(channel), address: (channel % UNIVERSE_CHANNELS) + 1 };
}

/** How many channels must fit in the universe where a fixture starts: a lamp's all, or a pixel's. */
export function leadingChannels(mounted: Mounted, output: Output): number {
  const footprint = mounted.units * mounted.personality.channels.length;
  if (!mounted.type.pixel && footprint <= UNIVERSE_CHANNELS) return footprint;
  return keepsUnitsWhole(mounted, output) ? mounted.personality.channels.length : 1;
}

function keepsUnitsWhole({ personality }: Mounted, output: Output): boolean {
  return hasUniverses(output) && !output.splitPixels && personality.channels.length <= UNIVERSE_CHANNELS;
}

/** The channel after the last that a fixture uses. */
export function endOf(mounted: Mounted, output: Output, start: number): number {
  const size = mounted.personality.channels.length;
  const inFirst = keepsUnitsWhole(mounted, output) ? unitsThatFit(start, size) : Infinity;
  if (mounted.units <= inFirst) return start + mounted.units * size;
  const before = mounted.units - inFirst - 1;
  const perUniverse = unitsThatFit(0, size);
  const universe = universeOf(start) + 1 + Math.floor(before / perUniverse);
  return universe * UNIVERSE_CHANNELS + ((before % perUniverse) + 1) * size;
}

function unitsThatFit(start: number, size: number): number {
  return Math.floor((UNIVERSE_CHANNELS - (start % UNIVERSE_CHANNELS)) / size);
}

/** A fixture's channels. A unit that does not fit in its universe opens the next one. */
export function spread(mounted: Mounted, output: Output, start: number, fixture: number, firstLed: number) {
  const { personality: living, units, dead } = mounted;
  const size = living.channels.length;
  const whole = keepsUnitsWhole(mounted, output);
  const cap = mounted.fixture.maxBrightness ?? 1;
  const runs: Run[] = [];
  for (let unit = 0, deadPassed = 0; unit < units;) {
    if (whole && unitsThatFit(start, size) === 0) start = (universeOf(start) + 1) * UNIVERSE_CHANNELS;
    const room = Math.min(units - unit, whole ? unitsThatFit(start, size) : Infinity);
    let deadCount = 0;
    while (deadCount < room && dead?.units[deadPassed + deadCount] === unit + deadCount) deadCount++;
    const count = deadCount || Math.min(room, (dead?.units[deadPassed] ?? units) - unit);
    runs.push({
      start,
      count,
      personality: deadCount > 0 ? dead!.personality : living,
      fixture,
      firstPixel: unit * living.emitters.length,
      firstLed: firstLed + unit * ledsPerUnit(living),
      cap,
    });
    deadPassed += deadCount;
    unit += count;
    start += count * size;
  }
  return runs;
}

/** Refuses a patch that the output's protocol cannot carry. */
export function checkPatch(mounted: Mounted, patch: Address, output: Output, refuse: Refuse): void {
  const { universe, address } = patch;
  const { label, universes } = PROTOCOLS[output.protocol];
  // An importer works these out from a file's numbers, which no schema has seen.
  if (!Number.isInteger(address) || !Number.isInteger(universe ?? 0))
    throw refuse(
      'patch',
      'has an address or universe that is not a whole number',
      'Patch it with update_patch.',
    );
  if (address < 1) throw refuse('patch.address', 'starts before channel 1', 'Give it an address from 1.');
  const end = endOf(mounted, output, channelOf(patch));
  if (!universes) {
    if (universe !== undefined) {
      throw refuse('patch.universe', `has a universe, but ${label} has none`, 'Patch it by address alone.');
    }
    if (end <= MAX_ADDRESS) return;
    throw refuse('patch.address', `would run past channel ${MAX_ADDRESS}`, 'Give it a lower address.');
  }

  const range = () => `${label} universes run from ${universes.first} to ${universes.last}.`;
  if (universe === undefined) throw refuse('patch.universe', `needs a universe in ${label}`, range());
  if (universe < universes.first || universe > universes.last) {
    throw refuse('patch.universe', `is in universe ${universe}, which ${label} does not have`, range());
  }
  const lastAddress = UNIVERSE_CHANNELS - leadingChannels(mounted, output) + 1;
  if (address > lastAddress) {
    const what = mounted.type.pixel ? 'its first pixel' : 'it';
    const problem = `starts at ${address}, where ${what} would end past channel ${UNIVERSE_CHANNELS}`;
    throw refuse('patch.address', problem, `Use an address up to ${lastAddress}, or the next universe.`);
  }
  if (universeOf(end - 1) > universes.last) {
    throw refuse('patch.universe', 'would run past the last universe', range());
  }
}
