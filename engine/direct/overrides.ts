import { blockHolding } from '../merge/channel-space.ts';
import { PROTOCOLS } from '../formats/packets/protocols.ts';
import { UNIVERSE_CHANNELS } from '../formats/packets/protocol.ts';
import { invalidField, Refusal } from '../refusal.ts';
import { channelOf, hasUniverses } from '../rig/addressing.ts';
import { channelMapOf } from '../rig/channel-map.ts';
import { coverWithBlocks } from '../rig/compile.ts';
import { findOutput } from '../rig/edits.ts';
import type { Output } from '../rig/output-schema.ts';
import type { Rig } from '../rig/schema.ts';
import { MAX_OVERRIDES, type Direct, type Override } from './schema.ts';

interface Place {
  output: string;
  universe?: number;
}

export const channelOfOverride = ({ universe, channel }: Pick<Override, 'universe' | 'channel'>) =>
  channelOf({ universe, address: channel });

const keyOf = ({ output, universe, channel }: Override) => `${universe} ${channel} ${output}`;

/** Refuses a universe that the output does not send. */
export function findUniverse(rig: Rig, { output: id, universe }: Place) {
  const output = findOutput(rig, id, 'output');
  const { label } = PROTOCOLS[output.protocol];
  if (hasUniverses(output) === (universe === undefined)) {
    if (universe === undefined)
      throw invalidField('universe', `${label} needs one`, 'list_fixtures shows the patch.');
    throw invalidField('universe', `${label} has none`, 'Give channels alone.');
  }
  const blocks = coverWithBlocks(channelMapOf(rig).outputs.get(id)!, PROTOCOLS[output.protocol]);
  const sends = (channel: number) => blockHolding(blocks, channelOfOverride({ universe, channel })) >= 0;
  if (universe !== undefined && !sends(1)) throw notSent(output, 'universe', `universe ${universe}`);
  return { output, sends };
}

function notSent({ name }: Output, field: string, what: string): Refusal {
  const hint =
    'Patch a fixture there first; generic/dimmer takes one channel. list_fixtures shows the patch.';
  return invalidField(field, `the output "${name}" does not send ${what}, as nothing is patched there`, hint);
}

export function setOverrides(
  direct: Direct,
  rig: Rig,
  place: Place,
  channels: Omit<Override, keyof Place>[],
): Direct {
  const { output, sends } = findUniverse(rig, place);
  const held = new Map(direct.overrides.map((override) => [keyOf(override), override]));
  channels.forEach(({ channel, value }, index) => {
    const field = `channels.${index}.channel`;
    if (hasUniverses(output) && channel > UNIVERSE_CHANNELS) {
      throw invalidField(field, `a universe ends at channel ${UNIVERSE_CHANNELS}`, 'Use the next universe.');
    }
    if (!sends(channel)) throw notSent(output, field, `channel ${channel}`);
    const override = { ...place, channel, value };
    held.set(keyOf(override), override);
  });
  if (held.size > MAX_OVERRIDES) {
    const detail = `At most ${MAX_OVERRIDES} channels can be overridden.`;
    throw new Refusal('LIMIT_EXCEEDED', detail, 'Release some, or use set_attributes.');
  }
  return { ...direct, overrides: [...held.values()] };
}

export function releaseOverrides(direct: Direct, which: Partial<Place> & { channels?: number[] }): Direct {
  const { output, universe } = which;
  const channels = which.channels && new Set(which.channels);
  const overrides = direct.overrides.filter(
    (held) =>
      (output !== undefined && held.output !== output) ||
      (universe !== undefined && held.universe !== universe) ||
      (channels && !channels.has(held.channel)),
  );
  return overrides.length === direct.overrides.length ? direct : { ...direct, overrides };
}
