import { type FileHandle, mkdir, open } from 'node:fs/promises';
import { join } from 'node:path';
import { fileStem } from '../../engine/formats/file-name.ts';
import { checkDiskRoom } from '../../engine/storage/disk-room.ts';

/** Writes a new file, named after the output and the time. It is made only once there is something to put in it. */
export async function record(
  chunks: AsyncIterable<Buffer>,
  folder: string,
  name: string,
  onFile: (path: string) => void,
): Promise<void> {
  await mkdir(folder, { recursive: true });
  let file: FileHandle | undefined;
  try {
    for await (const chunk of chunks) {
      checkDiskRoom(folder);
      file ??= await createFile(join(folder, `${localTime()}_${fileStem(name)}`), onFile);
      await file.writeFile(chunk);
    }
  } finally {
    await file?.close();
  }
}

/** As in 2027-03-06_22-14-09. */
function localTime(): string {
  const date = new Date();
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace('T', '_').replaceAll(':', '-');
}

async function createFile(stem: string, onFile: (path: string) => void): Promise<FileHandle> {
  for (let copy = 1; ; copy++) {
    const path = `${stem}${copy > 1 ? `_${copy}` : ''}.mp4`;
    try {
      const file = await open(path, 'wx');
      onFile(path);
      return file;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}
