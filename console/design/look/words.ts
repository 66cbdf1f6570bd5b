import type { Option } from '../../ui/button.tsx';

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** "usePalette", "use-palette" and "use_palette" are "Use palette". */
export function inWords(name: string): string {
  const spaced = name.replace(/(?<=[a-z\d])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`);
  return capitalised(spaced.replace(/(?<=[a-z])(?=[A-Z\d])|[_-]/g, ' ').trim());
}

export const optionsOf = <Value extends string>(values: readonly Value[]): Option<Value>[] =>
  values.map((value) => ({ value, label: inWords(value) }));
