import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../engine/package.ts';
import { temporaryFolder } from '../support/engine.ts';
import { freePort } from '../support/mcp.ts';

const { dependencies, bin, scripts } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
const project = temporaryFolder();
const installed = join(project, 'node_modules/ledloom');
const run = (program, args, cwd = project) =>
  execFileSync(program, args, {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
    env: { ...process.env, FORCE_COLOR: '0' },
  });

// What `npm install` would leave, without the network: the packed files, and only the packages that they depend on.
beforeAll(() => {
  const packed = run(
    'npm',
    ['pack', '--ignore-scripts', '--silent', '--pack-destination', project],
    packagePath(''),
  );
  mkdirSync(installed, { recursive: true });
  run('tar', ['-xzf', packed.trim().split('\n').at(-1), '--strip-components=1', '-C', installed]);
  for (const name of Object.keys(dependencies)) {
    const link = join(project, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(packagePath(`node_modules/${name}`), link);
  }
});
afterAll(() => rmSync(project, { recursive: true }));

test('installing runs no script of its own', () => {
  expect(Object.keys(scripts).filter((name) => /install/.test(name))).toEqual([]);
});

test("the manual's program prints what its comments say, and ends by itself", () => {
  const [, program] = /```js\n([^`]*)```/.exec(readFileSync(packagePath('docs/embedding.md'), 'utf8'));
  writeFileSync(join(project, 'program.mjs'), program);
  const promised = [...program.matchAll(/; \/\/ (.*)/g)].map(([, line]) => `${line}\n`).join('');
  expect(run(process.execPath, ['program.mjs'])).toBe(promised);
});

test('it serves its console, shaders, profiles, guides and MCP server', async () => {
  const args = [
    'serve',
    '--data',
    join(project, 'data'),
    '--port',
    '0',
    '--mcp-port',
    String(await freePort()),
  ];
  const engine = spawn(process.execPath, [join(installed, bin.ledloom), ...args], { cwd: project });
  try {
    const [url] = /http:\S+/.exec(String(await once(engine.stdout, 'data')));
    const read = async (path) => (await (await fetch(`${url}/api/v1${path}`)).json()).data;
    const files = [...(await (await fetch(url)).text()).matchAll(/"(\/assets\/[^"]+)"/g)].map(
      ([, path]) => path,
    );
    expect(files.some((path) => path.endsWith('.js'))).toBe(true);
    for (const path of [
      ...files,
      '/docs/swagger-ui.css',
      '/agents.md',
      '/metrics',
      '/api/v1/thumbnail.png?path=/sources/text',
    ])
      expect([path, (await fetch(url + path)).status]).toEqual([path, 200]);
    expect((await read('/content?path=/transitions/gl')).page.total).toBeGreaterThan(50);
    expect((await read('/fixture-types')).page.total).toBeGreaterThan(2);
    await expect.poll(async () => (await read('/status')).mcp.state, { timeout: 40_000 }).toBe('running');
  } finally {
    engine.kill();
    await once(engine, 'close');
  }
});
