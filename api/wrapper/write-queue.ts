import { Refusal } from '../../engine/refusal.ts';

/** Runs tasks one at a time, in order. */
export class WriteQueue {
  private last: Promise<unknown> = Promise.resolve();

  /** A task that has not had its turn within `patienceSeconds` is refused, and never runs. */
  run<Result>(task: () => Promise<Result>, patienceSeconds?: number): Promise<Result> {
    return new Promise((resolve, reject) => {
      let expired = false;
      const expire = () => {
        expired = true;
        const detail = `The write waited ${patienceSeconds} s behind other writes, and was not applied.`;
        reject(new Refusal('MAIN_THREAD_TIMEOUT', detail, 'Send it again, or put many writes in one batch.'));
      };
      const timer = patienceSeconds === undefined ? undefined : setTimeout(expire, patienceSeconds * 1000);
      this.last = this.last.then(() => {
        clearTimeout(timer);
        return expired ? undefined : task().then(resolve, reject);
      });
    });
  }
}
