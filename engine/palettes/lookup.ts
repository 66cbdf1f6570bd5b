import { memoize } from '../memoize.ts';
import { notFound } from '../refusal.ts';
import type { Show } from '../show/schema.ts';
import { BUILT_IN_PALETTES } from './built-in.ts';
import { checkPaletteColors } from './colors.ts';
import { DEFAULT_PALETTE_ID, type Palette, type PaletteChoice } from './schema.ts';

const index = memoize(
  (own: Palette[]) => new Map([...own, ...BUILT_IN_PALETTES].map((palette) => [palette.id, palette])),
);

/** The show's own palettes, then the built-in ones. */
export function palettesById(show: Show): ReadonlyMap<string, Palette> {
  return index(show.palettes);
}

export function isBuiltIn(palette: Palette): boolean {
  return BUILT_IN_PALETTES.includes(palette);
}

export function findPalette(show: Show, id: string, field = 'id'): Palette {
  const palette = palettesById(show).get(id);
  if (palette) return palette;
  throw notFound(field, `There is no palette with the id "${id}".`, 'list_palettes gives the ids.');
}

export function checkPaletteChoice(show: Show, choice: PaletteChoice, field: string): void {
  if (typeof choice === 'string') findPalette(show, choice, field);
  else checkPaletteColors(choice, field);
}

/** What a look draws with. Colours of its own have no id. */
export function paletteOf(show: Show, choice: PaletteChoice): Omit<Palette, 'id'> & { id: string | null } {
  if (typeof choice !== 'string') return { id: null, name: 'Own colours', colors: choice };
  return palettesById(show).get(choice) ?? findPalette(show, DEFAULT_PALETTE_ID);
}
