import { completeType, slugOf } from '../fixture-types/complete.ts';
import { allTypes } from '../fixture-types/library.ts';
import { findType, typeOf } from '../fixture-types/lookup.ts';
import { MAX_MODE_CHANNELS, type FixtureType, type Mode } from '../fixture-types/schema.ts';
import type { ReadType } from '../formats/setups/setup.ts';
import { Refusal } from '../refusal.ts';
import type { State } from '../state.ts';
import { channelsIn, modesThatFit } from './match-mode.ts';

export interface MatchedType {
  type: FixtureType;
  mode: Mode;
  order?: string;
  pixels: number;
  /** What could not be taken as the file has it. */
  problem?: string;
}

const PLACEHOLDER = 'Placeholder';
const PLACEHOLDER_ID = /^placeholder\/(.+)-\d+ch(-pixel)?$/;
const PIXEL_COLORS = ['RGB', 'RGBW', 'RGBA', 'RGBAW', 'RGBWW'];
const PIXEL_WORDS =
  /\b(generic|pixels?|leds?|nodes?|strips?|string|tape|matrix|ws28\d\d\w?|apa102|sk9822|sk6812(?= [rgbw]{3})|\d+v)\b/g;
const RGB_CHANNELS = 3;
const MAX_PLACEHOLDERS = 2000;
const MAX_PLACEHOLDER_CHANNELS = 200_000;

const keyOf = (text: string) => slugOf(text).replaceAll('-', '');
const sorted = (letters: string) => [...letters].sort().join('');

/** Finds the types that a file names, and stands in for those that the library lacks. */
export class TypeMatcher {
  readonly placeholders = new Map<string, FixtureType>();
  readonly #matched = new Map<string, MatchedType>();
  /** By id, by maker and name, by name alone, and by the id without its maker. */
  readonly #ids = new Map<string, Set<string>>();
  #channels = 0;

  /** `ownIds` are those of the types that came in the file. */
  constructor(
    private readonly state: State,
    private readonly ownIds: string[],
  ) {
    for (const { id, manufacturer, name } of allTypes(state.typeLibrary, state.rig.fixtureTypes)) {
      if (manufacturer === PLACEHOLDER) continue;
      for (const key of [
        `/${id}`,
        keyOf(`${manufacturer} ${name}`),
        keyOf(name),
        keyOf(id.slice(id.indexOf('/'))),
      ]) {
        this.#ids.getOrInsert(key, new Set()).add(id);
      }
    }
  }

  match(read: ReadType, pixels: number | undefined): MatchedType {
    const key = `${pixels} ${JSON.stringify(read)}`;
    if (!this.#matched.has(key)) this.#matched.set(key, this.#match(read, pixels));
    return this.#matched.get(key)!;
  }

  #match(read: ReadType, pixels: number | undefined): MatchedType {
    const { footprint, order } = read;
    const label = [read.manufacturer, read.name].filter(Boolean).join(' ');
    const named = this.#candidates(read, label).map((id) => findType(this.state, id));
    // A library may hold a lamp called Generic RGB, which is not what a row of 50 pixels means.
    const isStrip = pixels !== undefined && pixels > 1 && !read.mode && read.own === undefined;
    const holdsPixels = (type: FixtureType) =>
      !isStrip || type.pixel || type.modes.some(({ emitters }) => emitters.length === pixels);
    const colors = named.some(holdsPixels) ? undefined : pixelColors(read, pixels);
    const types = colors ? [findType(this.state, colors.id)] : named;
    const fitting = types
      .map((type) => ({ type, modes: modesThatFit(type, read, pixels) }))
      .filter(({ modes }) => modes.length > 0);
    // One fixture may be in the library twice, from two formats.
    const meanings = new Set(
      fitting.map(({ modes }) => modes[0]!.channels.map(({ attribute }) => attribute).join()),
    );
    if (meanings.size !== 1) {
      const ids = types
        .slice(0, 5)
        .map(({ id }) => id)
        .join(' or ');
      const wanted = [read.mode && `"${read.mode}"`, footprint && `of ${footprint} channels`].filter(Boolean);
      let cause = label ? `Its type "${label}" is not in the library` : 'It has no type';
      if (meanings.size > 1) cause = `Its type "${label}" could be ${ids}`;
      else if (ids) cause = `Its type ${ids} has no mode ${wanted.join(' ')}`;
      const size = footprint ?? ((pixels ?? 1) === 1 ? channelsIn(read.mode) : undefined);
      return this.#standIn(size, pixels, label, cause);
    }

    const { type, modes } = fitting[0]!;
    const [mode, other] = modes as [Mode, Mode?];
    const count = type.pixel
      ? (pixels ?? (footprint ? footprint / mode.channels.length : 1))
      : mode.emitters.length;
    const matched: MatchedType = { type, mode, order: order ?? colors?.order, pixels: count };
    if (other && !type.pixel && type.manufacturer !== 'Generic') {
      matched.problem = `The file names no mode, so it has the first that fits, "${mode.name}".`;
    } else if (pixels !== undefined && pixels !== count && pixels !== 1) {
      const better = !read.mode && modes.find((each) => each.emitters.length === pixels);
      if (better) return { ...matched, mode: better, pixels };
      matched.problem = `The file gives it ${pixels} pixels, but its mode "${mode.name}" has ${count}.`;
    }
    return matched;
  }

  #candidates({ own, name }: ReadType, label: string): string[] {
    if (own !== undefined) return [this.ownIds[own]!];
    if (!name) return [];
    return [...(this.#ids.get(`/${name.toLowerCase()}`) ?? this.#ids.get(keyOf(label)) ?? [])];
  }

  /** A type whose channels stay at 0, so that nothing else takes them and nothing unknown is driven. */
  #standIn(footprint: number | undefined, pixels = 1, label: string, cause: string): MatchedType {
    const pixel = pixels > 1 && (footprint ?? 0) % pixels === 0;
    const size = pixel ? (footprint ? footprint / pixels : RGB_CHANNELS) : (footprint ?? 1);
    if (size > MAX_MODE_CHANNELS) {
      const detail = `A fixture of type "${label}" has ${size} channels, and the limit is ${MAX_MODE_CHANNELS}.`;
      throw new Refusal('LIMIT_EXCEEDED', detail, 'Correct its footprint.');
    }
    const name = (PLACEHOLDER_ID.exec(label)?.[1] ?? (label || 'Unknown')).slice(0, 200).trim();
    const id = `placeholder/${slugOf(name)}-${size}ch${pixel ? '-pixel' : ''}`;
    if (!this.placeholders.has(id)) {
      if (
        (this.#channels += size) > MAX_PLACEHOLDER_CHANNELS ||
        this.placeholders.size === MAX_PLACEHOLDERS
      ) {
        const detail = `The file has over ${MAX_PLACEHOLDERS} unknown types, or over ${MAX_PLACEHOLDER_CHANNELS} channels in them.`;
        throw new Refusal('LIMIT_EXCEEDED', detail, 'Import its fixture types first.');
      }
      const channels = Array.from({ length: size }, (_, index) => ({
        name: `Channel ${index + 1}`,
        attribute: 'other' as const,
        // For all we know it is a dimmer, and somebody may override it.
        closed: 0,
      }));
      const draft = {
        manufacturer: PLACEHOLDER,
        name,
        pixel,
        modes: [{ name: `${size}-channel`, channels }],
      };
      this.placeholders.set(id, typeOf(this.state, id) ?? completeType(draft, id));
    }
    const type = this.placeholders.get(id)!;
    const guess = pixel ? `${size} channels a pixel` : 'its first channel';
    const held = footprint ? `its ${footprint} channels` : `${guess}, as the file gives no footprint,`;
    const problem = `${cause}. A placeholder holds ${held} at 0. Import the type, then set it with update_fixture.`;
    return { type, mode: type.modes[0]!, pixels: pixel ? pixels : 1, problem };
  }
}

/** For types that are only called "GRB", "RGBW strip" or "WS2812B", or nothing. */
function pixelColors({ name = '', order, footprint }: ReadType, pixels = 1) {
  const letters = name
    .toLowerCase()
    .replace(PIXEL_WORDS, '')
    .replace(/[\s_-]/g, '')
    .toUpperCase();
  const usual = !name && footprint === 4 * pixels && pixels > 1 ? 'RGBW' : 'RGB';
  // With no type and no pixels, a footprint is more likely a lamp's.
  if (!name && !order && pixels === 1 && (footprint ?? RGB_CHANNELS) !== RGB_CHANNELS) return undefined;
  const given = letters || order?.toUpperCase() || usual;
  const colors = PIXEL_COLORS.find((each) => sorted(each) === sorted(given));
  if (!colors) return undefined;
  return { id: `generic/${colors.toLowerCase()}-pixel`, order: given === colors ? undefined : given };
}
