import { checkPaletteColors } from '../../engine/palettes/colors.ts';
import { cuesUsingPalette, deletePalette, findOwnPalette, storePalette } from '../../engine/palettes/edit.ts';
import { generateColors } from '../../engine/palettes/generate.ts';
import { findPalette, isBuiltIn, palettesById } from '../../engine/palettes/lookup.ts';
import type { Palette } from '../../engine/palettes/schema.ts';
import { invalidField } from '../../engine/refusal.ts';
import { withDeck, withLook } from '../../engine/show/change.ts';
import type { paletteOperations } from '../contract/palettes.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';

const view = (palette: Palette) => ({ ...palette, builtIn: isBuiltIn(palette) });

export const paletteHandlers: Handlers<typeof paletteOperations> = {
  list_palettes: ({ show }, input) =>
    pageOf([...palettesById(show).values()], input, ({ name }) => name, view),

  get_palette: ({ show }, { id }) => ({
    ...view(findPalette(show, id)),
    usedByCues: cuesUsingPalette(show, id),
  }),

  create_palette(state, input, context) {
    const colors = input.copyOf ? findPalette(state.show, input.copyOf, 'copyOf').colors : input.colors;
    if (!colors || (input.copyOf && input.colors)) {
      throw invalidField(
        'colors',
        'give either colors or copyOf',
        'generate_palette_colors can suggest colours.',
      );
    }
    const palette = { id: context.newId(), name: input.name, colors };
    return { state: storePalette(state, palette), result: view(palette) };
  },

  update_palette(state, changes) {
    const palette = { ...findOwnPalette(state.show, changes.id), ...changes };
    return { state: storePalette(state, palette), result: view(palette) };
  },

  delete_palette(state, { id, force }) {
    const palette = findOwnPalette(state.show, id);
    const result = { id, name: palette.name, keptByCues: cuesUsingPalette(state.show, id) };
    return { state: deletePalette(state, palette, force), result };
  },

  activate_palette: (state, { id, fadeSeconds }) => ({
    result: { ...findPalette(state.show, id), fadeSeconds: fadeSeconds ?? state.settings.paletteFadeSeconds },
    state: withDeck(withLook(state, { palette: id }), { paletteFadeSeconds: fadeSeconds ?? null }),
  }),

  set_palette_colors(state, { colors, fadeSeconds }) {
    checkPaletteColors(colors, 'colors');
    const deck = { paletteFadeSeconds: fadeSeconds ?? null };
    return { state: withDeck(withLook(state, { palette: colors }), deck), result: { colors } };
  },

  generate_palette_colors: (_state, { scheme, colors, count }) => ({
    colors: generateColors(scheme, colors, count),
  }),
};
