import { UNIVERSE_CHANNELS, type Protocol } from '../formats/packets/protocol.ts';
import { PROTOCOLS } from '../formats/packets/protocols.ts';
import { invalidField, Refusal } from '../refusal.ts';
import { destinationOf } from './destination.ts';
import { FIXTURE_TYPES } from './fixture-types.ts';
import { pixelCount, type SourceFixture, type SourceRig } from './layouts.ts';
import { runEnd, type Run } from './routes.ts';
import type { Output } from './output-schema.ts';
import { MAX_ADDRESS, type Patch } from './schema.ts';

/** Channels that one fixture owns, within one universe where the protocol has them. */
export interface Claim extends Run {
  fixture: SourceFixture;
  output: Output;
}

/** Names the input field to blame for a problem with one field of a fixture's patch. */
export type Blame = (fixtureIndex: number, field: keyof Patch) => string;

const blameStoredFixture: Blame = (index, field) => `fixtures.${index}.patch.${field}`;

export function universeOf(channel: number): number {
  return Math.floor(channel / UNIVERSE_CHANNELS);
}

/** Gives every patched pixel its channels, in channel order per output. Refuses a patch that cannot work. */
export function claimChannels(rig: SourceRig, blame = blameStoredFixture): Map<Output, Claim[]> {
  const outputs = new Map(rig.outputs.map((output) => [output.id, output]));
  const claims = new Map<Output, Claim[]>(rig.outputs.map((output) => [output, []]));
  let firstLed = 0;
  rig.fixtures.forEach((fixture, index) => {
    const { patch } = fixture;
    if (patch) {
      const refuse = (field: keyof Patch, problem: string, hint: string) =>
        invalidField(blame(index, field), `Fixture "${fixture.name}" ${problem}`, hint);
      const output = outputs.get(patch.output);
      if (!output) {
        const problem = `is patched to "${patch.output}", which is not the id of an output`;
        throw refuse('output', problem, 'Take an id from list_dmx_outputs, or call create_dmx_output.');
      }
      for (const run of placeFixture(fixture, patch, PROTOCOLS[output.protocol], refuse)) {
        claims.get(output)!.push({ fixture, output, ...run, firstLed: firstLed + run.firstLed });
      }
    }
    firstLed += pixelCount(fixture.layout);
  });
  refuseConflicts(claims);
  return claims;
}

/** The last channel that a patched fixture uses, counted as its patch counts. */
export function lastChannelOf(fixture: SourceFixture, patch: Patch): Omit<Patch, 'output'> {
  const channel = runEnd(spreadPixels(fixture, patch).at(-1)!) - 1;
  if (patch.universe === undefined) return { address: channel + 1 };
  return { universe: universeOf(channel), address: (channel % UNIVERSE_CHANNELS) + 1 };
}

/** A pixel that does not fit in its universe opens the next one. `firstLed` counts within the fixture. */
function spreadPixels(fixture: SourceFixture, { universe, address }: Patch): Run[] {
  const { channelsPerPixel } = FIXTURE_TYPES[fixture.type];
  const total = pixelCount(fixture.layout);
  if (universe === undefined) return [{ start: address - 1, firstLed: 0, ledCount: total, channelsPerPixel }];
  const runs: Run[] = [];
  for (let firstLed = 0, offset = address - 1; firstLed < total; universe++, offset = 0) {
    const ledCount = Math.min(total - firstLed, Math.floor((UNIVERSE_CHANNELS - offset) / channelsPerPixel));
    runs.push({ start: universe * UNIVERSE_CHANNELS + offset, firstLed, ledCount, channelsPerPixel });
    firstLed += ledCount;
  }
  return runs;
}

function placeFixture(
  fixture: SourceFixture,
  patch: Patch,
  { label, universes }: Protocol,
  refuse: (field: keyof Patch, problem: string, hint: string) => Refusal,
): Run[] {
  const { universe, address } = patch;
  if (!universes) {
    if (universe !== undefined) {
      throw refuse('universe', `has a universe, but ${label} has none`, 'Patch it by address alone.');
    }
    if (lastChannelOf(fixture, patch).address > MAX_ADDRESS) {
      throw refuse('address', `would run past channel ${MAX_ADDRESS}`, 'Give it a lower address.');
    }
    return spreadPixels(fixture, patch);
  }

  const range = `${label} universes run from ${universes.first} to ${universes.last}.`;
  if (universe === undefined) throw refuse('universe', `needs a universe in ${label}`, range);
  if (universe < universes.first || universe > universes.last) {
    throw refuse('universe', `is in universe ${universe}, which ${label} does not have`, range);
  }
  const lastAddress = UNIVERSE_CHANNELS - FIXTURE_TYPES[fixture.type].channelsPerPixel + 1;
  if (address > lastAddress) {
    const problem = `starts at ${address}, where its first pixel would end past channel ${UNIVERSE_CHANNELS}`;
    throw refuse('address', problem, `Use an address up to ${lastAddress}, or the next universe.`);
  }
  const runs = spreadPixels(fixture, patch);
  if (universe + runs.length - 1 > universes.last) {
    throw refuse('universe', 'would run past the last universe', range);
  }
  return runs;
}

/** Sorts each output's claims on the way. In channel order, any clash shows between neighbours. */
function refuseConflicts(claims: Map<Output, Claim[]>): void {
  const byStart = (a: Claim, b: Claim) => a.start - b.start;
  const receivers = new Map<string | Output, Claim[][]>();
  for (const [output, own] of claims) {
    const receiver = destinationOf(output)?.key ?? output;
    receivers.set(receiver, [...(receivers.get(receiver) ?? []), own.sort(byStart)]);
  }
  for (const lists of receivers.values()) {
    const all = lists.flat().sort(byStart);
    for (let index = 1; index < all.length; index++) refuseClash(all[index - 1]!, all[index]!);
  }
}

function refuseClash(a: Claim, b: Claim): void {
  const hasUniverses = PROTOCOLS[a.output.protocol].universes !== undefined;
  const universe = universeOf(b.start);
  const sharePacket = hasUniverses && a.output !== b.output && universeOf(a.start) === universe;
  if (b.start >= runEnd(a) && !sharePacket) return;

  const origin = hasUniverses ? universe * UNIVERSE_CHANNELS : 0;
  const channels = `channels ${b.start - origin + 1} to ${Math.min(runEnd(a), runEnd(b)) - origin}`;
  if (a.output === b.output) {
    const place = hasUniverses ? `${channels} of universe ${universe}` : channels;
    throw new Refusal(
      'PATCH_CONFLICT',
      `Fixtures "${a.fixture.name}" and "${b.fixture.name}" both use ${place} on output "${a.output.name}".`,
      'Give one of them another address; list_fixtures shows where each one ends.',
    );
  }
  const { label } = destinationOf(a.output)!;
  throw new Refusal(
    'PATCH_CONFLICT',
    `Outputs "${a.output.name}" (fixture "${a.fixture.name}") and "${b.output.name}" (fixture ` +
      `"${b.fixture.name}") would both send ${hasUniverses ? `universe ${universe}` : channels} to ${label}.`,
    'Move one of the fixtures, or give the outputs different destinations.',
  );
}
