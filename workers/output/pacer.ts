import type { Pacing } from '../../engine/rig/output-schema.ts';
import { now } from '../shared/clock.ts';

/** Lets packets go in bursts with a gap after each. It never waits, so it holds up nothing else. */
export class Pacer {
  private burst = Infinity;
  private gapSeconds = 0;
  private spent = 0;
  private restedAt = 0;

  /** Outputs that share a controller get the shortest of their bursts and the longest of their gaps. */
  follow(pacings: readonly Pacing[]): void {
    this.burst = Math.min(...pacings.map(({ packets }) => packets));
    this.gapSeconds = Math.max(0, ...pacings.map(({ gapSeconds }) => gapSeconds));
  }

  /** How many packets may go now. */
  allowance(): number {
    if (this.burst === Infinity) return Infinity;
    if (now() >= this.restedAt) this.spent = 0;
    return Math.max(0, this.burst - this.spent);
  }

  spend(packets: number): void {
    if (this.burst === Infinity || packets === 0) return;
    this.spent += packets;
    this.restedAt = now() + this.gapSeconds;
  }

  /** When the next burst may start, if this one is used up. */
  get pausedUntil(): number | undefined {
    return this.spent >= this.burst ? this.restedAt : undefined;
  }
}
