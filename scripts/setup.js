// Readies a checkout, in the current folder, for one purpose: `node scripts/setup.js start`.
// It runs before any package is installed, so these files are plain JavaScript and import only Node's modules.
import { build } from './build.js';
import { SetupError } from './commands.js';
import { installNodePackages, provideExecOnWindows } from './node-packages.js';
import {
  BENCH_NEEDS,
  BROWSER_NEEDS,
  CI_NEEDS,
  ENGINE_NEEDS,
  MANUAL_NEEDS,
  MEDIA_NEEDS,
  SOAK_NEEDS,
} from './system-needs.js';
import { installSystemPackages } from './system-packages.js';

const TEST_NEEDS = [...ENGINE_NEEDS, ...MEDIA_NEEDS, ...BROWSER_NEEDS, ...MANUAL_NEEDS];

/**
 * A build needs no renderer, the engine may find a GPU's own driver, and a fault run leaves out the rows that it
 * cannot run, so those only say what is missing.
 * @type {Map<string, { needs: import('./system-needs.js').Need[], insists: boolean, usesGl?: true }>}
 */
const PURPOSES = new Map([
  ['build', { needs: ENGINE_NEEDS, insists: false }],
  ['start', { needs: ENGINE_NEEDS, insists: false }],
  ['test', { needs: TEST_NEEDS, insists: true }],
  ['bench', { needs: [...TEST_NEEDS, ...BENCH_NEEDS], insists: true, usesGl: true }],
  ['ci', { needs: [...TEST_NEEDS, ...BENCH_NEEDS, ...CI_NEEDS], insists: true, usesGl: true }],
  ['soak', { needs: [...ENGINE_NEEDS, ...MEDIA_NEEDS, ...SOAK_NEEDS], insists: false }],
]);

/** @param {string} name */
function setUp(name) {
  const purpose = PURPOSES.get(name);
  if (!purpose) throw new SetupError(`Usage: node scripts/setup.js ${[...PURPOSES.keys()].join(' | ')}`);
  const isLinux = process.platform === 'linux';
  const advice = isLinux ? installSystemPackages(purpose.needs) : undefined;
  if (advice && purpose.insists) throw new SetupError(advice);
  installNodePackages({ withGl: !isLinux || purpose.usesGl === true });
  provideExecOnWindows();
  build();
  if (advice) console.error(advice);
}

try {
  setUp(process.argv[2] ?? '');
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
