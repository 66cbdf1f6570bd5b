import { setTimeout as delay } from 'node:timers/promises';
import { now } from './clock.ts';

/** All in seconds. */
export interface Pauses {
  first: number;
  longest: number;
  /** A run that lasts this long has got over whatever ended the one before. */
  steady?: number;
}

/** For what the lights wait on: at once, and only then with a pause. */
export const URGENT: Pauses = { first: 0, longest: 1, steady: 1 };
const PAUSE_AFTER_NONE = 0.1;

/** The pauses between the runs of something that keeps ending, each twice the last. */
export class Backoff {
  private pause: number;
  private runStarted = now();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly pauses: Pauses) {
    this.pause = pauses.first;
  }

  reset(): void {
    this.pause = this.pauses.first;
  }

  /** Calls `start` after the next pause, which it gives. */
  schedule(start: () => void): number {
    const seconds = this.next();
    this.timer = setTimeout(start, seconds * 1000).unref();
    return seconds;
  }

  cancel(): void {
    clearTimeout(this.timer);
  }

  /** Sits out the next pause. False if `signal` ends it. */
  wait(signal: AbortSignal): Promise<boolean> {
    return delay(this.next() * 1000, true, { signal }).catch(() => false);
  }

  private next(): number {
    const { longest, steady = Infinity } = this.pauses;
    if (now() - this.runStarted >= steady) this.reset();
    const { pause } = this;
    this.pause = Math.min(longest, 2 * pause || PAUSE_AFTER_NONE);
    this.runStarted = now() + pause;
    return pause;
  }
}
