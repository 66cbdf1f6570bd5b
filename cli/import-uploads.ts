import { readFileSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import AdmZip from 'adm-zip';
import { MAX_UPLOAD_BYTES } from '../api/contract/limits.ts';
import { extensionOf } from '../engine/formats/import/file.ts';
import { isClutter, TYPE_EXTENSIONS, type Unmapped } from '../engine/formats/import/schema.ts';
import type { ZipEntry } from '../engine/formats/zip.ts';
import { messageOf } from '../engine/refusal.ts';

const BATCH_BYTES = MAX_UPLOAD_BYTES / 2;
const BATCH_FILES = 5000;
const UNCOMPRESSED = 0;

export interface FileUpload {
  name: string;
  bytes: Uint8Array;
}

/** A file as it is. A folder, or a zip too large for one request, as zips of its fixture types. */
export function* uploadsOf(given: string, leftOut: Unmapped[]): Generator<FileUpload, void> {
  const stats = statSync(given);
  const path = resolve(given);
  if (stats.isDirectory()) return yield* inBatches(filesIn(path), leftOut);
  const bytes = readFileSync(path);
  if (stats.size > MAX_UPLOAD_BYTES && extensionOf(path) === 'zip')
    return yield* inBatches(entriesOf(bytes), leftOut);
  // An Open Fixture Library file has its maker in the name of its folder.
  yield { name: `${basename(dirname(path))}/${basename(path)}`, bytes };
}

function filesIn(folder: string, prefix = basename(folder)): ZipEntry[] {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !isClutter(name));
  return entries.flatMap((entry) => {
    const [path, name] = [join(folder, entry.name), `${prefix}/${entry.name}`];
    if (entry.isDirectory()) return filesIn(path, name);
    return {
      name,
      size: statSync(path, { throwIfNoEntry: false })?.size ?? 0,
      read: () => readFileSync(path),
    };
  });
}

function entriesOf(bytes: Buffer): ZipEntry[] {
  const entries = new AdmZip(bytes)
    .getEntries()
    .filter((entry) => !entry.isDirectory && !isClutter(entry.entryName));
  return entries.map((entry) => ({
    name: entry.entryName,
    size: entry.header.size,
    read: () => entry.getData(),
  }));
}

function* inBatches(files: ZipEntry[], leftOut: Unmapped[]): Generator<FileUpload, void> {
  let batch = { zip: new AdmZip(), files: 0, bytes: 0 };
  const upload = () => ({ name: 'fixture-types.zip', bytes: batch.zip.toBuffer() });
  for (const file of files) {
    if (batch.files === BATCH_FILES || (batch.files > 0 && batch.bytes + file.size > BATCH_BYTES)) {
      yield upload();
      batch = { zip: new AdmZip(), files: 0, bytes: 0 };
    }
    try {
      if (!TYPE_EXTENSIONS.includes(extensionOf(file.name))) throw new Error('It is not a fixture type.');
      if (file.size >= MAX_UPLOAD_BYTES) throw new Error('It is too large to send.');
      batch.zip.addFile(file.name, Buffer.from(file.read())).header.method = UNCOMPRESSED;
      batch.files++;
      batch.bytes += file.size;
    } catch (error) {
      leftOut.push({ item: file.name, reason: messageOf(error) });
    }
  }
  if (batch.files > 0) yield upload();
}
