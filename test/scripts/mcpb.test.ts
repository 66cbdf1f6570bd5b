import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../engine/package.ts';
import { startEngine, temporaryFolder } from '../support/engine.ts';
import { connectAgent } from '../support/mcp.ts';

test('the extension runs from its manifest, away from any node_modules', async () => {
  const folder = temporaryFolder();
  const engine = await startEngine();
  onTestFinished(() => engine.close().then(() => rmSync(folder, { recursive: true })));
  execFileSync(process.execPath, [packagePath('scripts/mcpb.js'), join(folder, 'ledloom.mcpb')]);
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(join(folder, 'ledloom.mcpb'))))) {
    expect(name).toMatch(/\.(js|json|md)$/);
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }

  const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
  const given = { __dirname: folder, 'user_config.url': engine.url };
  const fill = (_text, name) => given[name] ?? manifest.user_config[name.split('.')[1]].default;
  const { args, env } = JSON.parse(JSON.stringify(manifest.server.mcp_config).replace(/\$\{(.*?)\}/g, fill));
  await using agent = await connectAgent({ version: 1, script: args, env });
  expect(await agent.call('get_status')).toMatchObject({
    reachable: true,
    versionMismatch: false,
    readOnly: false,
  });
  expect(agent.client.getInstructions()).toContain('preview_look');
});
