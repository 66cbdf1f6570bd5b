import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Engine, startEngine } from '../support/engine.ts';
import { connectAgent, eventually, mcpIn } from '../support/mcp.ts';
import { startReceiver } from '../support/udp-receiver.ts';

let engine: Engine;
let url: string;
beforeAll(async () => {
  engine = await startEngine({ args: ['--mcp-port', '0'] });
  ({ url } = await mcpIn(engine));
});
afterAll(() => engine.close());

const FLAT = '/*{}*/ void main() { gl_FragColor = vec4(palette(step(0.5, isf_FragNormCoord.x)), 1.0); }';

test.each([
  [1, 'stdio'],
  [1, 'HTTP'],
  [2, 'stdio'],
  [2, 'HTTP'],
])('a version %i client on %s builds a show, sees it and runs it', async (version, transport) => {
  const name = `${transport} ${version}`;
  const receiver = await startReceiver();
  await using agent = await connectAgent({
    version,
    ...(transport === 'HTTP' ? { url } : { args: ['--url', engine.url] }),
  });
  expect(agent.client.getInstructions()).toContain('get_status');
  expect(await agent.call('get_status')).toMatchObject({
    reachable: true,
    keyWorks: true,
    versionMismatch: false,
    readOnly: false,
  });
  expect(await agent.promptNames()).toEqual(['setup_show', 'convert_setup', 'build_palette', 'operate_show']);
  const prompt = await agent.client.getPrompt({ name: 'build_palette', arguments: { theme: 'embers' } });
  expect(prompt.messages[0].content.text).toMatch(/theme: embers[^]*create_palette/);
  const guide = await agent.client.readResource({ uri: 'ledloom://skills/write-a-shader' });
  expect(guide.contents[0].text).toContain('create_shader');

  await agent.subscribe('ledloom://rig');
  const output = await agent.call('create_dmx_output', {
    name,
    protocol: 'sacn',
    host: receiver.host,
    port: receiver.port,
  });
  const layout = { kind: 'grid', columns: 10, rows: 4 };
  const patch = { output: output.id, universe: 1, address: 1 };
  await agent.call('create_fixtures', { fixtures: [{ name, type: 'generic/rgb-pixel', layout, patch }] });
  await agent.call('update_canvas', { width: 10, height: 4 });
  await eventually(() => expect(agent.updated).toContain('ledloom://rig'));
  const rig = JSON.parse((await agent.client.readResource({ uri: 'ledloom://rig' })).contents[0].text);
  expect(rig.fixtures.items.at(-1)).toMatchObject({ name, pixelCount: 40 });

  const palette = await agent.call('create_palette', { name, colors: ['red', 'blue'] });
  const { path } = await agent.call('create_shader', { name, source: FLAT });
  const cue = await agent.call('record_cue', {
    name,
    fadeSeconds: 0.2,
    contents: { source: { path }, palette: palette.id },
  });
  await agent.call('activate_content', { path: '/sources/solid' });
  const blind = await agent.picture({ number: cue.number }, 'preview_look');
  expect([blind.at(0, 0), blind.at(509, 203)]).toEqual([
    [255, 0, 0],
    [0, 0, 255],
  ]);
  expect((await agent.call('get_live_state')).source.path).toBe('/sources/solid');

  await agent.subscribe('ledloom://live');
  await agent.call('go_cue', { number: cue.number });
  const picture = await agent.picture();
  expect([picture.width, picture.height]).toEqual([510, 204]);
  expect([picture.at(254, 0), picture.at(255, 0)]).toEqual([
    [255, 0, 0],
    [0, 0, 255],
  ]);
  expect(picture.text).toMatch(/meanBrightness: 1\n[^]*flashesPerSecond: 0\nsettling: false/);
  const { data, universe } = await receiver.next();
  expect([universe, data.toString('hex', 0, 120)]).toEqual([
    1,
    ('ff0000'.repeat(5) + '0000ff'.repeat(5)).repeat(4),
  ]);
  await eventually(() => expect(agent.updated).toContain('ledloom://live'));
  expect(agent.updated).not.toContain('ledloom://cues');

  await agent.call('delete_dmx_output', { id: output.id, unpatch: true, confirm: true });
  await receiver.close();
});

test('/agents.md briefs an agent that has only HTTP', async () => {
  const text = await (await fetch(`${engine.url}/agents.md`)).text();
  expect(text).toContain('preview_look');
  const guide = /http\S+\/guides\/\S+/.exec(text)![0];
  expect((await (await fetch(guide)).json()).data.markdown).toContain('create_fixtures');
});
