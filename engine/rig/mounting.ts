import { modeOf, typeOf } from '../fixture-types/lookup.ts';
import type { FixtureType, Mode } from '../fixture-types/schema.ts';
import { memoize } from '../memoize.ts';
import { invalidField, type Refusal } from '../refusal.ts';
import { colorLetters, personalityOf, unitOf } from './build-personality.ts';
import { geometryOf } from './geometry.ts';
import { placingGroups } from './groups.ts';
import type { Layout, Region } from './layout-schema.ts';
import { pixelCount } from './layouts.ts';
import { ledsPerUnit, type Personality } from './personality.ts';
import type { Fixture, Geometry, Group, Rig } from './schema.ts';

const LED_GAMMA = 2.2;

/** A fixture with all that it takes from its type and its group filled in. */
export interface Mounted {
  fixture: Fixture;
  type: FixtureType;
  mode: Mode;
  layout: Layout;
  groupRegion: Region | undefined;
  averages: boolean;
  gamma: number;
  pixelCount: number;
  personality: Personality;
  /** How often the personality repeats: once per pixel, or once. */
  units: number;
  /** How many places it takes in the LED table. */
  ledCount: number;
  /** The units that stay dark, from 0 and ascending, and their personality. */
  dead?: { units: number[]; personality: Personality };
}

/** Makes the refusal for one field of a fixture. `problem` follows the fixture's name. */
export type Refuse = (field: string, problem: string, hint: string) => Refusal;

export function refuser({ name }: Fixture, pathOf: (field: string) => string): Refuse {
  return (field, problem, hint) => invalidField(pathOf(field), `Fixture "${name}" ${problem}`, hint);
}

const known = new WeakMap<Fixture, { group: Group | undefined; geometries: Geometry[]; mounted: Mounted }>();

/** Gives the same object for as long as nothing that it depends on changes. */
export function mount(rig: Rig, fixture: Fixture, refuse = refuser(fixture, String)): Mounted {
  const { geometries } = rig;
  const type = typeOf({ rig }, fixture.type);
  if (!type) {
    throw refuse('type', `has the unknown type "${fixture.type}"`, 'search_fixture_types gives the ids.');
  }
  const group = placingGroups(rig.groups).get(fixture.id);
  const last = known.get(fixture);
  const sameLayout = fixture.layout !== undefined || last?.geometries === geometries;
  if (last?.mounted.type === type && last.group === group && sameLayout) return last.mounted;

  const mode = modeOf(type, fixture.mode);
  if (!mode) {
    const names = type.modes.map(({ name }) => `"${name}"`).join(', ');
    throw refuse('mode', `has the mode "${fixture.mode}", which ${type.id} lacks`, `Its modes are ${names}.`);
  }
  const count = countPixels(fixture, type, mode, refuse);
  const layout = fixture.layout ?? geometryOf(geometries, type, mode).layout;
  const unit = unitOf(mode);
  checkOrder(fixture, unit, refuse);
  const units = count / unit.emitters.length;
  const dead = deadPixels(fixture, layout, count, refuse);
  const personality = personalityOf(unit, fixture, unit.emitters.length > 1 ? dead : []);
  const mounted: Mounted = {
    fixture,
    type,
    mode,
    layout,
    groupRegion: group?.region,
    averages: (fixture.sampling ?? group?.sampling) === 'area',
    gamma: fixture.gamma ?? defaultGamma(unit, type.pixel),
    pixelCount: count,
    personality,
    units,
    ledCount: units * ledsPerUnit(personality),
  };
  if (unit.emitters.length === 1 && dead.length > 0) {
    mounted.dead = { units: dead, personality: personalityOf(unit, fixture, [0]) };
  }
  known.set(fixture, { group, geometries, mounted });
  return mounted;
}

/** LEDs are linear and need a curve; a lamp's dimmer has its own. */
const defaultGamma = memoize((unit: Mode, pixel: boolean) =>
  pixel || personalityOf(unit, {}).controls.some(({ kind }) => kind === 'light') ? LED_GAMMA : 1,
);

function countPixels({ layout }: Fixture, type: FixtureType, { emitters }: Mode, refuse: Refuse): number {
  if (type.pixel) {
    if (layout) return pixelCount(layout);
    const hint = 'Give one, such as {"kind": "strip", "count": 60}.';
    throw refuse('layout', 'needs a layout, as its type is one pixel', hint);
  }
  const places = layout ? pixelCount(layout) : 1;
  if (places === 1 || places === emitters.length) return emitters.length;
  const hint = 'Give one place for each emitter, one for them all, or no layout.';
  throw refuse('layout', `has ${places} places in its layout, but ${emitters.length} in its mode`, hint);
}

function checkOrder({ order }: Fixture, unit: Mode, refuse: Refuse): void {
  if (!order) return;
  const letters = colorLetters(unit);
  const unused = [...order].reduce((left, letter) => left.replace(letter, ''), letters);
  if (unused.length + order.length === letters.length) return;
  const problem = `has the order ${order}, but its type has ${letters ? `the colours ${letters}` : 'no colours'}`;
  throw refuse('order', problem, "Use each of the type's letters at most once, or another type.");
}

/** From 0, ascending. */
function deadPixels({ dead = [] }: Fixture, layout: Layout, count: number, refuse: Refuse): number[] {
  const beyond = dead.find((pixel) => pixel > count);
  if (beyond) throw refuse('dead', `has no pixel ${beyond}`, `Its pixels count from 1 to ${count}.`);
  const pixels = dead.map((pixel) => pixel - 1);
  if (layout.kind === 'points') {
    const { coordinates, dimensions } = layout.points;
    for (let pixel = 0; pixel < count; pixel++) {
      if (Number.isNaN(coordinates[(pixel * dimensions) % coordinates.length])) pixels.push(pixel);
    }
  }
  return pixels.length > 1 ? [...new Set(pixels)].sort((a, b) => a - b) : pixels;
}
