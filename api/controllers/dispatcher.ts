import type { Step } from '../../engine/controllers/actions.ts';
import { messageOf } from '../../engine/refusal.ts';
import type { State } from '../../engine/state.ts';
import type { Call } from '../wrapper/call.ts';
import type { Caller } from '../wrapper/caller.ts';
import { pacer } from '../../engine/pacer.ts';

/** The least rest between rounds. A desk's packets come further apart, and so never wait. */
const REST_MS = 5;
/** A long round is followed by a longer rest, up to about a frame, in which more positions are replaced. */
const REST_PER_BUSY = 12;
const LONGEST_REST_MS = 20;
/** Far more than hands can press between two rounds. */
const MOST_WAITING = 2000;

interface Waiting {
  step: Step;
  caller: Caller;
  onFailure: (message: string) => void;
}

/**
 * Runs steps in the order of their arrival: at once after a quiet spell, and in rounds under a flood. Of a fader's
 * positions only the newest runs, but never past a press, which may change what the fader means.
 */
export class Dispatcher {
  private queue: Waiting[] = [];
  /** The waiting steps since the last press. */
  private readonly faders = new Map<string, Waiting>();
  private busy = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly call: Call,
    private readonly state: () => State,
  ) {}

  add(waiting: Waiting): void {
    const { fader } = waiting.step;
    const key = fader === undefined ? undefined : `${waiting.caller.surface} ${fader}`;
    const earlier = key === undefined ? undefined : this.faders.get(key);
    // The newest goes last, in case another control moves the same parameter.
    if (earlier) this.queue.splice(this.queue.lastIndexOf(earlier), 1);
    else if (this.queue.length >= MOST_WAITING) return waiting.onFailure('Messages arrive too fast.');
    this.queue.push(waiting);
    if (key === undefined) this.faders.clear();
    else this.faders.set(key, waiting);
    if (this.busy) return;
    this.busy = true;
    // The other messages of the same packet join this round.
    queueMicrotask(() => void this.round());
  }

  close(): void {
    clearTimeout(this.timer);
    this.queue = [];
  }

  private async round(): Promise<void> {
    const due = this.queue.splice(0);
    this.faders.clear();
    this.busy = due.length > 0;
    if (!this.busy) return;
    const start = performance.now();
    const pace = pacer();
    for (const { step, caller, onFailure } of due) {
      await pace();
      try {
        for (const { operation, input } of step.commands(this.state()))
          await this.call(operation, input, { caller });
      } catch (error) {
        onFailure(messageOf(error));
      }
    }
    const rest = Math.min(LONGEST_REST_MS, Math.max(REST_MS, REST_PER_BUSY * (performance.now() - start)));
    this.timer = setTimeout(() => void this.round(), rest);
  }
}
