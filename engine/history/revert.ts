import { isDeepStrictEqual } from 'node:util';
import type { Layer, Look, Stage } from '../looks/schema.ts';
import { inputsOf } from '../modulation/graph.ts';
import { dropLooseWires, withModulation } from '../modulation/prune.ts';
import { type Modulation, type Modulator, NO_MODULATION } from '../modulation/schema.ts';

/** Makes in `now` the change that turns `from` into `to`, leaving whatever has been set since. */
export function revert(now: Look, from: Look, to: Look): Look {
  const parts = {
    source: revertStage(now.source, from.source, to.source),
    palette: revertValue(now.palette, from.palette, to.palette),
    effects: revertList(now.effects, from.effects, to.effects, revertStage),
    layers: revertList(now.layers, from.layers, to.layers, revertLayer),
    composition: revertFields(now.composition, from.composition, to.composition),
  };
  const look = dropLooseWires(
    withModulation(parts, revertModulation(now.modulation, from.modulation, to.modulation)),
  );
  return isDeepStrictEqual(look, now) ? now : look;
}

/** A graph that has been rewired since stays, as a mix of two could hold a cycle. */
function revertModulation(now = NO_MODULATION, from = NO_MODULATION, to = NO_MODULATION): Modulation {
  const linksOf = (modulator: Modulator) => [
    modulator.id,
    ...inputsOf(modulator).filter((input) => typeof input === 'string'),
  ];
  const wiringOf = ({ modulators, wires }: Modulation) => [modulators.map(linksOf), wires];
  if (!isDeepStrictEqual(wiringOf(now), wiringOf(from))) return now;
  const revertModulator = (tuned: Modulator, was: Modulator, wanted: Modulator) =>
    isDeepStrictEqual(was, wanted) ? tuned : wanted;
  return { ...to, modulators: revertList(now.modulators, from.modulators, to.modulators, revertModulator) };
}

function revertValue<Value>(now: Value, from: Value, to: Value): Value {
  return isDeepStrictEqual(now, from) ? to : now;
}

function revertFields<Fields extends object>(now: Fields, from: Fields, to: Fields): Fields {
  const own = (fields: Fields, key: string): unknown => Object.getOwnPropertyDescriptor(fields, key)?.value;
  const fields = Object.keys({ ...now, ...to }).map((key) => [
    key,
    revertValue(own(now, key), own(from, key), own(to, key)),
  ]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined)) as Fields;
}

function revertStage<S extends Stage | null>(now: S, from: S, to: S): S {
  if (!now || !from || !to || now.path !== from.path || from.path !== to.path)
    return revertValue(now, from, to);
  return {
    ...revertFields(now, from, to),
    parameters: revertFields(now.parameters, from.parameters, to.parameters),
  };
}

function revertLayer(now: Layer, from: Layer, to: Layer): Layer {
  return {
    ...revertStage(now, from, to),
    effects: revertList(now.effects, from.effects, to.effects, revertStage),
  };
}

/** A list of other items than the write left has come from a cue, and stays. */
function revertList<Item extends { id: string }>(
  now: Item[],
  from: Item[],
  to: Item[],
  revertItem: (now: Item, from: Item, to: Item) => Item,
): Item[] {
  if (now.length !== from.length || now.some(({ id }, index) => id !== from[index]!.id)) return now;
  return to.map((item) => {
    const index = from.findIndex(({ id }) => id === item.id);
    return index < 0 ? item : revertItem(now[index]!, from[index]!, item);
  });
}
