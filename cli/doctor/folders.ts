import { existsSync, readdirSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { blankState, type State } from '../../engine/state.ts';
import { load } from '../../engine/storage/load.ts';
import { shaderCacheFolder } from '../../workers/render/shader-cache.ts';
import { isLocked } from '../folder-lock.ts';
import { withHint } from '../print.ts';
import { type Finding, findingsOf } from './finding.ts';
import { nearestExisting, whyUnwritable } from './permissions.ts';

const LEAST_FREE_BYTES = 50e6;
const AMPLE_FREE_BYTES = 1e9;

const { ok, warning, failure } = findingsOf('data folder');

/** Also gives what the data folder holds, and whether an engine runs on it. It writes nothing. */
export async function checkFolders(folder: string) {
  const findings = [...checkShaderCache()];
  let state: State = blankState();
  let inUse = false;
  try {
    if (existsSync(folder)) inUse = isLocked(folder);
    findings.push(checkWritable(folder, inUse));
    const restore = 'Restore the file from a backup of yours, or carry on with what an engine makes of it.';
    const onWarning = (message: string) => findings.push(warning(message, restore));
    if (existsSync(folder)) ({ state } = await load(folder, 0, onWarning, {}));
  } catch (error) {
    const hint = "Run this as the engine's user, with the same --data and version. The rig was not checked.";
    findings.push(failure(`${folder} cannot be read: ${withHint(error)}`, hint));
  }
  return { state, inUse, findings: [...findings, checkRoom(folder)] };
}

function checkWritable(folder: string, inUse: boolean): Finding {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : undefined;
  // A command that was run with sudo leaves folders that the engine's user cannot write to.
  const inner = (entries ?? []).filter((entry) => entry.isDirectory() && entry.name !== 'lost+found');
  const cause = [folder, ...inner.map(({ name }) => join(folder, name))].map(whyUnwritable).find(Boolean);
  if (cause)
    return failure(
      `Nothing can be saved: ${cause}.`,
      "Run this as the engine's user. Give that user the folder with chown -R, or choose another with --data.",
    );
  if (entries) return ok(`${folder} is writable${inUse ? ', and an engine is running on it' : ''}.`);
  return warning(
    `${folder} does not exist yet, so there is no rig to check.`,
    'The first start makes it. If there has been one, give the same --data as to serve.',
  );
}

function checkRoom(folder: string): Finding {
  const disk = findingsOf('disk');
  const { bavail, bsize } = statfsSync(nearestExisting(folder));
  const free = bavail * bsize;
  const size = free < 1e9 ? `${Math.floor(free / 1e6)} MB` : `${(free / 1e9).toFixed(1)} GB`;
  const message = `${size} are free for the data folder.`;
  if (free >= AMPLE_FREE_BYTES) return disk.ok(message);
  const hint = 'Free some room, or move the folder. Edits, uploads and recordings fail on a full disk.';
  return (free < LEAST_FREE_BYTES ? disk.failure : disk.warning)(message, hint);
}

function checkShaderCache(): Finding[] {
  if (process.platform !== 'linux') return [];
  const cache = findingsOf('shader cache');
  const switchedOff = ['MESA_SHADER_CACHE_DISABLE', 'MESA_GLSL_CACHE_DISABLE'].find((name) =>
    /^(1|true|y|yes)$/i.test(process.env[name] ?? ''),
  );
  if (switchedOff)
    return [cache.warning(`${switchedOff} is set, so each new look will hold up frames.`, 'Unset it.')];
  const folder = shaderCacheFolder();
  const cause = whyUnwritable(folder);
  if (!cause) return [cache.ok(`${folder} is writable.`)];
  const message = `Shaders are compiled afresh after each start: ${cause}.`;
  return [cache.warning(message, "Set XDG_CACHE_HOME to a folder of the engine's user.")];
}
