import { channelMapOf } from '../rig/channel-map.ts';
import { LEVEL, type Personality, type UnitControl } from '../rig/personality.ts';
import type { Rig } from '../rig/schema.ts';
import { memoize } from '../memoize.ts';
import type { AttributeName, Attributes, Setting } from './schema.ts';
import { describeTarget, fixturesOf } from './targets.ts';

const MOST_WARNINGS = 20;

const controlsByAttribute = memoize(({ controls, emitters }: Personality) => {
  const colors = emitters.flatMap(({ driven }) => driven).filter(({ source }) => source !== LEVEL.full);
  const found = new Map<string, UnitControl[]>([['color', colors]]);
  const seen = new Set<string>();
  for (const control of controls) {
    const { attribute, emitter, mastered } = control;
    // Of two gobo wheels, only the first; of a master dimmer and those under it, only the master.
    if (seen.has(`${attribute} ${emitter}`) || (attribute === 'intensity' && !mastered)) continue;
    seen.add(`${attribute} ${emitter}`);
    if (!found.get(attribute)?.push(control)) found.set(attribute, [control]);
  }
  return found;
});

export function controlsFor(personality: Personality, attribute: string): readonly UnitControl[] {
  return controlsByAttribute(personality).get(attribute) ?? [];
}

export function controlsNamed({ controls }: Personality, name: string): UnitControl[] {
  return controls.filter((control) => control.name.toLowerCase() === name.toLowerCase());
}

/** What of a setting none of these personalities can do. Whatever has a colour can be dimmed. */
export function unplayable(attributes: Attributes, personalities: readonly Personality[]): string[] {
  const { channels = [], ...levels } = attributes;
  const lacks = (has: (personality: Personality) => readonly unknown[]) =>
    personalities.every((personality) => has(personality).length === 0);
  const needed = (name: string) => (name === 'intensity' ? [name, 'color'] : [name]);
  return [
    ...Object.keys(levels).filter((name) =>
      lacks((each) => needed(name).flatMap((one) => controlsFor(each, one))),
    ),
    ...channels
      .filter(({ name }) => lacks((each) => controlsNamed(each, name)))
      .map(({ name }) => `channel "${name}"`),
  ];
}

const personalitiesById = memoize(
  (rig: Rig) =>
    new Map(channelMapOf(rig).fixtures.map(({ mounted }) => [mounted.fixture.id, mounted.personality])),
);

export function personalitiesOf(rig: Rig, fixtures: readonly { id: string }[]): Personality[] {
  return [...new Set(fixtures.map(({ id }) => personalitiesById(rig).get(id)!))];
}

/** What this rig cannot play of some settings. It plays the rest. */
export const settingWarnings = memoize((settings: readonly Setting[], rig: Rig): string[] => {
  const warnings = new Set<string>();
  for (const setting of settings) {
    const fixtures = fixturesOf(rig, setting);
    const missing = unplayable(setting.attributes, personalitiesOf(rig, fixtures));
    const target = describeTarget(setting);
    if (fixtures.length === 0) warnings.add(`This rig lacks ${target}, so it is left out.`);
    else if (missing.length > 0) warnings.add(`There is no ${missing.join(', ')} on ${target}.`);
    else if (!fixtures.some(({ patch }) => patch))
      warnings.add(`Nothing is sent to ${target}, as it has no patch.`);
  }
  const more = warnings.size - MOST_WARNINGS;
  return [...warnings].slice(0, MOST_WARNINGS).concat(more > 0 ? `And ${more} more like these.` : []);
});

/** `attributes` without those named. Of raw channels, all go or only those in `channels`. */
export function without(
  attributes: Attributes,
  names: readonly AttributeName[],
  channels?: Attributes['channels'],
) {
  const left: Attributes = Object.fromEntries(
    Object.entries(attributes).filter(([name]) => !names.some((named) => named === name)),
  );
  const gone = new Set(channels?.map(({ name }) => name.toLowerCase()));
  const kept = channels && attributes.channels?.filter(({ name }) => !gone.has(name.toLowerCase()));
  return kept?.length ? { ...left, channels: kept } : left;
}

export function namesIn(attributes: Attributes): AttributeName[] {
  return Object.keys(attributes) as AttributeName[];
}

function sameTarget(a: Setting, b: Setting): boolean {
  if (a.id !== undefined || b.id !== undefined) return a.id === b.id;
  return a.fixture === b.fixture && a.group === b.group && a.tag === b.tag;
}

/** Adds a setting last, and drops what it replaces. */
export function withSetting<Each extends Setting>(settings: readonly Each[], added: Each): Each[] {
  const names = namesIn(added.attributes);
  const kept = settings.flatMap((setting) => {
    if (!sameTarget(setting, added)) return setting;
    const attributes = without(setting.attributes, names, added.attributes.channels);
    return namesIn(attributes).length > 0 ? { ...setting, attributes } : [];
  });
  return [...kept, added];
}
