import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { expect, test } from 'vitest';

// The project's own configuration, less the rules that need the file to exist on disk.
const eslint = new ESLint({ overrideConfig: [tseslint.configs.disableTypeChecked] });

async function broken(filePath, code) {
  const [result] = await eslint.lintText(code, { filePath });
  return result.messages.map((message) => message.ruleId ?? message.message);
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
])('%s may not import %s', async (file, specifier) => {
  expect(await broken(file, `import '${specifier}';`)).toEqual(['ledloom/layout']);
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
])('%s may import %s', async (file, specifier) => {
  expect(await broken(file, `import '${specifier}';`)).toEqual([]);
});

test.each([
  "export * from 'node:net';",
  "export { connect } from 'node:net';",
  "export const net = await import('node:net');",
  "export type Socket = import('node:net').Socket;",
])('sees the import in %s', async (code) => {
  expect(await broken('engine/looks/look.ts', code)).toEqual(['ledloom/layout']);
});

test('the engine may not reach the network through a global', async () => {
  expect(await broken('engine/looks/look.ts', 'export const get = fetch;')).toEqual([
    'no-restricted-globals',
  ]);
});
