import { mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { formatSchema, renderSchema } from '../../engine/jobs/render-schema.ts';
import { scoreOf } from '../../engine/jobs/score.ts';
import type { Size } from '../../engine/plan/plan.ts';
import { parseJson } from '../../engine/storage/document.ts';
import { parseOrRefuse } from '../../engine/validate.ts';
import { renderFile, renderOffline } from '../../workers/offline/handle.ts';
import { Failure } from '../arguments.ts';
import { checkNewFile } from '../new-file.ts';
import { printJson, warn } from '../print.ts';
import { readShaderFile, readState } from './read.ts';

export interface RenderFlags
  extends
    Partial<Record<'cue' | 'seconds' | 'start' | 'hold' | 'fade', number>>,
    Partial<Record<'fps' | 'width' | 'height' | 'bpm', number>> {
  out: string;
  page?: string;
  data?: string;
  show?: string;
  parameters?: string;
  canvas?: Size;
  force?: true;
  software?: true;
}

export async function runRender(shader: string | undefined, flags: RenderFlags): Promise<void> {
  const { out, data, show, canvas, force, software = false, start, hold, fade, parameters, ...same } = flags;
  const format = formatSchema.safeParse(extname(out).slice(1).toLowerCase()).data;
  if (!format) throw new Failure('--out must end in .png, .gif, .mp4 or .fseq.');
  if ([shader, flags.cue, flags.page].filter((given) => given !== undefined).length !== 1)
    throw new Failure('Give one of a shader file, --cue or --page.');
  checkNewFile(out, force);
  const render = parseOrRefuse(
    renderSchema,
    {
      ...same,
      format,
      startSeconds: start,
      holdSeconds: hold,
      fadeSeconds: fade,
      parameters: parameters && parseJson(Buffer.from(parameters), '--parameters'),
    },
    '`ledloom help render` lists the flags.',
  );
  const needsShow = shader === undefined || format === 'fseq' || data !== undefined || show !== undefined;
  const state = await readState(needsShow ? { data, show } : undefined, canvas);
  const score = scoreOf(state, render, shader === undefined ? undefined : await readShaderFile(shader));

  const abort = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => abort.abort(new Failure('Cancelled.', 1)));
  // Beside the file, so that it appears whole or not at all.
  const folder = mkdtempSync(join(dirname(resolve(out)), '.ledloom-render-'));
  const progress = (text: string) => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);
  try {
    const onProgress = (share: number) =>
      progress(`Rendering ${score.frames} frames: ${Math.floor(share * 100)}%`);
    const options = { folder, software, mostBytes: Infinity, signal: abort.signal, onProgress };
    const result = await renderOffline(score, options).finally(() => progress(''));
    checkNewFile(out, force);
    renameSync(join(folder, renderFile(score)), out);
    result.warnings.forEach(warn);
    printJson({ file: out, ...result });
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
