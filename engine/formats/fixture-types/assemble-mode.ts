import { isColor } from '../../fixture-types/controls.ts';
import { SUBTRACTIVE_ATTRIBUTES } from '../../fixture-types/schema.ts';
import type { Attribute, ChannelDraft, ModeDraft } from '../../fixture-types/schema.ts';
import { closedValueOf, levelRange, restOf, type Described } from './bands.ts';
import { emittersOf, type Cell } from './cells.ts';

/** Files call these machines' outputs dimmers, but no picture or master fader may start one. */
const MACHINES = /^(smoke|hazer|fan|laser)/i;
const HAZARDS = /\b(fog|haze|smoke|pump|flame|laser)/i;

/** What a lone cyan, magenta or yellow is, where the three filters are not all there. */
const AS_LEDS: Partial<Record<Attribute, Attribute>> = { cyan: 'cyanLed', magenta: 'other', yellow: 'amber' };

/** One DMX channel of a mode. */
export interface Slot extends Described {
  cell?: Cell;
  /** The channel whose low byte this is. */
  fineOf?: Slot;
}

export const unusedSlot = (name = 'Unused'): Slot => ({ name, attribute: 'other', bands: [] });

export const label = (text: string | undefined, otherwise: string) =>
  text?.trim().slice(0, 190).trim() || otherwise;

const isLevel = (attribute: Attribute) => attribute === 'intensity' || isColor(attribute);

const closes = (slot: Slot) => slot.attribute === 'shutter' && closedValueOf(slot) !== undefined;

/** Settles what only the whole mode can tell: each channel's attribute, emitter and rest value. */
export function assembleMode(slots: Slot[], category = ''): Omit<ModeDraft, 'name'> {
  const coarse = slots.filter(({ fineOf }) => !fineOf);
  const present = new Set(coarse.map(({ attribute }) => attribute));
  const settled = coarse.map((slot) =>
    isHazard(slot, category, present)
      ? unusedSlot(slot.name)
      : { ...slot, attribute: attributeAmong(slot, present) },
  );
  const { emitters, indices } = emittersOf(settled);
  const isDimmed = dimmedAmong(settled);
  const hasShutter = settled.some(closes);
  const resting = (slot: Slot) => {
    const rest = restOf(slot, present.has('red'));
    if (isDimmed(slot)) return { rest };
    const closed = closedValueOf(slot);
    if (closes(slot)) return { rest, closed };
    if (!slot.cell && hasShutter) return { rest };
    // What blackout could never darken is not lit unasked.
    return { rest: closed ?? slot.stated };
  };
  const drafts = new Map(
    coarse.map((slot, index) => [slot, draftOf(settled[index]!, indices[index], resting)]),
  );
  const channels = slots.map((slot): ChannelDraft => {
    if (!slot.fineOf) return drafts.get(slot)!;
    const { attribute, emitter, rest, range } = drafts.get(slot.fineOf)!;
    const full = attribute === 'intensity' ? !range : rest === 255;
    return { name: label(slot.name, 'Fine'), attribute, byte: 'fine', emitter, rest: full ? 255 : 0 };
  });
  return { channels, emitters };
}

/** Whether a dimmer or colours can darken the lamps that a channel acts on. */
function dimmedAmong(slots: Slot[]): (slot: Slot) => boolean {
  const levels = slots.filter(({ attribute }) => isLevel(attribute));
  const hasMaster = levels.some(({ cell }) => !cell);
  const lamps = new Set(levels.flatMap(({ cell }) => cell?.lamps ?? []));
  return ({ cell }) => (cell && !hasMaster ? cell.lamps.some((lamp) => lamps.has(lamp)) : levels.length > 0);
}

/** A smoke machine's own LEDs are lamps like any other. A laser's colours are not. */
function isHazard({ name, attribute }: Slot, category: string, present: Set<Attribute>): boolean {
  if (attribute === 'pan' || attribute === 'tilt') return false;
  if (HAZARDS.test(name) || /^laser/i.test(category)) return true;
  return MACHINES.test(category) && !(isLevel(attribute) && present.has('red'));
}

function attributeAmong(slot: Slot, present: Set<Attribute>): Attribute {
  const { attribute, name } = slot;
  if (attribute === 'white' && /\b(warm|ww)/i.test(name)) return 'warmWhite';
  if (attribute === 'white' && /\b(cool|cold|cw)/i.test(name)) return 'coolWhite';
  // A shutter that also dims is the dimmer of a fixture that has no other.
  if (attribute === 'shutter' && !present.has('intensity') && levelRange(slot)) return 'intensity';
  const filters = SUBTRACTIVE_ATTRIBUTES.every((filter) => present.has(filter));
  return filters ? attribute : (AS_LEDS[attribute] ?? attribute);
}

/** A rest that is left undefined becomes the attribute's usual one. */
function draftOf(
  slot: Slot,
  emitter: number | undefined,
  resting: (slot: Slot) => Pick<ChannelDraft, 'rest' | 'closed'>,
): ChannelDraft {
  const { attribute, stated } = slot;
  const draft = { name: label(slot.name, attribute), attribute, emitter };
  if (attribute === 'pan' || attribute === 'tilt') return draft;
  if (attribute === 'zoom') return { ...draft, rest: stated || undefined };
  if (!isLevel(attribute)) return { ...draft, ...resting(slot) };
  const range = levelRange(slot);
  const whole = !range || (range[0] === 0 && range[1] === 255);
  const rest = attribute === 'intensity' ? undefined : emitter === undefined ? stated : range?.[0];
  return { ...draft, rest, range: whole ? undefined : range };
}
