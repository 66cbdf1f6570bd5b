import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';

let folder;
beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), 'ledloom-setup-'));
  fs.mkdirSync(join(folder, 'bin'));
  fs.symlinkSync(process.execPath, join(folder, 'bin/node'));
  fs.symlinkSync('/usr/bin/env', join(folder, 'bin/env'));
  return () => fs.rmSync(folder, { recursive: true });
});

function write(path, text) {
  fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
  fs.writeFileSync(join(folder, path), text, { mode: 0o755 });
}

const exists = (path) => fs.existsSync(join(folder, path));
const fake = (program, then = '') =>
  write(`bin/${program}`, `#!/bin/sh\necho ${program} "$@" >> calls\n${then}`);
const calls = () =>
  exists('calls') ? fs.readFileSync(join(folder, 'calls'), 'utf8').trim().split('\n') : [];

/** Runs code against one of the scripts in the temporary folder, where only fake programs are on the path. */
function runWith(script, code) {
  const program = `import * as script from '${resolve('scripts', script)}'; ${code}`;
  const options = { cwd: folder, env: { PATH: join(folder, 'bin') }, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--input-type=module', '-e', program],
    options,
  );
  expect(status, stderr).toBe(0);
  return stdout;
}

describe('system packages', () => {
  const install = (uid) =>
    runWith(
      'system-packages.js',
      `import { existsSync } from 'node:fs';
      process.getuid = () => ${uid};
      const packages = { 'apt-get': 'libone libtwo', pacman: 'one' };
      const needs = [
        { name: 'One', present: () => existsSync('installed'), packages },
        { name: 'Other', present: () => true, packages: { 'apt-get': 'other', pacman: 'other' } },
      ];
      process.stdout.write(script.installSystemPackages(needs) ?? '');`,
    );
  const APT_INSTALL = 'apt-get install -y --no-install-recommends libone libtwo';

  test('root installs only what is missing, and only once', () => {
    fake('apt-get', ': > installed');
    expect(install(0) + install(0)).toBe('');
    expect(calls()).toEqual(['apt-get update', APT_INSTALL]);
  });

  test('a user installs through a sudo that needs no password', () => {
    fake('pacman', ': > installed');
    fake('sudo', 'shift; [ "$1" = true ] || "$@"');
    expect(install(1000)).toBe('');
    expect(calls().at(-1)).toBe('pacman -S --needed --noconfirm one');
  });

  test('a user whose sudo wants a password is given the command', () => {
    fake('apt-get');
    fake('sudo', 'exit 1');
    expect(install(1000)).toContain(`sudo apt-get update && sudo ${APT_INSTALL}\n`);
    expect(calls()).toEqual(['sudo -n true']);
  });

  test('a failed install gives the command too', () => {
    fake('apt-get', 'exit 100');
    expect(install(0)).toContain(`  apt-get update && ${APT_INSTALL}\n`);
  });

  test('OLA is kept from starting before it is installed, and left out where it has no package', () => {
    const ola = `import { CI_NEEDS } from '${resolve('scripts/system-needs.js')}';
      process.getuid = () => 1000;
      process.stdout.write(script.installSystemPackages(CI_NEEDS.filter(({ name }) => name === 'OLA')) ?? '');`;
    fake('pacman');
    expect(runWith('system-packages.js', ola)).toBe('');
    fake('apt-get');
    expect(runWith('system-packages.js', ola)).toMatch(
      /DAEMON_ARGS= >> \/etc\/default\/ola' && sudo apt-get install .* ola\n/,
    );
  });

  test('an unknown system is told what is missing', () => {
    expect(install(0)).toContain('lacks One.');
  });
});

describe('node packages', () => {
  const lock = (version) =>
    JSON.stringify({
      packages: {
        'node_modules/native': { version, hasInstallScript: true },
        'node_modules/gl': { version: '9.0.0', optional: true, hasInstallScript: true },
        'node_modules/for-another-system': { version: '1.0.0', optional: true },
      },
    });
  const install = (withGl = false) => {
    runWith('node-packages.js', `script.installNodePackages({ withGl: ${withGl} });`);
    return calls().map((call) => call.replace(/ --\S+/g, ''));
  };
  beforeEach(() => {
    fake('npm');
    write('package-lock.json', lock('1.0.0'));
    write('node_modules/.package-lock.json', lock('1.0.0'));
    write('node_modules/native/index.js', '');
    write('node_modules/gl/index.js', '');
  });

  test('are left alone when they match the lock file', () => {
    expect(install()).toEqual([]);
  });

  test('are installed when stale, without building gl', () => {
    write('package-lock.json', lock('1.1.0'));
    expect(install()).toEqual(['npm ci', 'npm rebuild native']);
  });

  test('are installed when missing', () => {
    fs.rmSync(join(folder, 'node_modules/native'), { recursive: true });
    expect(install()).toEqual(['npm ci']);
  });

  test('gl is built when asked for', () => {
    expect(install(true)).toEqual(['npm rebuild gl']);
  });

  test('are never installed through a link, however stale', () => {
    write('package-lock.json', lock('1.1.0'));
    fs.renameSync(join(folder, 'node_modules'), join(folder, 'elsewhere'));
    fs.symlinkSync('elsewhere', join(folder, 'node_modules'));
    expect(install(true)).toEqual([]);
  });
});

test('a build follows edits, drops what has no source and restores what was deleted', () => {
  const build = () => runWith('build.js', 'script.buildEngine();');
  fs.symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  fs.copyFileSync('tsconfig.json', join(folder, 'tsconfig.json'));
  write('package-lock.json', '{}');
  const configure = (...names) => {
    const input = Object.fromEntries(names.map((name) => [`engine/${name}`, `engine/${name}.ts`]));
    write('rolldown.config.js', `module.exports = ${JSON.stringify({ input, output: { dir: 'dist' } })};`);
  };
  const built = () => fs.readdirSync(join(folder, 'dist/engine'));
  for (const name of ['edited', 'removed', 'kept']) write(`engine/${name}.ts`, 'export const n: number = 1;');
  configure('edited', 'removed', 'kept');
  build();
  expect(built()).toEqual(['edited.js', 'kept.js', 'removed.js']);

  configure('edited', 'kept');
  build();
  expect(built()).toEqual(['edited.js', 'kept.js']);

  write('engine/edited.ts', 'export const n: number = 2;');
  build();
  expect(fs.readFileSync(join(folder, 'dist/engine/edited.js'), 'utf8')).toContain('n = 2');

  fs.rmSync(join(folder, 'dist/engine/kept.js'));
  build();
  expect(built()).toEqual(['edited.js', 'kept.js']);

  // With nothing to do, the compiler is not even needed.
  fs.rmSync(join(folder, 'node_modules'));
  build();
});
