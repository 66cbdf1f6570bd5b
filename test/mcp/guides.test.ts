import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { GUIDES } from '../../api/contract/mcp.ts';
import { operations } from '../../api/contract/operations.ts';
import { packagePath } from '../../engine/package.ts';
import { TOOLSETS } from '../../mcp/options.ts';
import { PROMPTS } from '../../mcp/prompts.ts';
import { listTools } from '../../mcp/tools/catalogue.ts';
import { type Engine, startEngine } from '../support/engine.ts';
import { type Agent, connectAgent } from '../support/mcp.ts';
import { unknownNamesIn } from '../support/names.ts';

const read = (path) => readFileSync(packagePath(path), 'utf8');
const tools = listTools({ toolsets: TOOLSETS, readOnly: false });

let engine: Engine;
let agent: Agent;
beforeAll(async () => {
  engine = await startEngine();
  agent = await connectAgent({ version: 1, args: ['--url', engine.url] });
});
afterAll(async () => {
  await agent.close();
  await engine.close();
});

test.each([
  ...readdirSync(packagePath('guides')).map((file) => `guides/${file}`),
  'mcp/tools/symptoms.ts',
  'mcp/tools/error-advice.ts',
])('%s names only tools and operations that exist', (path) => {
  expect(unknownNamesIn(read(path))).toEqual([]);
});

test('so do the descriptions and the prompts', () => {
  expect(unknownNamesIn([...tools, ...operations].map(({ description }) => description).join(' '))).toEqual(
    [],
  );
  expect(
    PROMPTS.flatMap((prompt) => prompt.tools).filter((name) => !tools.some((tool) => tool.name === name)),
  ).toEqual([]);
});

test.each(Object.keys(GUIDES))('the examples of %s run as written', async (name) => {
  const { markdown } = await agent.call('get_guide', { name });
  const examples = [...markdown.matchAll(/```(?:json (\w+)|glsl)\n([^`]*)```/g)];
  expect(examples.length).toBeGreaterThan(0);
  const ids = {};
  for (const [, tool, text] of examples) {
    const input = tool ? JSON.parse(text.replace(/[A-Z]+_ID/g, (id) => ids[id])) : { name, source: text };
    // The guides' addresses are examples, and nothing may be sent to them.
    delete input.host;
    const { isError, content, structuredContent } = await agent.client.callTool({
      name: tool ?? 'create_shader',
      arguments: input,
    });
    expect(isError, content[0].text).toBeFalsy();
    const { data } = structuredContent ?? {};
    if (tool === 'create_dmx_output') ids.OUTPUT_ID = data.id;
    if (tool === 'create_palette') ids.PALETTE_ID = data.id;
    if (tool === 'create_fixtures') ids.FIXTURE_ID = data.fixtures[0].id;
  }
});
