import { completeType, typeIdOf } from '../../fixture-types/complete.ts';
import { isColor } from '../../fixture-types/controls.ts';
import { MAX_MODE_CHANNELS, MAX_MODES, SUBTRACTIVE_ATTRIBUTES } from '../../fixture-types/schema.ts';
import type { Attribute, ChannelDraft, ModeDraft } from '../../fixture-types/schema.ts';
import { Refusal } from '../../refusal.ts';
import type { Reading } from '../import/reader.ts';
import type { Unmapped } from '../import/schema.ts';
import { levelRange, restOf, type Described } from './bands.ts';
import { emittersOf, type Cell } from './cells.ts';

export const MAX_TYPE_CHANNELS = 100_000;

/** Files call their outputs dimmers, but no picture or master fader should start one: they rest at 0. */
const MACHINES = /^(smoke|hazer|fan|laser)/i;
const HAZARDS = /\b(fog|haze|smoke|pump|flame|laser)/i;

/** One DMX channel of a mode. */
export interface Slot extends Described {
  cell?: Cell;
  /** The channel whose low byte this is. */
  fineOf?: Slot;
}

export interface ModeSource {
  name: string | undefined;
  /** Throws a `Refusal` if the mode cannot be read. `note` reports what was left out of one that can. */
  slots(note: (reason: string) => void): Slot[];
}

export interface TypeSource {
  id?: string;
  manufacturer: string | undefined;
  name: string | undefined;
  category?: string;
  /** In metres. */
  width?: number;
  height?: number;
  modes: ModeSource[];
}

export const unusedSlot = (name = 'Unused'): Slot => ({ name, attribute: 'other', bands: [] });

export function broken(detail: string): Refusal {
  return new Refusal('VALIDATION_FAILED', detail, 'Correct the file in the program that made it.');
}

export function checkCount(count: number, limit: number, what: string): void {
  if (count <= limit) return;
  throw new Refusal('LIMIT_EXCEEDED', `It has over ${limit} ${what}.`, 'Describe it as several fixtures.');
}

const label = (text: string | undefined, otherwise: string) => text?.trim().slice(0, 190).trim() || otherwise;

/** What all formats share. A mode that cannot be read is reported, and the others are kept. */
export function assembleType(source: TypeSource): Reading {
  checkCount(source.modes.length, MAX_MODES, 'modes');
  const { width = 0, height = 0 } = source;
  const names = { manufacturer: label(source.manufacturer, 'Unknown'), name: label(source.name, 'Unnamed') };
  const unmapped: Unmapped[] = [];
  const modes = new Map<string, ModeDraft>();
  let total = 0;
  for (const [index, mode] of source.modes.entries()) {
    const stated = label(mode.name, `Mode ${index + 1}`);
    let name = stated;
    for (let number = 2; modes.has(name.toLowerCase()); number++) name = `${stated} (${number})`;
    const note = (reason: string) => void unmapped.push({ item: `${names.name}, mode "${name}"`, reason });
    try {
      const slots = mode.slots(note);
      if (slots.length === 0) throw broken('It has no channels.');
      checkCount(slots.length, MAX_MODE_CHANNELS, 'channels');
      total += slots.length;
      modes.set(name.toLowerCase(), { name, ...assembleMode(slots, MACHINES.test(source.category ?? '')) });
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === 'LIMIT_EXCEEDED') throw error;
      note(error.message);
    }
    checkCount(total, MAX_TYPE_CHANNELS, 'channels in all its modes');
  }
  if (modes.size === 0) {
    const [first] = unmapped;
    throw broken(
      first ? `No mode can be used. ${first.item}: ${first.reason}` : `${names.name} has no modes.`,
    );
  }
  const size = [width, height].every((side) => side > 0 && side <= 1000) ? { width, height } : undefined;
  const category = label(source.category, '') || undefined;
  const type = completeType(
    { ...names, category, size, modes: [...modes.values()] },
    source.id ?? typeIdOf(names),
  );
  return { fixtureTypes: [type], fixtures: [], unmapped };
}

function assembleMode(slots: Slot[], isMachine: boolean): Omit<ModeDraft, 'name'> {
  const coarse = slots.filter(({ fineOf }) => !fineOf);
  const present = new Set(coarse.map(({ attribute }) => attribute));
  const settled = coarse.map((slot): Slot => {
    const isLamp = isMachine
      ? isColor(slot.attribute) || (slot.attribute === 'intensity' && present.has('red'))
      : true;
    if (isLamp && !HAZARDS.test(slot.name)) return { ...slot, attribute: attributeAmong(slot, present) };
    return slot.attribute === 'pan' || slot.attribute === 'tilt' ? slot : unusedSlot(slot.name);
  });
  const { emitters, indices } = emittersOf(settled);
  const drafts = new Map(coarse.map((slot, index) => [slot, draftOf(settled[index]!, indices[index])]));
  const channels = slots.map((slot): ChannelDraft => {
    if (!slot.fineOf) return drafts.get(slot)!;
    const { attribute, emitter, rest, range } = drafts.get(slot.fineOf)!;
    const full = attribute === 'intensity' ? !range : rest === 255;
    return { name: label(slot.name, 'Fine'), attribute, byte: 'fine', emitter, rest: full ? 255 : 0 };
  });
  return { channels, emitters };
}

/** What a lone cyan, magenta or yellow is, where the three filters are not all there. */
const AS_LEDS: Partial<Record<Attribute, Attribute>> = { cyan: 'cyanLed', magenta: 'other', yellow: 'amber' };

function attributeAmong(slot: Slot, present: Set<Attribute>): Attribute {
  const { attribute, name } = slot;
  if (attribute === 'white' && /\b(warm|ww)/i.test(name)) return 'warmWhite';
  if (attribute === 'white' && /\b(cool|cold|cw)/i.test(name)) return 'coolWhite';
  if (!SUBTRACTIVE_ATTRIBUTES.every((filter) => present.has(filter)) && AS_LEDS[attribute])
    return AS_LEDS[attribute];
  // A shutter that also dims is the dimmer of a fixture that has no other.
  return attribute === 'shutter' && !present.has('intensity') && levelRange(slot) ? 'intensity' : attribute;
}

function draftOf(slot: Slot, emitter: number | undefined): ChannelDraft {
  const { attribute, stated } = slot;
  const draft = { name: label(slot.name, attribute), attribute, emitter };
  if (attribute === 'intensity' || isColor(attribute)) {
    const range = levelRange(slot);
    const whole = !range || (range[0] === 0 && range[1] === 255);
    const rest = attribute === 'intensity' ? undefined : emitter === undefined ? stated : range?.[0];
    return { ...draft, rest, range: whole ? undefined : range };
  }
  if (attribute === 'pan' || attribute === 'tilt') return draft;
  return { ...draft, rest: attribute === 'zoom' ? stated || undefined : restOf(slot) };
}
