import type { Upload } from '../../engine/formats/import/read-import.ts';
import { Refusal } from '../../engine/refusal.ts';
import { lowerThreadPriority, NICENESS } from '../shared/priority.ts';
import { makePreview } from './preview.ts';
import type { RigViewJob } from './rig-view/draw-rig.ts';

/** The readers are loaded on first use, as the first packet waits for this worker to start. */
const readImport = async (upload: Upload) =>
  (await import('../../engine/formats/import/read-import.ts')).readImport(upload);

/** The drawing library is large, and most runs never need it. */
const drawRig = async (job: RigViewJob) => (await import('./rig-view/draw-rig.ts')).drawRig(job);

lowerThreadPriority(NICENESS.tasks);

const TASKS = { makePreview, drawRig, readImport };

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

/** A refusal would lose its class and fields on the way between threads, and any throw would look like a lost thread. */
export type Outcome<Result> =
  { result: Result } | { bug: unknown } | { refusal: ConstructorParameters<typeof Refusal> };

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
    return { bug: error };
  }
}
