import { memoize } from '../memoize.ts';
import {
  ADDITIVE_ATTRIBUTES,
  SUBTRACTIVE_ATTRIBUTES,
  type Attribute,
  type Channel,
  type Mode,
} from './schema.ts';

/** One attribute of a mode, in one channel or two. Offsets count from 0 at the fixture's address. */
export interface Control extends Pick<Channel, 'name' | 'attribute' | 'emitter' | 'range' | 'closed'> {
  coarse: number;
  fine?: number;
}

const COLORS = new Set<Attribute>([...ADDITIVE_ATTRIBUTES, ...SUBTRACTIVE_ATTRIBUTES, 'hue', 'saturation']);

export const isColor = (attribute: Attribute): boolean => COLORS.has(attribute);

/**
 * A mode's channels, with each fine one joined to its coarse one. Every colour that should follow the canvas has
 * an emitter; a colour without one is a master over the emitters' own, and stays at rest.
 */
export const controlsOf = memoize(({ channels }: Mode): Control[] => {
  const keyOf = ({ attribute, emitter }: Channel) => `${attribute} ${emitter}`;
  const fineOffsets = new Map<string, number[]>();
  channels.forEach((channel, offset) => {
    if (channel.byte !== 'fine') return;
    const key = keyOf(channel);
    if (!fineOffsets.get(key)?.push(offset)) fineOffsets.set(key, [offset]);
  });
  return channels.flatMap((channel, coarse) => {
    if (channel.byte === 'fine') return [];
    const { name, attribute, emitter, range, closed } = channel;
    return {
      name,
      attribute,
      emitter,
      range,
      closed,
      coarse,
      fine: fineOffsets.get(keyOf(channel))?.shift(),
    };
  });
});
