import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { remember } from '../../engine/history/history.ts';
import { whyShowRuns } from '../../engine/live/show-running.ts';
import { planOf } from '../../engine/plan/plan-of.ts';
import { Refusal, messageOf } from '../../engine/refusal.ts';
import type { State } from '../../engine/state.ts';
import type { Runtime } from '../../workers/runtime.ts';
import type { Written } from '../handlers/handler.ts';
import { ENGINE, type Caller } from './caller.ts';
import { WriteQueue } from './write-queue.ts';

/** A write with its input and context bound, so that it gives the same answer to the same state. */
export type Transition<Result> = (state: State) => Written<Result>;

export interface Cause {
  operation: string;
  caller: Caller;
  /** It joins the last undo step. */
  amend?: boolean;
  dryRun?: boolean;
  /** It only takes in what is on the disk already, so it holds even if nothing can be saved. */
  mirrorsDisk?: true;
}

export interface Change extends Cause {
  state: State;
  changed: (keyof State)[];
}

export interface StoreOptions {
  runtime: Pick<Runtime, 'compileRig' | 'setPlan' | 'setRig'>;
  save: (state: State) => Promise<void>;
  onWarning: (message: string) => void;
}

/** Under the MCP server's default timeout, so that its caller learns that the write was not applied. */
export const PATIENCE_SECONDS = 10;
const LIVE_SAVE_GAP_MS = 250;
const RETRY_SAVE_MS = 1000;

/** The one owner of the state. Live controls apply at once; set-up writes queue, and reach the disk first. */
export class Store extends EventEmitter<{ change: [Change] }> {
  private readonly queue = new WriteQueue();
  /** The live controls applied since the running set-up write read the state. */
  private overtaking: Transition<unknown>[] | undefined;
  private saveTimer: NodeJS.Timeout | undefined;
  private saveDue = false;
  private lastSave = -Infinity;
  private closed = false;

  constructor(
    private current: State,
    private readonly options: StoreOptions,
  ) {
    super();
    // Every call that waits for a clip listens.
    this.setMaxListeners(0);
  }

  get state(): State {
    return this.current;
  }

  /** The plan goes first, so that no packet leaves before dimmer and blackout are back. */
  async start(): Promise<void> {
    const { runtime, onWarning } = this.options;
    runtime.setPlan(planOf(this.current));
    const saving = this.saveCurrent();
    try {
      runtime.setRig(await runtime.compileRig(this.current.rig));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      onWarning(`Nothing is sent, as the stored rig does not work: ${error.message} ${error.hint}`);
    }
    await saving;
  }

  control<Result>(cause: Cause, transition: Transition<Result>): Written<Result> {
    this.checkOpen();
    const written = transition(this.current);
    if (changedParts(this.current, written.state).some((part) => part !== 'live')) {
      throw new Error(`${cause.operation} is a live control, but it changed the set-up`);
    }
    if (cause.dryRun) return written;
    this.overtaking?.push(transition);
    this.publish(written.state, cause);
    this.saveSoon();
    return written;
  }

  setUp<Result>(cause: Cause, write: (state: State) => Promise<Written<Result>>): Promise<Written<Result>> {
    return this.queue.run(async () => {
      // A run of queued writes that touch no disk would otherwise keep live controls off the event loop.
      await nextTurn();
      this.checkOpen();
      try {
        for (;;) {
          const written = await this.attempt(cause, write);
          if (written) return written;
        }
      } finally {
        this.overtaking = undefined;
        // After a write that was given up, this also puts the files back.
        this.saveSoon();
      }
    }, PATIENCE_SECONDS);
  }

  /** Lets the running write end, refuses the rest and saves the live state. */
  close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.saveTimer);
    return this.saveCurrent();
  }

  private async attempt<Result>(cause: Cause, write: (state: State) => Promise<Written<Result>>) {
    const { runtime, save } = this.options;
    const before = this.current;
    const overtaking: Transition<unknown>[] = (this.overtaking = []);
    const { state, result } = await write(before);
    // What the engine writes itself, such as the demo show, is not the user's to undo.
    let after = cause.caller === ENGINE ? state : remember(before, state, cause.operation, cause.amend);
    planOf(after);
    const rig = after.rig === before.rig ? undefined : await runtime.compileRig(after.rig);
    // The caller's rights count as they are when the write takes effect, so a show that has begun has it judged again.
    const stillAllowed = () => {
      cause.caller.confirm?.();
      return whyShowRuns(this.current) === whyShowRuns(before);
    };
    if (!stillAllowed()) return undefined;
    if (cause.dryRun) return { state: after, result };
    await save(after).catch((error: unknown) => {
      if (!cause.mirrorsDisk) throw error;
    });
    if (!stillAllowed()) return undefined;

    try {
      for (const transition of overtaking) after = transition(after).state;
    } catch (error) {
      // The control cannot follow the write (it fired a cue that the write deletes, say), so the write follows it.
      if (error instanceof Refusal) return undefined;
      throw error;
    }
    this.overtaking = undefined;
    this.publish(after, cause);
    if (rig) runtime.setRig(rig);
    return { state: after, result };
  }

  private publish(state: State, cause: Cause): void {
    const changed = changedParts(this.current, state);
    if (changed.length === 0) return;
    this.options.runtime.setPlan(planOf(state));
    this.current = state;
    this.emit('change', { ...cause, state, changed });
  }

  /** At once after a quiet spell, so that a blackout is on disk soon; a few times a second under a moving fader. */
  private saveSoon(gapMs = LIVE_SAVE_GAP_MS): void {
    if (this.saveDue || this.closed) return;
    this.saveDue = true;
    const wait = Math.max(0, this.lastSave + gapMs - performance.now());
    this.saveTimer = setTimeout(() => void this.saveCurrent(), wait);
  }

  private saveCurrent(): Promise<void> {
    return this.queue.run(async () => {
      this.saveDue = false;
      this.lastSave = performance.now();
      await this.options.save(this.current).catch((error: unknown) => {
        this.options.onWarning(messageOf(error));
        this.saveSoon(RETRY_SAVE_MS);
      });
    });
  }

  private checkOpen(): void {
    if (this.closed)
      throw new Refusal('NO_SHOW_OPEN', 'The engine is stopping.', 'Start it again, and repeat the call.');
  }
}

function changedParts(before: State, after: State): (keyof State)[] {
  return (Object.keys(after) as (keyof State)[]).filter((part) => before[part] !== after[part]);
}
