import { create } from 'zustand';
import type { LiveState } from '../../../api/contract/socket.ts';
import type { Stage } from '../../../engine/looks/schema.ts';
import type { Modulation } from '../../../engine/modulation/schema.ts';
import { liveNow, socket, useLive } from '../../link/connection.ts';
import { act } from '../../link/writes.ts';
import { isEffect, type Item } from '../content/items.ts';

/** As in the API, the base is what has no layer's id. */
export const BASE = undefined;
export const COMPOSITION = Symbol('composition');
export type Place = string | typeof BASE | typeof COMPOSITION;

const MOST_REPLACED = 200;

/** A source as it was when the library put another in its place. */
export interface Replaced {
  layer: string | typeof BASE;
  stage: Stage;
  modulation: Modulation | undefined;
}

export const useSelection = create<{ place?: Place; addedEffect?: string; replaced: Replaced[] }>(() => ({
  replaced: [],
}));

export const select = (place: Place) => useSelection.setState({ place, addedEffect: undefined });

/** A cue may have taken the chosen layer away. */
const present = ({ layers }: LiveState, place: Place) =>
  place === COMPOSITION ? place : layers.find(({ id }) => id === place)?.id;

/** The layer whose controls are shown, and that the library plays on. */
export function useSelected(): Place {
  const place = useSelection((selection) => selection.place);
  return useLive((live) => present(live, place));
}

/** From 1, or 0 for what is no layer. */
export const useLayerNumber = (place: Place) =>
  useLive(({ layers }) => layers.findIndex(({ id }) => id === place) + 1);

async function replaceSource(layer: Replaced['layer'], path: string): Promise<void> {
  const { source, layers, modulated } = liveNow();
  const before = layers.find(({ id }) => id === layer) ?? source;
  // The socket keeps its calls in order, so the switch need not wait for this answer.
  const reading = modulated && socket.call('get_modulation').catch(() => undefined);
  const done = await (layer === BASE
    ? act('activate_content', { path })
    : act('update_layer', { id: layer, path }));
  if (!done || !before) return;
  const modulation = (await reading)?.data;
  const stage = { path: before.path, parameters: before.parameters, followBeat: before.followBeat };
  useSelection.setState(({ replaced }) => ({
    replaced: [...replaced, { layer, stage, modulation }].slice(-MOST_REPLACED),
  }));
}

/** An effect joins the chain there, and anything else takes the source's place. */
export async function putOn(place: Place, item: Item): Promise<void> {
  const { path } = item;
  const layer = place === COMPOSITION ? BASE : place;
  select(layer);
  if (isEffect(item)) useSelection.setState({ addedEffect: (await act('add_effect', { path, layer }))?.id });
  else await replaceSource(layer, path);
}

export const putOnSelected = (item: Item) => putOn(present(liveNow(), useSelection.getState().place), item);

export async function addLayer({ path }: Item): Promise<void> {
  const layer = await act('add_layer', { path });
  if (layer) select(layer.id);
}
