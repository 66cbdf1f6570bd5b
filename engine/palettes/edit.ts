import { Refusal } from '../refusal.ts';
import { withShow } from '../show/change.ts';
import { checkRoomFor, named, placed } from '../show/lists.ts';
import type { Show } from '../show/schema.ts';
import type { State } from '../state.ts';
import { checkPaletteColors } from './colors.ts';
import { findPalette, isBuiltIn, palettesById } from './lookup.ts';
import type { Palette } from './schema.ts';

export function findOwnPalette(show: Show, id: string): Palette {
  const palette = findPalette(show, id);
  if (!isBuiltIn(palette)) return palette;
  const hint = `Make a copy with create_palette and {"copyOf": "${id}"}, and change that.`;
  throw new Refusal('CONFLICT', `The palette "${palette.name}" is built in, and read-only.`, hint);
}

/** Adds the palette, or replaces the one with its id. */
export function storePalette(state: State, palette: Palette): State {
  checkPaletteColors(palette.colors, 'colors');
  if (!palettesById(state.show).has(palette.id)) checkRoomFor(state.show, 'palettes');
  return withShow(state, { palettes: placed(state.show.palettes, palette) });
}

export function cuesUsingPalette(show: Show, id: string): number[] {
  return show.cues.filter((cue) => cue.contents.palette === id).map((cue) => cue.number);
}

/** Being in a cue stops the deletion, unless `force` leaves each such cue with the colours as its own. */
export function deletePalette(state: State, palette: Palette, force: boolean): State {
  const { show } = state;
  const palettes = show.palettes.filter((other) => other !== palette);
  const users = cuesUsingPalette(show, palette.id);
  if (users.length === 0) return withShow(state, { palettes });
  if (!force) {
    const hint = 'Give them another with update_cue, or set force: each then keeps these colours as its own.';
    throw new Refusal('CONFLICT', `The palette "${palette.name}" is used by ${named('cue', users)}.`, hint);
  }
  const cues = show.cues.map((cue) =>
    cue.contents.palette === palette.id
      ? { ...cue, contents: { ...cue.contents, palette: palette.colors } }
      : cue,
  );
  return withShow(state, { palettes, cues });
}
