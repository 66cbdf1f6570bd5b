/** The same numbers for the same seed. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = seed + 1;
    // Small seeds begin with small numbers.
    this.between(0, 1);
  }

  between(low: number, high: number): number {
    this.#state = (this.#state * 48271) % 2147483647;
    return low + (this.#state / 2147483647) * (high - low);
  }

  /** From 0 to one less than `count`. */
  below(count: number): number {
    return Math.floor(this.between(0, count));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }
}
