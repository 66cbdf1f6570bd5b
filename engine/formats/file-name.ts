const LONGEST = 50;

/** A user's text as part of a file name that every system takes. */
export function fileStem(text: string): string {
  const words = text.normalize().match(/[\p{L}\p{M}\p{N}]+(\.\d+)?/gu) ?? [];
  return [...words.join('-')].slice(0, LONGEST).join('');
}
