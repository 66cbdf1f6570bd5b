import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { zipSync } from 'fflate';
import { rolldown } from 'rolldown';

// Builds the extension for Claude Desktop: the stdio server as one file of plain JavaScript, and the guides.

const ENTRY = 'server/index.js';
/** It runs in the Node that the client brings along, which the user cannot upgrade. */
const CLIENT_NODE = 20;
const root = resolve(import.meta.dirname, '..');
const target = resolve(process.argv[2] ?? resolve(root, 'ledloom.mcpb'));
/** @type {unknown} */
const project = JSON.parse(readFileSync(resolve(root, 'package.json'), 'utf8'));
const { name, version, type, exports } = /** @type {Record<string, unknown>} */ (project);

const manifest = {
  manifest_version: '0.3',
  name,
  display_name: 'Ledloom',
  version,
  description: 'Build, see and run shows on an LED wall that a Ledloom engine drives.',
  author: { name: 'The Ledloom project' },
  server: {
    type: 'node',
    entry_point: ENTRY,
    mcp_config: {
      command: 'node',
      args: ['${__dirname}/' + ENTRY],
      env: {
        LEDLOOM_API_URL: '${user_config.url}',
        LEDLOOM_API_KEY: '${user_config.token}',
        LEDLOOM_MCP_READ_ONLY: '${user_config.read_only}',
      },
    },
  },
  tools_generated: true,
  prompts_generated: true,
  compatibility: { runtimes: { node: `>=${CLIENT_NODE}` } },
  user_config: {
    url: {
      type: 'string',
      title: 'Engine address',
      description: 'As `ledloom serve` prints it',
      default: 'http://127.0.0.1:8080',
    },
    token: {
      type: 'string',
      title: 'Token',
      description:
        'From `ledloom token create`. Needed from another machine, or if the engine requires a key',
      sensitive: true,
      default: '',
    },
    read_only: {
      type: 'boolean',
      title: 'Read-only',
      description: 'Look, and change nothing',
      default: false,
    },
  },
};

const bundle = await rolldown({
  input: resolve(root, 'cli/mcp/extension-main.ts'),
  platform: 'node',
  transform: { target: `node${CLIENT_NODE}` },
});
const { output } = await bundle.generate({ codeSplitting: false });
await bundle.close();

/** @type {Record<string, Uint8Array>} */
const files = {
  'manifest.json': Buffer.from(JSON.stringify(manifest, null, 2)),
  // The server finds its version and its guides through this.
  'package.json': Buffer.from(JSON.stringify({ name, version, type, exports })),
  [ENTRY]: Buffer.from(output[0].code),
};
for (const guide of readdirSync(resolve(root, 'guides'))) {
  files[`guides/${guide}`] = readFileSync(resolve(root, 'guides', guide));
}
mkdirSync(dirname(target), { recursive: true });
writeFileSync(target, zipSync(files));
console.log(`Wrote ${target}`);
