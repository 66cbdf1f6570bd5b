import { compileRig } from '../../engine/rig/compile.ts';
import { Refusal } from '../../engine/refusal.ts';
import { makePreview } from './preview.ts';

const TASKS = { compileRig, makePreview };

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskResult<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>;

/** A thrown error would lose its class and fields on the way between threads. */
export type Outcome<Result> = { result: Result } | { refusal: ConstructorParameters<typeof Refusal> };

export default function runTask({ name, input }: { name: TaskName; input: never }): Outcome<unknown> {
  try {
    return { result: TASKS[name](input) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: [error.code, error.message, error.hint, error.errors] };
    throw error;
  }
}
