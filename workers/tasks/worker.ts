import type { Upload } from '../../engine/formats/import/read-import.ts';
import { Refusal } from '../../engine/refusal.ts';
import { makePreview } from './preview.ts';

/** The readers are loaded on first use, as the first packet waits for this worker to start. */
const readImport = async (upload: Upload) =>
  (await import('../../engine/formats/import/read-import.ts')).readImport(upload);

const TASKS = { makePreview, readImport };

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

/** A thrown error would lose its class and fields on the way between threads. */
export type Outcome<Result> = { result: Result } | { refusal: ConstructorParameters<typeof Refusal> };

export default async function runTask({
  name,
  input,
}: {
  name: TaskName;
  input: never;
}): Promise<Outcome<unknown>> {
  try {
    return { result: await TASKS[name](input) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: [error.code, error.message, error.hint, error.errors] };
    throw error;
  }
}
