import { isDeepStrictEqual } from 'node:util';
import type { Layer, Look, Stage } from '../looks/schema.ts';

/** Makes in `now` the change that turns `from` into `to`, leaving whatever has been set since. */
export function revert(now: Look, from: Look, to: Look): Look {
  const look = {
    source: revertStage(now.source, from.source, to.source),
    palette: revertValue(now.palette, from.palette, to.palette),
    effects: revertList(now.effects, from.effects, to.effects, revertStage),
    layers: revertList(now.layers, from.layers, to.layers, revertLayer),
    composition: revertFields(now.composition, from.composition, to.composition),
  };
  return isDeepStrictEqual(look, now) ? now : look;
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
