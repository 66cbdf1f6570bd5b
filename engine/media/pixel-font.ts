export const PIXEL_FONT_HEIGHT = 5;

/** Each block is a line of characters over their five rows, with a space between one and the next. */
const SHEET = `
A   B   C   D   E   F   G    H   I   J   K    L   M     N    O   P   Q    R   S   T   U   V   W     X   Y   Z
.#. ##. .## ##. ### ### .### #.# ### ..# #..# #.. #...# #..# .#. ##. .##. ##. .## ### #.# #.# #...# #.# #.# ###
#.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.#. #.. ##.## ##.# #.# #.# #..# #.# #.. .#. #.# #.# #...# #.# #.# ..#
### ##. #.. #.# ##. ##. #.## ### .#. ..# ##.. #.. #.#.# #.## #.# ##. #..# ##. .#. .#. #.# #.# #.#.# .#. .#. .#.
#.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.#. #.. #...# #..# #.# #.. #.#. #.# ..# .#. #.# #.# ##.## #.# .#. #..
#.# ##. .## ##. ### #.. .##. #.# ### .#. #..# ### #...# #..# .#. #.. .#.# #.# ##. .#. ### .#. #...# #.# .#. ###

0   1   2   3   4   5   6   7   8   9   . ,  : ;  ! ?   ' "   -   +   =   _   /   \\   (  )  [  ]  <   >
### .#. ### ### #.# ### ### ### ### ### . .. . .. # ##. # #.# ... ... ... ... ..# #.. .# #. ## ## ..# #..
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# . .. # .# # ..# # #.# ... .#. ### ... ..# #.. #. .# #. .# .#. .#.
#.# .#. ### .## ### ### ### ..# ### ### . .. . .. # .#. . ... ### ### ... ... .#. .#. #. .# #. .# #.. ..#
#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# . .# # .# . ... . ... ... .#. ### ... #.. ..# #. .# #. .# .#. .#.
### ### ### ### ..# ### ### .#. ### ### # #. . #. # .#. . ... ... ... ... ### #.. ..# .# #. ## ## ..# #..

*   #     %    &    @     $     €    £    °   ^   | ~    {   }   ♥     ←     →
#.# .#.#. #..# .#.. .###. .#### .### .##. .#. .#. # .... .## ##. .#.#. ..#.. ..#..
.#. ##### ...# #.#. #...# #.#.. ##.. .#.. #.# #.# # .#.# .#. .#. ##### .#... ...#.
#.# .#.#. .##. .#.. #.### .###. ###. ###. .#. ... # #.#. #.. ..# ##### ##### #####
... ##### #... #.#. #.##. ..#.# ##.. .#.. ... ... # .... .#. .#. .###. .#... ...#.
... .#.#. #..# .#.# .#... ####. .### #### ... ... # .... .## ##. ..#.. ..#.. ..#..`;

const GLYPHS = new Map<string, string[]>([[' ', Array<string>(PIXEL_FONT_HEIGHT).fill('..')]]);
for (const block of SHEET.trim().split('\n\n')) {
  const [characters, ...rows] = block.split('\n').map((line) => line.split(/ +/));
  characters!.forEach((character, index) =>
    GLYPHS.set(
      character,
      rows.map((row) => row[index]!),
    ),
  );
}

/** It has only capitals, and five rows leave no room for accents. */
function plain(text: string): string[] {
  const bare = text.normalize('NFKD').replace(/\p{M}/gu, '').toUpperCase();
  return [
    ...bare
      .replace(/[‘’]/g, "'")
      .replace(/[“”„]/g, '"')
      .replace(/\p{Pd}/gu, '-')
      .replace(/\s/g, ' '),
  ];
}

export function pixelFontCovers(text: string): boolean {
  return plain(text).every((character) => GLYPHS.has(character));
}

/** A line of text as rows of `#` and `.`. A character that the font lacks is a question mark. */
export function pixelRows(text: string): string[] {
  const glyphs = plain(text).map((character) => GLYPHS.get(character) ?? GLYPHS.get('?')!);
  return Array.from({ length: PIXEL_FONT_HEIGHT }, (_, row) => glyphs.map((glyph) => glyph[row]).join('.'));
}
