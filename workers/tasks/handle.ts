import { Piscina } from 'piscina';
import type { PackedReading, Upload } from '../../engine/formats/import/read-import.ts';
import { packagePath } from '../../engine/package.ts';
import { Refusal } from '../../engine/refusal.ts';
import type { PreviewJob } from './preview.ts';
import type { Outcome, TaskInput, TaskName, TaskResult } from './worker.ts';

/** Work that would hold up the main thread. */
export interface TaskPool {
  /** The PNG of one frame or a sheet of them, small ones enlarged with crisp pixels, and their figures. */
  makePreview(job: PreviewJob): Promise<TaskResult<'makePreview'>>;
  readImport(upload: Upload): Promise<PackedReading>;
  close(): Promise<void>;
}

export function createTaskPool(): TaskPool {
  const pool = new Piscina({
    filename: packagePath('dist/workers/tasks/worker.js'),
    // One thread stays warm for previews. A second starts only when tasks overlap, and leaves when idle.
    minThreads: 1,
    maxThreads: 2,
    idleTimeout: 10_000,
    // A thread asleep in Atomics.wait never collects its garbage, which here is whole imports and pictures.
    atomics: 'disabled',
  });

  async function run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskResult<Name>> {
    const outcome = (await pool.run({ name, input })) as Outcome<TaskResult<Name>>;
    if ('refusal' in outcome) throw new Refusal(...outcome.refusal);
    return outcome.result;
  }

  return {
    async makePreview(job) {
      const { png, ...figures } = await run('makePreview', job);
      return { png: Buffer.from(png.buffer, png.byteOffset, png.length), ...figures };
    },
    readImport: (upload) => run('readImport', upload),
    close: () => pool.destroy(),
  };
}
