import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { startChild } from '../../workers/shared/launch.ts';
import type { Drawn } from './draw-child.ts';
import { type Finding, findingsOf } from './finding.ts';
import { accessError } from './permissions.ts';

const PATIENCE_SECONDS = 60;
const RED_THEN_BLUE = [255, 0, 0, 255, 0, 0, 255, 255];
const GPU_FOLDER = '/dev/dri';

const { ok, warning, failure } = findingsOf('renderer');

export async function checkRenderer(software: boolean): Promise<Finding> {
  const child = startChild('dist/cli/doctor/draw-child.js', software ? ['--software'] : [], {
    // It really compiles, and leaves no cache in a home that may be the data folder.
    env: { ...process.env, MESA_SHADER_CACHE_DISABLE: 'true', __GL_SHADER_DISK_CACHE: '0' },
    timeout: PATIENCE_SECONDS * 1000,
    killSignal: 'SIGKILL',
  });
  let drawn: Drawn | undefined;
  child.on('message', (message: Drawn) => (drawn = message));
  await once(child, 'close');

  const mend = software ? 'Update Mesa.' : 'Update the graphics driver, or start with --software.';
  if (!drawn) {
    const what = child.killed ? `did not draw in ${PATIENCE_SECONDS} s` : 'crashed';
    return failure(`The graphics driver ${what}.`, mend);
  }
  if ('fault' in drawn) return failure('Nothing can be drawn.', drawn.fault);
  const { renderer, isSoftware, pixels } = drawn;
  if (!isDeepStrictEqual(pixels, RED_THEN_BLUE)) return failure(`${renderer} drew a wrong picture.`, mend);
  const locked = isSoftware && !software && lockedGpu();
  if (!locked) return ok(`${renderer} draws correctly, on the ${isSoftware ? 'CPU' : 'GPU'}.`);
  return warning(
    `${renderer} draws on the CPU, and this user may not open the GPU ${locked}.`,
    'Add the user to the group "render", or "video" where there is none.',
  );
}

function lockedGpu(): string | undefined {
  const names = existsSync(GPU_FOLDER) ? readdirSync(GPU_FOLDER) : [];
  const devices = names.filter((name) => name.startsWith('renderD')).map((name) => `${GPU_FOLDER}/${name}`);
  return devices.find((device) => accessError(device));
}
