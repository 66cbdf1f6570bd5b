export const code = (text: string): string => `\`${text}\``;

/** Descriptions are plain text. */
export const plain = (text: string): string => text.replace(/[\\*<[]/g, '\\$&');

/** The anchor that GitHub gives a heading. */
export function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\d _-]/gu, '')
    .replaceAll(' ', '-');
}
