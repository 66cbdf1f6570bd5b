import { EventEmitter, once } from 'node:events';
import type { Trigger } from '../../engine/controllers/schema.ts';
import { Refusal } from '../../engine/refusal.ts';

export type Learnable = 'osc' | 'midi';

/** Only listens in: the message that is learned still does whatever it did. */
export class Learning {
  private readonly heard = new EventEmitter().setMaxListeners(0);

  offer(trigger: Trigger): void {
    this.heard.emit(trigger.kind === 'osc' ? 'osc' : 'midi', trigger);
    this.heard.emit('any', trigger);
  }

  /** The next control that is pressed or moved. */
  async next(from: Learnable | undefined, seconds: number, cancel?: AbortSignal): Promise<Trigger> {
    const deadline = AbortSignal.timeout(Math.round(seconds * 1000));
    try {
      const signal = cancel ? AbortSignal.any([deadline, cancel]) : deadline;
      return ((await once(this.heard, from ?? 'any', { signal })) as [Trigger])[0];
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (!deadline.aborted) throw new Refusal('CONFLICT', 'It was cancelled.', 'Nothing was mapped.');
      const hint = 'Try again, and move the control. get_controller_status tells what arrives.';
      throw new Refusal('NOT_FOUND', `No control was moved in ${seconds} s.`, hint);
    }
  }

  /** So that no request holds up the engine's exit. */
  close(): void {
    const stopping = new Refusal(
      'NO_SHOW_OPEN',
      'The engine is stopping.',
      'Start it again, and repeat the call.',
    );
    if (this.heard.listenerCount('error') > 0) this.heard.emit('error', stopping);
  }
}
