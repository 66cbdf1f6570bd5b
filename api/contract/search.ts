import type { Operation } from './operation.ts';
import { operations } from './operations.ts';

const WEIGHTS = { name: 3, description: 1, field: 0.5 };

/** The best match first, and all for an empty query. People ask in sentences, so not every word has to appear. */
export function searchOperations(query: string): Operation[] {
  const all: readonly Operation[] = operations;
  const typed = query.toLowerCase().match(/[\p{L}\d]+/gu);
  if (!typed) return [...all];
  const scores = new Map<Operation, number>();
  for (const word of new Set(typed.map((each) => each.replace(/(?<=...)s$/, '')))) {
    const holding = all
      .map((each) => [each, weightOf(word, each)] as const)
      .filter(([, weight]) => weight > 0);
    const rarity = Math.log(1 + all.length / holding.length);
    for (const [each, weight] of holding) scores.set(each, (scores.get(each) ?? 0) + rarity * weight);
  }
  return [...scores].sort((a, b) => b[1] - a[1]).map(([operation]) => operation);
}

function weightOf(word: string, { name, description, input }: Operation): number {
  // "go" is a word of some names, while "to" and "a" are in every text.
  if (word.length < 3) return name.split('_').includes(word) ? WEIGHTS.name : 0;
  if (name.includes(word)) return WEIGHTS.name;
  if (description.toLowerCase().includes(word)) return WEIGHTS.description;
  return Object.keys(input.shape).some((field) => field.toLowerCase().includes(word)) ? WEIGHTS.field : 0;
}
