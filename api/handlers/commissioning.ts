import { inRanges, readChannels } from '../../engine/commissioning/read-channels.ts';
import { checkTest, endOfTest, runningTest } from '../../engine/commissioning/running-test.ts';
import type { RunningTest } from '../../engine/commissioning/schema.ts';
import { litPixel } from '../../engine/commissioning/patterns.ts';
import { channelOfOverride, findUniverse } from '../../engine/direct/overrides.ts';
import { UNIVERSE_CHANNELS } from '../../engine/formats/packets/protocol.ts';
import type { PlacedRig } from '../../engine/merge/placed-rig.ts';
import { limitingBudgets } from '../../engine/power/loads.ts';
import { invalidField } from '../../engine/refusal.ts';
import { toMilliseconds } from '../../engine/timelines/schema.ts';
import type { commissioningOperations } from '../contract/commissioning.ts';
import { identityOf } from '../wrapper/caller.ts';
import type { Handlers } from './handler.ts';

const LEGENDS: Record<RunningTest['pattern'], string> = {
  identify: 'It pulses once a second.',
  walk: 'One pixel is lit, and moves along the wire. get_test_pattern says which.',
  solid: 'All of it has one colour.',
  'color-order':
    'From its first pixel, each fixture should show 1 red, 2 green and 3 blue pixels, then 4 white if it has ' +
    "white LEDs; small ones go red, green, blue in turn. If not, and the fixture's order is RGB, set its order " +
    'to the colours as seen, such as GRB.',
  universes:
    'Universes 0 to 5 are red, green, blue, yellow, cyan and magenta, and so on round. A DDP output has one colour.',
};

function viewOf(running: RunningTest | undefined, now: number) {
  if (!running) return { test: null };
  const { startedAt: _, owner: _owner, ...test } = running;
  const remainingSeconds = toMilliseconds(endOfTest(running) - now);
  return { test: { ...test, remainingSeconds, legend: LEGENDS[test.pattern] } };
}

export const commissioningHandlers: Handlers<typeof commissioningOperations> = {
  set_test_pattern(state, { pattern, ...fields }, { now, caller }) {
    const test =
      pattern === 'off' ? undefined : { ...fields, pattern, startedAt: now, owner: identityOf(caller) };
    if (test) checkTest(state.rig, test);
    return { state: { ...state, live: { ...state.live, test } }, result: viewOf(test, now) };
  },

  get_test_pattern({ live }, _input, services) {
    const now = services.now();
    const test = runningTest(live, now);
    const placed = services.director.planner.test;
    return {
      ...viewOf(test, now),
      lit: placed && test?.pattern === 'walk' ? litPixel(placed, now) : undefined,
    };
  },

  async read_universe(_state, { from, count, compact, ...place }, { director }) {
    const { universe } = place;
    if (universe !== undefined && from > UNIVERSE_CHANNELS) {
      throw invalidField(
        'from',
        `a universe ends at channel ${UNIVERSE_CHANNELS}`,
        'Read the next universe.',
      );
    }
    const length = universe === undefined ? count : Math.min(count, UNIVERSE_CHANNELS - from + 1);
    const channels = Array.from({ length }, (_, index) =>
      channelOfOverride({ universe, channel: from + index }),
    );
    // DDP sends only the channels that have an owner.
    const locate = ({ rig, space }: PlacedRig) => {
      const { output } = findUniverse(rig, place);
      const offsets = channels.map((channel) => space.outputs.get(output.id)?.offsetOf(channel));
      const sent = offsets.filter((offset) => offset !== undefined);
      return { output, offsets, from: sent[0] ?? 0, length: sent.length };
    };
    const snapshot = await director.inspect(locate);
    const { output, offsets, from: first } = locate(snapshot.placed);
    const readings = readChannels(director.planner, snapshot, output, channels);
    return {
      values: offsets.map((offset) => (offset === undefined ? 0 : snapshot.bytes[offset - first]!)),
      ...(compact ? { ranges: inRanges(readings) } : { channels: readings }),
      limitedBy: limitingBudgets(director.planner.budgets.filter(({ outputs }) => outputs.has(output.id))),
    };
  },
};
