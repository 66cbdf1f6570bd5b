import type { ControlValues } from './schema.ts';

/** Names match in any letter case. −1 for one that has not been set, which reads as 0. */
export function controlIndex({ names }: ControlValues, name: string): number {
  const exact = names.indexOf(name);
  const lower = name.toLowerCase();
  return exact >= 0 ? exact : names.findIndex((known) => known.toLowerCase() === lower);
}
