import { Piscina } from 'piscina';
import type { PackedReading, Upload } from '../../engine/formats/import/read-import.ts';
import { MAX_IMPORT_SECONDS } from '../../engine/formats/import/schema.ts';
import { packagePath } from '../../engine/package.ts';
import { messageOf, Refusal } from '../../engine/refusal.ts';
import type { Picture } from '../render/contract.ts';
import { THREAD_OPTIONS } from '../shared/launch.ts';
import { countRestart } from '../shared/restarts.ts';
import type { PreviewJob } from './preview.ts';
import type { RigViewJob } from './rig-view/draw-rig.ts';
import type { Outcome, TaskInput, TaskName, TaskResult } from './worker.ts';

/** Work that would hold up the main thread. */
export interface TaskPool {
  /** The PNG of one frame or a sheet of them, small ones enlarged with crisp pixels, and their figures. It uses the frames up. */
  makePreview(job: PreviewJob): Promise<TaskResult<'makePreview'>>;
  drawRig(job: RigViewJob): Promise<TaskResult<'drawRig'>>;
  readImport(upload: Upload): Promise<PackedReading>;
  close(): Promise<void>;
}

export function createTaskPool(onWarning: (message: string) => void): TaskPool {
  const pool = new Piscina({
    ...THREAD_OPTIONS,
    filename: packagePath('dist/workers/tasks/worker.js'),
    // One thread stays warm for previews. A second starts only when tasks overlap, and leaves when idle.
    minThreads: 1,
    maxThreads: 2,
    idleTimeout: 10_000,
    // A thread asleep in Atomics.wait never collects its garbage, which here is whole imports and pictures.
    atomics: 'disabled',
  });
  // The pool replaces its threads itself. One that it ends on purpose still has its id at this point.
  pool.on('workerDestroy', ({ id }: { id: number }) => id < 0 && countRestart('pool'));
  pool.on('error', (error) => onWarning(`A thread of the task pool failed: ${messageOf(error)}`));

  async function run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    options: { signal?: AbortSignal; transferList?: ArrayBuffer[] } = {},
  ): Promise<TaskResult<Name>> {
    // Piscina's types take a transfer list for the options of postMessage.
    const outcome = (await pool.run({ name, input }, options as object).catch((error: unknown) => {
      const detail = `The thread that was working on it stopped (${messageOf(error)}).`;
      throw new Refusal('RENDERER_UNAVAILABLE', detail, 'Try again: another has taken its place.');
    })) as Outcome<TaskResult<Name>>;
    if ('bug' in outcome) throw outcome.bug;
    if ('refusal' in outcome) throw new Refusal(...outcome.refusal);
    return outcome.result;
  }

  return {
    makePreview: (job) =>
      run('makePreview', job, { transferList: job.frames.flatMap(ownMemory) }).then(withBuffer),
    drawRig: (job) => run('drawRig', job).then(withBuffer),
    readImport(upload) {
      // Aborting ends the thread, so no file can keep one of the two for good.
      const deadline = AbortSignal.timeout(MAX_IMPORT_SECONDS * 1000);
      return run('readImport', upload, { signal: deadline }).catch((error: unknown) => {
        if (!deadline.aborted) throw error;
        const detail = `Reading the file took over ${MAX_IMPORT_SECONDS} s.`;
        throw new Refusal('LIMIT_EXCEEDED', detail, 'Import it in smaller parts.');
      });
    },
    close: () => pool.destroy(),
  };
}

/** Nothing for a picture that is a view into memory which it shares with others. */
function ownMemory({ pixels }: Picture): ArrayBuffer[] {
  return pixels.buffer instanceof ArrayBuffer && pixels.buffer.byteLength === pixels.length
    ? [pixels.buffer]
    : [];
}

/** A Buffer arrives from another thread as a plain array of bytes. */
function withBuffer<Result extends { png: Uint8Array }>(result: Result): Result {
  const { png } = result;
  return { ...result, png: Buffer.from(png.buffer, png.byteOffset, png.length) };
}
