import { UNIVERSE_CHANNELS } from '../formats/packets/protocol.ts';
import { PROTOCOLS } from '../formats/packets/protocols.ts';
import { invalidField } from '../refusal.ts';
import {
  addressOf,
  channelOf,
  checkPatch,
  endOf,
  hasUniverses,
  leadingChannels,
  universeOf,
} from './addressing.ts';
import { channelMapOf } from './channel-map.ts';
import { receiverOf } from './conflicts.ts';
import { changed, findOutput } from './edits.ts';
import { requireFixtures } from './groups.ts';
import { mount, refuser, type Mounted } from './mounting.ts';
import type { Output } from './output-schema.ts';
import type { Fixture, PatchChange, Rig } from './schema.ts';

interface Taken {
  start: number;
  end: number;
  output: Output;
}

/**
 * Applies all changes at once, so fixtures may swap addresses. Those with an address are placed first, and the
 * others then take free channels. Returns the fixtures changed, in the order in which they were named.
 */
export function changePatch(rig: Rig, changes: readonly PatchChange[]): { rig: Rig; patched: Fixture[] } {
  const next = new Map<Fixture, Fixture>();
  const jobs = changes.map((change, index) => {
    const prefix = `changes.${index}.`;
    const fixtures = requireFixtures(rig, change, prefix);
    for (const fixture of fixtures) {
      if (next.has(fixture)) {
        throw invalidField(
          `${prefix}fixtures`,
          `"${fixture.name}" is in two changes`,
          'Name each fixture once.',
        );
      }
      next.set(fixture, changed<Fixture>(fixture, { patch: null }));
    }
    return { change, fixtures, prefix };
  });

  const takenOn = takenChannels(rig, next);
  const isAutomatic = ({ change }: (typeof jobs)[number]) => Number(change.address === undefined);
  for (const { change, fixtures, prefix } of jobs.sort((a, b) => isAutomatic(a) - isAutomatic(b))) {
    if (change.output === null) continue;
    const output = findOutput(rig, change.output);
    const taken = takenOn(output);
    let cursor = firstChannel(change, output, prefix);
    const universe = change.universe ?? PROTOCOLS[output.protocol].universes?.first;
    fixtures.forEach((fixture, index) => {
      const refuse = refuser(fixture, (field) => prefix + field.replace('patch.', ''));
      const mounted = mount(rig, fixture, refuse);
      const fit = (channel: number) => firstFit(mounted, output, channel, change.newUniverse ?? false);
      if (change.address === undefined) cursor = firstFree(mounted, output, taken, cursor, fit);
      else if (index > 0) cursor = fit(cursor);
      else checkPatch(mounted, { universe, address: change.address }, output, refuse);

      const patch = { output: output.id, ...addressOf(cursor, output) };
      checkPatch(mounted, patch, output, refuse);
      next.set(fixture, { ...fixture, patch });
      const claim = { start: cursor, end: endOf(mounted, output, cursor), output };
      taken.splice(taken.findLastIndex(({ start }) => start <= claim.start) + 1, 0, claim);
      cursor = claim.end + (change.gap ?? 0);
    });
  }
  const patchedRig = { ...rig, fixtures: rig.fixtures.map((fixture) => next.get(fixture) ?? fixture) };
  channelMapOf(patchedRig);
  return { rig: patchedRig, patched: [...next.values()] };
}

/** The first channel from `from` on that holds a fixture, whose present channels count as free. */
export function nextFree(rig: Rig, mounted: Mounted, output: Output, from: number): number {
  const taken = takenChannels(rig, new Map([[mounted.fixture, true]]))(output);
  return firstFree(mounted, output, taken, from, (channel) => firstFit(mounted, output, channel, false));
}

/** What the fixtures that stay take of each output's receiver, in channel order. */
function takenChannels(rig: Rig, moving: ReadonlyMap<Fixture, unknown>): (output: Output) => Taken[] {
  const byReceiver = new Map<unknown, Taken[]>(rig.outputs.map((output) => [receiverOf(output), []]));
  const byId = new Map(rig.outputs.map((output) => [output.id, output]));
  for (const fixture of rig.fixtures) {
    const output = fixture.patch && byId.get(fixture.patch.output);
    if (!output || moving.has(fixture)) continue;
    const start = channelOf(fixture.patch!);
    const end = endOf(mount(rig, fixture), output, start);
    byReceiver.get(receiverOf(output))!.push({ start, end, output });
  }
  for (const taken of byReceiver.values()) {
    // A lamp may lie in the spare channels of a long fixture, and the search needs ends that ascend too.
    let reach = 0;
    for (const claim of taken.sort((a, b) => a.start - b.start))
      claim.end = reach = Math.max(reach, claim.end);
  }
  return (output) => byReceiver.get(receiverOf(output))!;
}

function firstChannel({ universe, address = 1, newUniverse }: PatchChange, output: Output, prefix: string) {
  const { label, universes } = PROTOCOLS[output.protocol];
  if (universes) return channelOf({ universe: universe ?? universes.first, address });
  if (universe === undefined && !newUniverse) return channelOf({ address });
  throw invalidField(
    prefix + (newUniverse ? 'newUniverse' : 'universe'),
    `${label} has no universes`,
    'Leave it out.',
  );
}

/** `channel`, or the start of the next universe if the fixture cannot start there. */
export function firstFit(mounted: Mounted, output: Output, channel: number, newUniverse: boolean): number {
  const used = hasUniverses(output) ? channel % UNIVERSE_CHANNELS : 0;
  const fits = used === 0 || (!newUniverse && used + leadingChannels(mounted, output) <= UNIVERSE_CHANNELS);
  return fits ? channel : (universeOf(channel) + 1) * UNIVERSE_CHANNELS;
}

function firstFree(
  mounted: Mounted,
  output: Output,
  taken: Taken[],
  from: number,
  fit: (channel: number) => number,
) {
  let start = fit(from);
  // Free channels are mostly at the end, so the list is searched from there.
  const passed = taken.findLastIndex(({ end }) => end + UNIVERSE_CHANNELS <= start);
  for (let index = passed + 1; index < taken.length; index++) {
    const other = taken[index]!;
    // Two outputs cannot share a packet, so another output's fixture takes its universes whole.
    const step = other.output !== output && hasUniverses(output) ? UNIVERSE_CHANNELS : 1;
    if (Math.floor(other.start / step) * step >= endOf(mounted, output, start)) break;
    const end = Math.ceil(other.end / step) * step;
    if (end > start) start = fit(end);
  }
  return start;
}
