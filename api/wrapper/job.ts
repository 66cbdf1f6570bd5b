import { pacer } from '../../engine/pacer.ts';
import type { State } from '../../engine/state.ts';
import type { WriteContext, Written } from '../handlers/handler.ts';

export interface Step {
  apply(state: State, context: WriteContext, earlierResults: readonly unknown[]): Written<unknown>;
}

/** One write or a batch of them, validated and prepared. */
export interface Job {
  /** It holds only live controls. */
  live: boolean;
  /** Refuses if an ETag is stale. */
  check(state: State): void;
  steps: Step[];
  resultOf(results: unknown[]): unknown;
}

/** Pauses after each step, so that one loop serves both ways of running a job. */
function* stepThrough(job: Job, state: State, context: WriteContext): Generator<void, Written<unknown>> {
  const results: unknown[] = [];
  for (const step of job.steps) {
    const written = step.apply(state, context, results);
    state = written.state;
    results.push(written.result);
    yield;
  }
  return { state, result: job.resultOf(results) };
}

export function runAtOnce(job: Job, state: State, context: WriteContext): Written<unknown> {
  const run = stepThrough(job, state, context);
  for (;;) {
    const { done, value } = run.next();
    if (done) return value;
  }
}

export async function runInSlices(job: Job, state: State, context: WriteContext): Promise<Written<unknown>> {
  const run = stepThrough(job, state, context);
  const pace = pacer();
  for (;;) {
    const { done, value } = run.next();
    if (done) return value;
    await pace();
  }
}
