import { runInNewContext } from 'node:vm';
import { Random } from '../../bench/soak/random.ts';
import { Refusal } from '../../engine/refusal.ts';

const SEED = Number(process.env.LEDLOOM_FUZZ_SEED ?? 1);
/** How many times the usual number of cases to run. */
export const SCALE = Number(process.env.LEDLOOM_FUZZ_SCALE ?? 1);
export const TIMEOUT = { timeout: 120_000 * SCALE };
const HUNG_MS = 20_000;

/** Seeded choices. Unlike an arbitrary, they can depend on what the engine has answered so far. */
export class Dice {
  private readonly random;

  constructor(name: string) {
    this.random = new Random(
      [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 2 ** 30, SEED),
    );
  }

  below = (count: number): number => this.random.below(count);
  oneIn = (count: number) => this.below(count) === 0;
  pick = <Item>(items: readonly Item[]): Item => this.random.pick(items);
}

/** What JavaScript says of a fault in the code, which tells a user nothing. */
const NO_CAUSE =
  /Cannot (read|set|convert|destructure|use 'in')|is not (a function|iterable|defined)|call stack|Invalid (array|typed array|string|time|count) |out of range\. It must|outside (of )?(the |buffer )bounds|\[object Object\]/;

/** One example of each kind of fault, so that a long run tells them all. */
export class Findings {
  private readonly byKind = new Map<string, string>();

  add(fault: string, input: unknown) {
    const kind = fault.replace(/"[^"]*"|[\d.]+/g, '').slice(0, 90);
    const example = `${fault.slice(0, 600)}\nSeed ${SEED}: ${JSON.stringify(input)?.slice(0, 1500)}`;
    if (!this.byKind.has(kind)) this.byKind.set(kind, example);
  }

  checkMessage(message: string, input: unknown) {
    if (!message || NO_CAUSE.test(message)) this.add(`No cause is named: ${message}`, input);
  }

  checkError(error, input: unknown) {
    if (error instanceof Refusal) this.checkMessage(error.message, input);
    else this.add(String(error.stack), input);
  }

  /** Whether `read` gave a result. Anything but that or a clear refusal is a finding, and so is a hang. */
  attempt(input: unknown, read: () => void): boolean {
    try {
      runInNewContext('read()', sandbox(read), { timeout: HUNG_MS, displayErrors: false });
      return true;
    } catch (error) {
      this.checkError(error, input);
      return false;
    }
  }

  get all() {
    return [...this.byKind.values()];
  }
}

/** Making a context takes a millisecond, so there is one. */
const shared = {};
const sandbox = (read) => Object.assign(shared, { read });
