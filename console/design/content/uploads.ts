import { create } from 'zustand';
import { ApiError } from '../../../api/client/client.ts';
import { MAX_PAGE_ITEMS } from '../../../api/contract/list.ts';
import { MAX_SOURCE_LENGTH, SHADER_ENDING, VERTEX_ENDING } from '../../../engine/content/schema.ts';
import { isMediaFile } from '../../../engine/media/schema.ts';
import { client } from '../../link/connection.ts';
import { write } from '../../link/writes.ts';
import { explain } from '../../ui/notices.ts';
import type { Item } from './items.ts';
import { sendMedia } from './send-media.ts';

/** An audition may wait its turn behind others. */
const AUDITION = { timeoutMs: 120_000 };
const MOST_BYTES_A_CHARACTER = 3;

interface Job {
  id: number;
  file: File;
  vertex?: File;
  cancel: AbortController;
  onAdded: (item: Item) => void;
}

export interface Upload extends Job {
  /** `taken`: the library has one of that name. */
  state: 'waiting' | 'sending' | 'checking' | 'added' | 'taken' | 'refused';
  share?: number;
  note?: string;
}

/** Kept outside the view, so that uploads go on while another is looked at. */
export const useUploads = create<readonly Upload[]>(() => []);

export const isUnderWay = ({ state }: Upload) => ['waiting', 'sending', 'checking'].includes(state);

addEventListener('beforeunload', (event) => {
  if (useUploads.getState().some(isUnderWay)) event.preventDefault();
});

const stemOf = ({ name }: File) => name.replace(/\.\w+$/, '');
const folded = (name: string) => name.normalize().toLowerCase();

let lastId = 0;
let line = Promise.resolve();

function report({ id }: Job, news: Pick<Upload, 'state' | 'share' | 'note'>): void {
  useUploads.setState((all) => all.map((each) => (each.id === id ? { ...each, ...news } : each)), true);
}

async function readCode(file: File): Promise<string> {
  if (file.size === 0) throw new Error('The file is empty.');
  if (file.size > MAX_SOURCE_LENGTH * MOST_BYTES_A_CHARACTER)
    throw new Error('It is too large for a shader.');
  return file.text();
}

async function sendShader({ file, vertex }: Job, overwrite: boolean) {
  const name = stemOf(file);
  const code = { source: await readCode(file), vertex: vertex && (await readCode(vertex)) };
  if (!overwrite) return write('create_shader', { name, ...code }, AUDITION);
  const { items } = (await client.call('browse_content', { search: name, limit: MAX_PAGE_ITEMS })).data;
  // Beside a built-in one of its name, the path keeps the file's ending.
  const own = items.find(
    ({ path, kind, builtIn }) =>
      !builtIn && folded(path.replace(SHADER_ENDING, '')) === folded(`/${kind}s/${name}`),
  );
  return own
    ? write('update_shader', { path: own.path, ...code }, AUDITION)
    : write('create_shader', { name, ...code }, AUDITION);
}

async function send(job: Job, overwrite: boolean): Promise<Item & { warnings?: string[] }> {
  const { file, cancel } = job;
  if (isMediaFile(file.name)) {
    const onProgress = (share: number) => report(job, { state: share < 1 ? 'sending' : 'checking', share });
    onProgress(0);
    const { path } = await sendMedia(file, { overwrite, signal: cancel.signal, onProgress });
    return { path, kind: 'media' };
  }
  if (VERTEX_ENDING.test(file.name)) throw new Error(`Upload it together with ${stemOf(file)}.fs.`);
  if (!SHADER_ENDING.test(file.name))
    throw new Error('It is not a shader (.fs, .frag, .glsl), clip or image.');
  report(job, { state: 'checking' });
  return sendShader(job, overwrite);
}

/** One at a time, which leaves the browser's other connections to the controls. */
export function lineUp(job: Job, overwrite = false): void {
  report(job, { state: 'waiting', note: undefined });
  line = line.then(async () => {
    if (job.cancel.signal.aborted) return;
    try {
      const { path, kind, warnings = [] } = await send(job, overwrite);
      report(job, { state: 'added', note: [`Added to ${path.split('/')[1]}.`, ...warnings].join(' ') });
      job.onAdded({ path, kind });
    } catch (error) {
      const isTaken = !overwrite && error instanceof ApiError && error.code === 'CONFLICT';
      if (isTaken) report(job, { state: 'taken', note: 'The library has one of this name.' });
      else report(job, { state: 'refused', note: explain(error).text });
    }
  });
}

/** `onAdded` hears of the first file that gets in. */
export function upload(files: File[], onAdded: Job['onAdded']): void {
  const vertexFiles = new Map(
    files.filter(({ name }) => VERTEX_ENDING.test(name)).map((file) => [folded(stemOf(file)), file]),
  );
  const vertexOf = (file: File) =>
    SHADER_ENDING.test(file.name) ? vertexFiles.get(folded(stemOf(file))) : undefined;
  const paired = new Set(files.map(vertexOf));
  let added = 0;
  const jobs = files
    .filter((file) => !paired.has(file))
    // A shader may import a picture that comes with it.
    .sort((a, b) => Number(isMediaFile(b.name)) - Number(isMediaFile(a.name)))
    .map((file): Upload => ({
      id: ++lastId,
      file,
      vertex: vertexOf(file),
      state: 'waiting',
      cancel: new AbortController(),
      onAdded: (item) => added++ === 0 && onAdded(item),
    }));
  useUploads.setState((all) => [...jobs, ...all.filter(({ state }) => state !== 'added')], true);
  for (const job of jobs) lineUp(job);
}

/** Takes them off the list, and stops those that are still on their way. */
export function forget(uploads: readonly Upload[]): void {
  const ids = new Set(uploads.map(({ id }) => id));
  for (const { cancel } of uploads) cancel.abort();
  useUploads.setState((all) => all.filter(({ id }) => !ids.has(id)), true);
}
