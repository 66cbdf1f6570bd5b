import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { beforeAll, expect, test } from 'vitest';

const files = new Map();
let diagnostics;

/** Tests which rules a file breaks. The linter runs once for all of them, under the project's own configuration. */
function lints(title, file, code, rules) {
  const path = join(dirname(file), `case${files.size}-${basename(file)}`);
  files.set(path, code);
  test(title, () => {
    const own = diagnostics.filter(({ filename }) => filename === path);
    expect(own.map(({ code, message }) => code ?? message)).toEqual(rules);
  });
}

beforeAll(() => {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'ledloom-lint-'));
  const inside = (path) => join(folder.path, path);
  for (const path of ['.oxlintrc.json', 'package.json', 'scripts/layout-rule.js']) cpSync(path, inside(path));
  for (const [path, code] of files) {
    mkdirSync(dirname(inside(path)), { recursive: true });
    writeFileSync(inside(path), code);
  }
  const command = [resolve('node_modules/oxlint/bin/oxlint'), '--format', 'json', ...files.keys()];
  const report = JSON.parse(spawnSync(process.execPath, command, { cwd: folder.path }).stdout);
  expect(report.number_of_files).toBe(files.size);
  ({ diagnostics } = report);
});

for (const [file, specifier] of [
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
])
  lints(`${file} may not import ${specifier}`, file, `import '${specifier}';`, ['ledloom(layout)']);

for (const [file, specifier] of [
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
])
  lints(`${file} may import ${specifier}`, file, `import '${specifier}';`, []);

for (const code of [
  "export * from 'node:net';",
  "export { connect } from 'node:net';",
  "export const net = await import('node:net');",
  "export type Socket = import('node:net').Socket;",
])
  lints(`sees the import in ${code}`, 'engine/looks/look.ts', code, ['ledloom(layout)']);

lints(
  'the engine may not reach the network through a global',
  'engine/looks/look.ts',
  'export const get = fetch;',
  ['eslint(no-restricted-globals)'],
);

for (const [code, rule] of [
  ['export const show = (box, text) => (box.innerHTML = text);', 'eslint(no-restricted-properties)'],
  ['export const Box = (html) => <p dangerouslySetInnerHTML={html} />;', 'react(no-danger)'],
])
  lints(`the console may not write markup with ${code}`, 'console/box.tsx', code, [rule]);
