import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';

/** The rules that one file breaks, under the project's own configuration. */
function broken(file, code) {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'ledloom-lint-'));
  const inside = (path) => join(folder.path, path);
  for (const path of ['.oxlintrc.json', 'package.json', 'scripts/layout-rule.js']) cpSync(path, inside(path));
  mkdirSync(dirname(inside(file)), { recursive: true });
  writeFileSync(inside(file), code);
  const command = [resolve('node_modules/oxlint/bin/oxlint'), '--format', 'json', file];
  const { stdout } = spawnSync(process.execPath, command, { cwd: folder.path, encoding: 'utf8' });
  const { diagnostics, number_of_files } = JSON.parse(stdout);
  expect(number_of_files).toBe(1);
  return diagnostics.map(({ code, message }) => code ?? message);
}

test.each([
  ['engine/looks/look.ts', '../../workers/shared/clock.ts'],
  ['engine/looks/look.ts', '../looks/../../api/contract/index.ts'],
  ['engine/looks/look.ts', 'node:fs'],
  ['engine/looks/look.ts', 'fs/promises'],
  ['engine/storage/file.ts', 'node:dgram'],
  ['engine/storage/file.ts', 'node:net'],
  ['engine/looks/look.ts', 'node:https'],
  ['engine/looks/look.ts', 'fastify'],
  ['engine/looks/look.ts', 'koffi'],
  ['engine/rig/schema.ts', 'node:crypto'],
  ['workers/output/worker.ts', '../../api/contract/index.ts'],
  ['api/contract/cues.ts', '../../engine/cues/cues.ts'],
  ['api/contract/cues.ts', '../../engine/cues/noschema.ts'],
  ['api/contract/cues.ts', '../handlers/cues.ts'],
  ['api/contract/cues.ts', '../client/rest.ts'],
  ['api/contract/cues.ts', 'node:path'],
  ['api/client/rest.ts', '../../workers/render/handle.ts'],
  ['api/handlers/cues.ts', '../../workers/render/worker.ts'],
  ['api/handlers/cues.ts', '../../workers/shared/clock.ts'],
  ['api/handlers/cues.ts', '../../cli/main.ts'],
  ['mcp/server.ts', '../engine/rig/schema.ts'],
  ['mcp/server.ts', '../api/handlers/cues.ts'],
  ['console/app.ts', '../mcp/server.ts'],
])('%s may not import %s', (file, specifier) => {
  expect(broken(file, `import '${specifier}';`)).toEqual(['ledloom(layout)']);
});

test.each([
  ['engine/looks/look.ts', '../refusal.ts'],
  ['engine/looks/look.ts', 'node:crypto'],
  ['engine/storage/file.ts', 'node:fs/promises'],
  ['workers/output/worker.ts', '../../engine/plan/plan.ts'],
  ['workers/output/worker.ts', 'koffi'],
  ['api/contract/cues.ts', '../../engine/cues/schema.ts'],
  ['api/contract/cues.ts', '../../engine/error-schema.ts'],
  ['api/client/rest.ts', '../contract/index.ts'],
  ['api/handlers/cues.ts', '../../engine/cues/cues.ts'],
  ['api/handlers/cues.ts', '../../workers/output/handle.ts'],
  ['api/handlers/cues.ts', '../../workers/runtime.ts'],
  ['api/handlers/cues.ts', '../../workers/render/contract.ts'],
  ['mcp/tools/cues.ts', '../../api/client/rest.ts'],
  ['mcp/tools/cues.ts', '../server.ts'],
  ['cli/serve.ts', '../workers/shared/clock.ts'],
])('%s may import %s', (file, specifier) => {
  expect(broken(file, `import '${specifier}';`)).toEqual([]);
});

test.each([
  "export * from 'node:net';",
  "export { connect } from 'node:net';",
  "export const net = await import('node:net');",
  "export type Socket = import('node:net').Socket;",
])('sees the import in %s', (code) => {
  expect(broken('engine/looks/look.ts', code)).toEqual(['ledloom(layout)']);
});

test('the engine may not reach the network through a global', () => {
  expect(broken('engine/looks/look.ts', 'export const get = fetch;')).toEqual([
    'eslint(no-restricted-globals)',
  ]);
});

test.each([
  ['export const show = (box, text) => (box.innerHTML = text);', 'eslint(no-restricted-properties)'],
  ['export const Box = (html) => <p dangerouslySetInnerHTML={html} />;', 'react(no-danger)'],
])('the console may not write markup with %s', (code, rule) => {
  expect(broken('console/box.tsx', code)).toEqual([rule]);
});
