import { create } from 'zustand';
import type { LiveState } from '../../../api/contract/socket.ts';
import { liveNow, useLive } from '../../link/connection.ts';
import { act } from '../../link/writes.ts';
import { isEffect, type Item } from '../content/items.ts';

/** As in the API, the base is what has no layer's id. */
export const BASE = undefined;
export const COMPOSITION = Symbol('composition');
export type Place = string | typeof BASE | typeof COMPOSITION;

export const useSelection = create<{ place?: Place; addedEffect?: string }>(() => ({}));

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

/** An effect joins the chain there, and anything else takes the source's place. */
export async function putOn(place: Place, item: Item): Promise<void> {
  const { path } = item;
  const layer = place === COMPOSITION ? BASE : place;
  select(layer);
  if (isEffect(item)) useSelection.setState({ addedEffect: (await act('add_effect', { path, layer }))?.id });
  else await (layer === BASE ? act('activate_content', { path }) : act('update_layer', { id: layer, path }));
}

export const putOnSelected = (item: Item) => putOn(present(liveNow(), useSelection.getState().place), item);

export async function addLayer({ path }: Item): Promise<void> {
  const layer = await act('add_layer', { path });
  if (layer) select(layer.id);
}
