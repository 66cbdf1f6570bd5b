import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { type Job, jobSchema } from '../jobs/schema.ts';
import { decodeDocument, encodeDocument, parseJson } from './document.ts';

const JOB_ID = /^[\da-f]{12}$/;
const RECORD = 'job.json';

/** A folder for each render, which gets its record when the render has ended. */
export class JobFiles {
  private readonly root: string;

  constructor(dataFolder: string) {
    this.root = resolve(dataFolder, 'renders');
  }

  folderOf(id: string): string {
    return join(this.root, id);
  }

  /** The records, oldest first, and the ids of renders that a crash cut short. Other files are left alone. */
  read(onWarning: (message: string) => void): { jobs: Job[]; unfinished: string[] } {
    const ids = existsSync(this.root) ? readdirSync(this.root).filter((name) => JOB_ID.test(name)) : [];
    const unfinished = ids.filter((id) => !existsSync(join(this.folderOf(id), RECORD)));
    const jobs = ids.flatMap((id) => {
      const file = join(this.folderOf(id), RECORD);
      if (unfinished.includes(id)) return [];
      try {
        return { ...decodeDocument(parseJson(readFileSync(file), 'It'), jobSchema, 'It'), id };
      } catch {
        onWarning(`${file} cannot be read, so its render is not listed.`);
        return [];
      }
    });
    return { jobs: jobs.sort((a, b) => a.created.localeCompare(b.created)), unfinished };
  }

  async write(job: Job): Promise<void> {
    const file = join(this.folderOf(job.id), RECORD);
    await mkdir(this.folderOf(job.id), { recursive: true });
    await writeFile(`${file}.new`, encodeDocument(job), { flush: true });
    await rename(`${file}.new`, file);
  }

  remove(id: string): Promise<void> {
    return rm(this.folderOf(id), { recursive: true, force: true, maxRetries: 3 });
  }
}
