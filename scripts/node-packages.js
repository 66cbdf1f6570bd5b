import { existsSync, lstatSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { runOrFail } from './commands.js';

/** @typedef {{ version: string, optional?: boolean, hasInstallScript?: boolean }} Locked */

const UNFINISHED = 'node_modules/.unfinished';
const GL_ADDON = 'node_modules/gl/build/Release/webgl.node';

/**
 * Brings node_modules in line with the lock file. `gl` may need a C++ compiler, so it is built only
 * when asked for.
 * @param {{ withGl: boolean }} options
 */
export function installNodePackages({ withGl }) {
  // A linked node_modules belongs to another checkout, which may be using it.
  if (lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()) return;
  const wanted = readLock('package-lock.json');
  const stale = existsSync(UNFINISHED) || !isInstalled(wanted) || (withGl && !existsSync('node_modules/gl'));
  if (stale) install(wanted);
  if (withGl && !existsSync(GL_ADDON)) {
    console.error('Building gl…');
    runOrFail('npm rebuild gl');
  }
}

/** @param {Map<string, Locked>} wanted */
function isInstalled(wanted) {
  // npm writes this record last, so an interrupted install has none.
  const record = 'node_modules/.package-lock.json';
  if (!existsSync(record)) return false;
  const installed = readLock(record);
  return [...wanted].every(([folder, { version, optional }]) =>
    existsSync(folder) ? installed.get(folder)?.version === version : optional,
  );
}

/** @param {Map<string, Locked>} wanted */
function install(wanted) {
  console.error('Installing packages…');
  runOrFail('npm ci --include=dev --include=optional --ignore-scripts --no-audit --no-fund --loglevel=error');
  writeFileSync(UNFINISHED, '');
  const scripted = [...wanted]
    .filter(([folder, { hasInstallScript }]) => hasInstallScript && existsSync(folder))
    .map(([folder]) => folder.replace(/.*node_modules\//, ''))
    .filter((name) => name !== 'gl');
  if (scripted.length > 0) runOrFail(`npm rebuild --silent ${scripted.join(' ')}`);
  rmSync(UNFINISHED);
}

/** The packages of a lock file, by folder. @param {string} file */
function readLock(file) {
  /** @type {unknown} */
  const lock = JSON.parse(readFileSync(file, 'utf8'));
  const { packages } = /** @type {{ packages: Record<string, Locked> }} */ (lock);
  return new Map(Object.entries(packages).filter(([folder]) => folder !== ''));
}

/**
 * `npm start` uses `exec`, since a shell left between npm and the engine would swallow SIGTERM. Windows has no
 * such command, so it gets one that just runs its arguments.
 */
export function provideExecOnWindows() {
  if (process.platform === 'win32') writeFileSync('node_modules/.bin/exec.cmd', '@%*\r\n');
}
