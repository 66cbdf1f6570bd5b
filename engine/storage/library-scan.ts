import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { ShaderFile } from '../content/library.ts';
import type { Workload } from '../content/workload.ts';
import type { Sighting } from './audition-log.ts';

const STATS_AT_ONCE = 64;

/** Changes whenever one of the files is written, replaced or removed. */
export async function stampOf(root: string, files: (string | undefined)[]): Promise<string> {
  const stamps = files.map(async (file) => {
    const stats = file === undefined ? undefined : await stat(join(root, file)).catch(() => undefined);
    return stats ? `${stats.size}@${stats.ctimeMs};` : ';';
  });
  return (await Promise.all(stamps)).join('');
}

/** The files that are new or have changed, and those that were refused for a heavier rig than this. */
export async function filesToRead(
  root: string,
  files: ShaderFile[],
  sightings: ReadonlyMap<string, Sighting>,
  { width, height, ledCount }: Required<Workload>,
): Promise<ShaderFile[]> {
  const isDue = async ({ file, vertexFile }: ShaderFile) => {
    const sighting = sightings.get(file);
    if (!sighting) return true;
    const then = sighting.refusal?.workload;
    if (then && (ledCount < then.ledCount || width * height < then.width * then.height)) return true;
    return sighting.stamp !== (await stampOf(root, [file, vertexFile, ...sighting.pictureFiles]));
  };
  const due: ShaderFile[] = [];
  for (let start = 0; start < files.length; start += STATS_AT_ONCE) {
    const some = files.slice(start, start + STATS_AT_ONCE);
    const verdicts = await Promise.all(some.map(isDue));
    due.push(...some.filter((_, index) => verdicts[index]));
  }
  return due;
}
