import { invalidField } from '../refusal.ts';
import { controlsOf, isColor } from './controls.ts';
import type { Attribute, Channel, ChannelDraft, FixtureType, Mode, ModeDraft, TypeDraft } from './schema.ts';

const CENTRED = new Set<Attribute>(['pan', 'tilt', 'zoom']);
const MAX_SLUG_LENGTH = 90;

/** Lower-case words joined by hyphens. A plus stays, as it is often all that tells two models apart. */
export function slugOf(text: string): string {
  const plain = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().replaceAll('+', ' plus ');
  const words = plain.match(/[\p{L}\p{N}]+/gu) ?? ['unnamed'];
  return [...words.join('-')].slice(0, MAX_SLUG_LENGTH).join('');
}

export function typeIdOf({ manufacturer, name }: Pick<TypeDraft, 'manufacturer' | 'name'>): string {
  return `${slugOf(manufacturer)}/${slugOf(name)}`;
}

/** Fills in what a draft leaves out, and refuses one that contradicts itself. */
export function completeType(draft: TypeDraft, id = typeIdOf(draft)): FixtureType {
  const { pixel = false } = draft;
  const names = new Set<string>();
  const modes = draft.modes.map((modeDraft, index) => {
    const mode = completeMode(modeDraft);
    checkMode(mode, pixel, `modes.${index}`);
    if (names.size === names.add(mode.name.toLowerCase()).size) {
      throw invalidField(`modes.${index}.name`, `Two modes are called "${mode.name}"`, 'Rename one of them.');
    }
    return mode;
  });
  return { id, ...draft, pixel, modes };
}

function completeMode({ name, channels: drafts, emitters }: ModeDraft): Mode {
  const named = drafts.reduce((most, { emitter = -1 }) => Math.max(most, emitter + 1), 0);
  const channels = drafts.map(completeChannel);
  // With no emitter named, the fixture is one lamp: its colours, or else its dimmer, follow the canvas.
  if (named === 0) {
    const colored = channels.some(({ attribute }) => isColor(attribute));
    for (const channel of channels) {
      if (colored ? isColor(channel.attribute) : channel.attribute === 'intensity') channel.emitter = 0;
    }
  }
  const count = Math.min(Math.max(1, named), channels.length);
  emitters ??= Array.from({ length: count }, (_, index) => ({ x: (index + 0.5) / count, y: 0.5 }));
  return { name, channels, emitters };
}

function completeChannel(draft: ChannelDraft): Channel {
  const { attribute, byte = 'coarse', range } = draft;
  const centre = byte === 'coarse' && CENTRED.has(attribute) ? 128 : 0;
  const rest = draft.rest ?? (attribute === 'intensity' ? (range?.[1] ?? 255) : centre);
  return { ...draft, name: draft.name ?? (byte === 'fine' ? `${attribute} fine` : attribute), byte, rest };
}

function checkMode(mode: Mode, pixel: boolean, path: string): void {
  const { channels, emitters } = mode;
  if (pixel && emitters.length > 1) {
    const hint = 'Describe one LED, or set pixel to false.';
    throw invalidField(`${path}.emitters`, 'A pixel type has one emitter, which the layout repeats', hint);
  }
  const joined = new Set(controlsOf(mode).map(({ fine }) => fine));
  channels.forEach(({ attribute, byte, emitter = 0 }, index) => {
    if (emitter >= emitters.length) {
      const message = `There is no emitter ${emitter}: the mode has ${emitters.length}`;
      throw invalidField(`${path}.channels.${index}.emitter`, message, 'Emitters count from 0.');
    }
    if (byte === 'fine' && !joined.has(index)) {
      const hint = 'Add a coarse channel with the same attribute and emitter.';
      throw invalidField(
        `${path}.channels.${index}.byte`,
        `This fine ${attribute} has no coarse channel`,
        hint,
      );
    }
  });
}
