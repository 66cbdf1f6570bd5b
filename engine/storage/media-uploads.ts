import { randomUUID } from 'node:crypto';
import { lstat, mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { MAX_MEDIA_BYTES, typeOfFile } from '../media/schema.ts';
import { invalidField, Refusal } from '../refusal.ts';

/** In the library folder, which may be on a disk of its own, and hidden from its scans. */
const UPLOADS = '.uploads';

/** Those that a crash cut short. */
export function dropUnfinishedUploads(folder: string): Promise<void> {
  return rm(join(folder, UPLOADS), { recursive: true, force: true });
}

export function checkUploadSize(bytes: number): void {
  if (bytes <= MAX_MEDIA_BYTES) return;
  const detail = `An upload holds at most ${MAX_MEDIA_BYTES / 2 ** 30} GB.`;
  throw new Refusal('LIMIT_EXCEEDED', detail, 'Copy a larger file into the library folder.');
}

/** Streams an upload to a hidden file, which `use` may move. It is removed afterwards. */
export async function withUpload<Result>(
  folder: string,
  name: string,
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  use: (staged: string) => Promise<Result>,
): Promise<Result> {
  const staged = join(UPLOADS, `${randomUUID()}.${typeOfFile(name)}`);
  async function* counted() {
    let bytes = 0;
    for await (const chunk of chunks) {
      checkUploadSize((bytes += chunk.length));
      yield chunk;
    }
    if (bytes === 0)
      throw invalidField('base64', 'The file is missing or empty', "Send the file's bytes as the body.");
  }
  try {
    await mkdir(join(folder, UPLOADS), { recursive: true });
    const file = await open(join(folder, staged), 'wx');
    await writeFile(file, counted())
      .then(() => file.sync())
      .finally(() => file.close());
    return await use(staged);
  } finally {
    await rm(join(folder, staged), { force: true });
  }
}

/** Refuses a name that is taken, or that leads through a link or a file. */
export async function checkPlace(folder: string, name: string, overwrite: boolean): Promise<void> {
  const parts = name.split('/');
  for (let depth = 1; depth <= parts.length; depth++) {
    const path = parts.slice(0, depth).join('/');
    const found = await lstat(join(folder, path)).catch(() => undefined);
    if (!found) return;
    if (depth < parts.length && !found.isDirectory()) {
      throw invalidField('name', `${path} is a file or a link, and no folder`, 'Choose another folder.');
    }
    if (depth === parts.length && (!overwrite || found.isDirectory())) {
      throw new Refusal('CONFLICT', `${name} already exists.`, 'Choose another name, or set overwrite.');
    }
  }
}

export async function placeUpload(folder: string, staged: string, name: string): Promise<void> {
  await mkdir(join(folder, name, '..'), { recursive: true });
  await rename(join(folder, staged), join(folder, name));
}
