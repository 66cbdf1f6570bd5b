import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runOrFail } from './commands.js';

const STAMP = 'dist/.built-from';
const CONSOLE_STAMP = 'dist/.console-built-from';
const COMPILER_MEMORY = 'dist/.build';

/** Builds into dist/ without checking types, and leaves out what has not changed since the last time. */
export function build() {
  buildEngine();
  buildConsole();
}

export function buildEngine() {
  /** @type {unknown} */
  const config = JSON.parse(readFileSync('tsconfig.json', 'utf8'));
  const folders = /** @type {{ include: string[] }} */ (config).include;
  const sources = folders.flatMap(filesIn).filter((file) => /(?<!\.d)\.ts$/.test(file));
  const outputs = new Set(sources.map((file) => join('dist', file.replace(/\.ts$/, '.js'))));
  const stamp = [...sources, 'tsconfig.json', 'package-lock.json'].map(describe).join('\n');
  if (stamp === readStamp(STAMP) && [...outputs].every(existsSync)) return;

  // Workers and commands are loaded by path, so the remains of a renamed one would go on working here alone.
  for (const map of filesIn('dist').filter((file) => file.endsWith('.js.map'))) {
    const output = map.slice(0, -'.map'.length);
    if (!outputs.has(output)) for (const file of [output, map]) rmSync(file, { force: true });
  }
  compile();
  // The compiler does not notice that a file it wrote earlier has been deleted.
  if (![...outputs].every(existsSync)) {
    rmSync(COMPILER_MEMORY);
    compile();
  }
  writeFileSync(STAMP, stamp);
}

function buildConsole() {
  const schemas = filesIn('engine').filter((file) => file.endsWith('schema.ts'));
  const sources = [...['console', 'api/client', 'api/contract'].flatMap(filesIn), ...schemas];
  const stamp = [...sources, 'vite.config.js', 'package-lock.json'].map(describe).join('\n');
  if (stamp === readStamp(CONSOLE_STAMP) && existsSync('dist/console/index.html')) return;
  runOrFail('node node_modules/vite/bin/vite.js build');
  writeFileSync(CONSOLE_STAMP, stamp);
}

/** @param {string} file */
function readStamp(file) {
  return existsSync(file) ? readFileSync(file, 'utf8') : '';
}

function compile() {
  runOrFail('node node_modules/typescript/bin/tsc --noCheck');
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
