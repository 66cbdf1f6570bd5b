import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { runOrFail } from './commands.js';

/** Builds into dist/ without checking types, and leaves out what has not changed since the last time. */
export function build() {
  buildEngine();
  buildConsole();
}

export function buildEngine() {
  /** @type {unknown} */
  const config = JSON.parse(readFileSync('tsconfig.json', 'utf8'));
  const folders = /** @type {{ include: string[] }} */ (config).include;
  const testPrograms = filesIn('test').filter((file) => file.endsWith('.js'));
  const sources = [...folders.flatMap(filesIn), ...testPrograms, 'tsconfig.json', 'rolldown.config.js'];
  const outputs = [...folders, 'test'].map((folder) => join('dist', folder));
  // Its standard output lists hundreds of files, and its errors go elsewhere.
  rebuild('engine', sources, outputs, `node node_modules/rolldown/bin/cli.mjs -c > ${devNull}`);
}

function buildConsole() {
  const schemas = filesIn('engine').filter((file) => file.endsWith('schema.ts'));
  const sources = [...['console', 'api/client', 'api/contract'].flatMap(filesIn), ...schemas];
  const command = 'node node_modules/vite/bin/vite.js build';
  rebuild('console', [...sources, 'vite.config.js'], ['dist/console'], command);
}

/**
 * @param {string} name
 * @param {string[]} sources
 * @param {string[]} outputs Folders that the command fills.
 * @param {string} command
 */
function rebuild(name, sources, outputs, command) {
  const stamp = `dist/.${name}-built-from`;
  const builtFrom = [...sources, 'package-lock.json'].map(describe);
  const state = () => [...builtFrom, ...outputs.flatMap(filesIn)].join('\n');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === state()) return;
  // Programs are loaded by path, so the remains of a renamed one would go on working here alone.
  for (const old of [stamp, ...outputs]) rmSync(old, { recursive: true, force: true });
  runOrFail(command);
  writeFileSync(stamp, state());
}

/** @param {string} folder */
function filesIn(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file));
}

/** @param {string} file */
function describe(file) {
  const { size, ctimeMs } = statSync(file);
  return `${file} ${size} ${ctimeMs}`;
}
