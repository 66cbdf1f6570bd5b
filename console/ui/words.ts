import type { Option } from './button.tsx';

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** The parts that there are, on one line. */
export const dotted = (...parts: unknown[]) => parts.filter(Boolean).join(' · ');

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** "usePalette", "use-palette" and "use_palette" are "use palette". */
export const spaced = (name: string) =>
  name
    .replace(/(?<=[a-z\d])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/(?<=[a-z])(?=[A-Z\d])|[_-]/g, ' ')
    .trim();

export const inWords = (name: string) => capitalised(spaced(name));

export const optionsOf = <Value extends string>(values: readonly Value[]): Option<Value>[] =>
  values.map((value) => ({ value, label: inWords(value) }));

/** `stem`, or the same with the first number that makes it new. */
export function freshName(stem: string, taken: readonly { name: string }[] = []): string {
  const names = new Set(taken.map(({ name }) => name));
  let name = stem;
  for (let number = 2; names.has(name); number++) name = `${stem} ${number}`;
  return name;
}

/** Whether a text holds all the words of a search, in any letter case. */
export function matcher(search: string): (text: string) => boolean {
  const words = search.toLowerCase().split(/\s+/);
  return (text) => words.every((word) => text.toLowerCase().includes(word));
}

export const splitAtCommas = (text: string) =>
  text
    .split(/[,;]/)
    .map((part) => part.trim())
    .filter(Boolean);

/** A list as it is typed, with commas, semicolons or spaces. */
export const wordsIn = (text: string) => text.match(/[^\s,;]+/g) ?? [];
