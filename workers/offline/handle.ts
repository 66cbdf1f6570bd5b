import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Rendered } from '../../engine/jobs/render-schema.ts';
import type { Score } from '../../engine/jobs/score.ts';
import { Refusal } from '../../engine/refusal.ts';
import { checkDiskRoom } from '../../engine/storage/disk-room.ts';
import { startChild } from '../shared/launch.ts';
import { endingWithEngine } from '../shared/reaper.ts';
import type { Report, Request } from './messages.ts';

/** Generous, as the process gets only the time that everything else leaves. */
const SILENCE_SECONDS = 120;
const HINT = 'Render it again once that is put right.';

export interface OfflineOptions {
  /** Empty, and the caller's to remove if the render fails. */
  folder: string;
  software: boolean;
  mostBytes: number;
  signal: AbortSignal;
  onProgress: (share: number) => void;
}

/** What a render is called in its folder. */
export const renderFile = ({ format }: Pick<Score, 'format'>) => `render.${format}`;

export function checkSize(bytes: number, mostBytes: number): void {
  if (bytes <= mostBytes) return;
  const hint = 'Make it shorter or smaller, or use `ledloom render`, which has no such limit.';
  throw new Refusal('LIMIT_EXCEEDED', `The file would be larger than ${mostBytes / 1e9} GB.`, hint);
}

/** Renders in a process of its own, at the lowest priority. It has ended by the time that this settles. */
export async function renderOffline(score: Score, options: OfflineOptions): Promise<Rendered> {
  const { folder, software, signal } = options;
  const file = renderFile(score);
  const bytes = () => statSync(join(folder, file), { throwIfNoEntry: false })?.size ?? 0;
  signal.throwIfAborted();
  checkDiskRoom(folder, score.bytes);

  const child = endingWithEngine(() =>
    startChild('dist/workers/offline/child.js', [], {
      cwd: folder,
      env: { ...process.env, TZ: 'UTC' },
      serialization: 'advanced',
    }),
  );
  const closed = new Promise((resolve) => child.on('close', resolve));
  const cancelled = new AbortController();
  let watchdog: NodeJS.Timeout | undefined;
  try {
    return await new Promise<Rendered>((resolve, reject: (error: unknown) => void) => {
      const fail = (detail: string) => reject(new Refusal('RENDERER_UNAVAILABLE', detail, HINT));
      const receive = (report: Report) => {
        watchdog!.refresh();
        if (report.type === 'failed')
          throw new Refusal(report.code ?? 'RENDERER_UNAVAILABLE', report.detail, report.hint ?? HINT);
        checkSize(bytes(), options.mostBytes);
        if (report.type === 'done')
          return resolve({ bytes: bytes(), frames: score.frames, fps: score.fps, ...report.outcome });
        checkDiskRoom(folder);
        options.onProgress(report.share);
      };
      watchdog = setTimeout(
        () => fail(`No frame was drawn for ${SILENCE_SECONDS} s.`),
        SILENCE_SECONDS * 1000,
      );
      signal.addEventListener('abort', () => reject(signal.reason as Error), { signal: cancelled.signal });
      child.on('message', (report: Report) => void Promise.resolve(report).then(receive).catch(reject));
      child.on('error', reject).send({ score, file, software } satisfies Request);
      void closed.then(() => fail('The process that was rendering crashed.'));
    });
  } finally {
    clearTimeout(watchdog);
    cancelled.abort();
    child.kill('SIGKILL');
    await closed;
  }
}
