import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { ShaderFile } from '../engine/content/library.ts';
import type { Size } from '../engine/plan/plan.ts';
import { messageOf } from '../engine/refusal.ts';
import { findShaderFiles, readShader, withImports } from '../engine/storage/shader-files.ts';
import { auditionerOf, Backstage } from '../workers/render/backstage/backstage.ts';
import { ensureShaderCache } from '../workers/render/shader-cache.ts';
import { print, printable } from './print.ts';

export interface CheckFlags {
  json?: boolean;
  software?: boolean;
  canvas: Size;
  leds?: number;
}

interface Verdict {
  file: string;
  ok: boolean;
  error?: string;
  warnings?: string[];
}

/** `root` stands for the library folder: no picture is read from outside it. */
type Candidate = (ShaderFile & { root: string }) | { root: string; file: ''; fault: string };

/** Auditions shader files as an engine would. Gives the exit code. */
export async function checkPaths(paths: string[], { json, software = false, canvas, leds }: CheckFlags) {
  ensureShaderCache();
  const backstage = new Backstage({ software });
  const { audition, decodePicture } = auditionerOf(backstage);
  // The child ignores Ctrl-C, and would not notice the end of this process while a shader hangs.
  process.on('exit', () => backstage.close());
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

  const judge = async (candidate: Candidate): Promise<Verdict> => {
    const { root } = candidate;
    const file = join(root, candidate.file);
    if ('fault' in candidate) return { file, ok: false, error: candidate.fault };
    try {
      const parsed = await readShader(root, candidate);
      const { shader, warnings } = await withImports(root, candidate.file, parsed, decodePicture);
      await audition(shader, { ...canvas, ledCount: leds });
      return { file, ok: true, warnings: warnings.length > 0 ? warnings : undefined };
    } catch (error) {
      return { file, ok: false, error: messageOf(error) };
    }
  };

  const candidates = paths.flatMap(candidatesAt);
  const verdicts: Verdict[] = [];
  for (const candidate of candidates) {
    const verdict = await judge(candidate);
    const { file, ok, error, warnings = [] } = verdict;
    console.error(
      printable(`[${verdicts.push(verdict)}/${candidates.length}] ${ok ? 'ok' : 'FAILED'} ${file}`),
    );
    for (const line of json ? [] : (error?.split('\n') ?? warnings))
      console.log(printable(`${file}: ${line}`));
  }
  backstage.close();
  const failed = verdicts.filter(({ ok }) => !ok).length;
  print(
    json
      ? `${JSON.stringify(verdicts, null, 2)}\n`
      : `${verdicts.length - failed} passed, ${failed} failed.\n`,
  );
  return failed > 0 ? 1 : 0;
}

function candidatesAt(path: string): Candidate[] {
  try {
    if (statSync(path).isDirectory()) {
      const { shaders } = findShaderFiles(path);
      if (shaders.length === 0) throw new Error('The folder holds no .fs, .frag or .glsl file.');
      return shaders.map((found) => ({ root: path, ...found }));
    }
    const [root, file] = [dirname(path), basename(path)];
    return [{ root, file, ...findShaderFiles(root, false).shaders.find((found) => found.file === file) }];
  } catch (error) {
    return [{ root: path, file: '', fault: messageOf(error) }];
  }
}
