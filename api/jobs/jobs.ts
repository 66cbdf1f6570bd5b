import { randomBytes } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Job } from '../../engine/jobs/schema.ts';
import type { Score } from '../../engine/jobs/score.ts';
import { messageOf, notFound, Refusal } from '../../engine/refusal.ts';
import { JobFiles } from '../../engine/storage/job-files.ts';
import { checkSize, renderFile, renderOffline } from '../../workers/offline/handle.ts';

/** `unfinished` and `kept` hold for each kind of job apart, so that macros never push out a render. */
export const JOB_LIMITS = { unfinished: 50, kept: 100, fileBytes: 4e9, allBytes: 10e9 };

export type Work = (signal: AbortSignal, onProgress: (share: number) => void) => Promise<void>;
type Start = Pick<Job, 'name' | 'by'> & { dryRun?: boolean };

interface Options {
  folder: string;
  software: boolean;
  onWarning: (message: string) => void;
  limits?: typeof JOB_LIMITS;
}

/** Renders run one at a time, in order. Macros start at once, since they are played to the clock. */
export class Jobs {
  private readonly jobs = new Map<string, Job>();
  private readonly unfinished = new Map<string, { abort: AbortController; ended: Promise<void> }>();
  private readonly files: JobFiles;
  private readonly limits;
  private renders: Promise<unknown>;

  constructor(private readonly options: Options) {
    this.files = new JobFiles(options.folder);
    this.limits = options.limits ?? JOB_LIMITS;
    const { jobs, unfinished } = this.files.read(options.onWarning);
    for (const job of jobs) this.jobs.set(job.id, job);
    this.renders = Promise.all(unfinished.map((id) => this.files.remove(id).catch(this.warn)));
  }

  /** The newest first. */
  list(): Job[] {
    return [...this.jobs.values()].reverse();
  }

  find(id: string): Job {
    const job = this.jobs.get(id);
    if (job) return job;
    throw notFound(
      'id',
      `There is no job with the id "${id}".`,
      'list_jobs gives the ids of those that are kept.',
    );
  }

  pathOf({ id, format }: Job): string {
    return join(this.files.folderOf(id), renderFile({ format: format! }));
  }

  startRender(score: Score, { dryRun, ...start }: Start): Job {
    const { fileBytes: mostBytes } = this.limits;
    checkSize(score.bytes ?? 0, mostBytes);
    const job: Job = { ...this.newJob('render', start), format: score.format };
    if (dryRun) return job;
    const folder = this.files.folderOf(job.id);
    const ended = this.run(job, this.renders, async (signal, onProgress) => {
      await mkdir(folder, { recursive: true });
      const result = await renderOffline(score, { ...this.options, folder, mostBytes, signal, onProgress });
      signal.throwIfAborted();
      this.update(job.id, { result });
    });
    this.renders = ended;
    return job;
  }

  startMacro(work: Work, { dryRun, ...start }: Start): Job {
    const job = this.newJob('macro', start);
    if (!dryRun) void this.run(job, Promise.resolve(), work);
    return job;
  }

  /** One that has ended stays as it is. */
  cancel(id: string, dryRun = false): Job {
    const job = this.find(id);
    if (job.ended) return job;
    const cancelled: Job = { ...job, state: 'cancelled', ended: new Date().toISOString() };
    if (dryRun) return cancelled;
    this.jobs.set(id, cancelled);
    this.unfinished.get(id)!.abort.abort();
    return cancelled;
  }

  delete(id: string): void {
    this.cancel(id);
    this.jobs.delete(id);
    const ended = this.unfinished.get(id)?.ended ?? Promise.resolve();
    this.renders = Promise.all([this.renders, ended.then(() => this.files.remove(id)).catch(this.warn)]);
  }

  async close(): Promise<void> {
    for (const { id } of this.list()) this.cancel(id);
    await this.renders;
  }

  private newJob(kind: Job['kind'], start: Start): Job {
    if (this.list().filter((job) => job.kind === kind && !job.ended).length >= this.limits.unfinished) {
      const detail = `${this.limits.unfinished} ${kind}s are unfinished already.`;
      throw new Refusal('LIMIT_EXCEEDED', detail, 'Wait for some, or end them with cancel_job.');
    }
    const id = randomBytes(6).toString('hex');
    return { id, kind, ...start, state: 'queued', progress: 0, created: new Date().toISOString() };
  }

  private run(job: Job, turn: Promise<unknown>, work: Work): Promise<void> {
    const { id } = job;
    const abort = new AbortController();
    const ended = turn.then(async () => {
      try {
        abort.signal.throwIfAborted();
        this.update(id, { state: 'running' });
        await work(abort.signal, (share) => this.update(id, { progress: Math.floor(share * 1000) / 1000 }));
        await this.end(id, { state: 'done', progress: 1 });
      } catch (error) {
        await this.end(id, { state: 'failed', error: errorOf(error) });
      }
    });
    this.jobs.set(id, job);
    this.unfinished.set(id, { abort, ended });
    return ended;
  }

  private update(id: string, changes: Partial<Job>): void {
    const job = this.jobs.get(id);
    if (job && !job.ended) this.jobs.set(id, { ...job, ...changes });
  }

  private async end(id: string, changes: Partial<Job>): Promise<void> {
    this.update(id, { ...changes, ended: new Date().toISOString() });
    const job = this.jobs.get(id);
    if (job?.kind === 'render') {
      if (job.state !== 'done') await this.files.remove(id).catch(this.warn);
      await this.files.write(job).catch(this.warn);
    }
    this.unfinished.delete(id);
    this.dropOldest();
  }

  /** Failures are counted apart too: a run of them must not cost finished files. */
  private dropOldest(): void {
    const counts = new Map<string, number>();
    let bytes = 0;
    for (const { id, kind, result } of this.list().filter(({ ended }) => ended)) {
      const group = result ? 'file' : kind;
      counts.set(group, (counts.get(group) ?? 0) + 1);
      bytes += result?.bytes ?? 0;
      if (counts.get(group)! > this.limits.kept || (result && bytes > this.limits.allBytes)) this.delete(id);
    }
  }

  private readonly warn = (error: unknown) =>
    this.options.onWarning(`The folder of renders could not be written: ${messageOf(error)}`);
}

function errorOf(error: unknown): Job['error'] {
  if (error instanceof Refusal) return { code: error.code, detail: error.message, hint: error.hint };
  return {
    code: 'INTERNAL_ERROR',
    detail: messageOf(error),
    hint: 'Check that the data folder is writable.',
  };
}
