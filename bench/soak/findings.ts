export interface Check {
  claim: string;
  held: boolean;
  /** It can fail on a busy machine, so the tests pass it over. */
  timing: boolean;
}

/** What a row finds out. It holds if all its checks do. */
export class Findings {
  longestGapMs: number | undefined;
  /** Counts, by what was lost. */
  readonly lost: Record<string, number> = {};
  readonly figures: { name: string; value: number; unit: string }[] = [];
  /** Samples over time, for the JSON file. */
  readonly series: Record<string, number[]> = {};
  readonly checks: Check[] = [];

  /** Takes in a stretch of watching the wire. */
  saw({ longestGapMs, lost }: { longestGapMs: number; lost: number }): void {
    this.longestGapMs = Math.max(this.longestGapMs ?? 0, longestGapMs);
    this.lose('packets', lost);
  }

  lose(what: string, count: number): void {
    this.lost[what] = (this.lost[what] ?? 0) + count;
  }

  figure(name: string, value: number, unit = ''): void {
    this.figures.push({ name, value, unit });
  }

  /** A claim that is made more than once has to hold each time. */
  check(claim: string, held: boolean, timing = false): void {
    const known = this.checks.find((check) => check.claim === claim);
    if (known) known.held &&= held;
    else this.checks.push({ claim, held, timing });
  }

  checkTiming(claim: string, held: boolean): void {
    this.check(claim, held, true);
  }
}
