import { expect, test } from 'vitest';
import { operations } from '../../api/contract/operations.ts';
import { TOOLSETS } from '../../mcp/options.ts';
import { listTools, toolsOf } from '../../mcp/tools/catalogue.ts';

const everything = { toolsets: TOOLSETS, readOnly: false };
const names = (mode = {}, scopes?) => listTools({ ...everything, ...mode }, scopes).map(({ name }) => name);

test('the list stays within 60 tools and 60 KB; past that, take the toolset off a rare operation', () => {
  const tools = listTools(everything);
  expect(tools.length).toBeLessThanOrEqual(60);
  expect(Buffer.byteLength(JSON.stringify({ tools }))).toBeLessThanOrEqual(60_000);
});

test('the names that agents rely on are tools', () => {
  const kept = `get_status get_live_state get_canvas update_canvas get_settings update_settings browse_content
    create_shader activate_content add_effect create_palette activate_palette set_globals record_cue list_cues go_cue
    get_preview_image create_dmx_output create_fixtures list_fixtures import_file update_composition set_bpm
    generate_palette_colors search_fixture_types update_patch describe_api_operation troubleshoot send_feedback`;
  expect(kept.split(/\s+/).filter((name) => !names().includes(name))).toEqual([]);
});

test('toolsets, read-only mode and scopes each shorten the list', () => {
  expect(names({ toolsets: [] })).toEqual(['get_status']);
  expect(names({ toolsets: ['palettes'] }).filter((name) => !name.includes('palette'))).toEqual([
    'get_status',
    'get_guide',
  ]);
  expect(names({ readOnly: true })).toEqual(names({}, ['read']));
  expect(names({}, ['read'])).toContain('call_api_operation');
  expect(
    listTools({ ...everything, readOnly: true }).filter((tool) => !tool.annotations.readOnlyHint),
  ).toEqual([]);
  const controller = names({}, ['read', 'control']);
  expect([controller.includes('go_cue'), controller.includes('record_cue')]).toEqual([true, false]);
});

test('each tool states its scope and its hints, and a delete takes confirm', () => {
  const tools = new Map(listTools(everything).map((tool) => [tool.name, tool]));
  const hints = (name) => {
    const { readOnlyHint, destructiveHint, idempotentHint } = tools.get(name).annotations;
    return [readOnlyHint, destructiveHint, idempotentHint];
  };
  expect(hints('list_cues')).toEqual([true, false, true]);
  expect(hints('go_cue')).toEqual([false, false, false]);
  expect(hints('delete_cue')).toEqual([false, true, true]);
  expect(hints('call_api_operation')).toEqual([false, true, false]);
  expect([...tools.values()].filter(({ description }) => !description.includes('Scope: '))).toEqual([]);
  expect(tools.get('go_cue').description).toMatch(/Scope: control\.$/);
  expect(Object.keys(tools.get('delete_cue').inputSchema.properties)).toEqual([
    'number',
    'force',
    'dryRun',
    'ifMatch',
    'confirm',
  ]);
});

test('slimming leaves what a first show needs in the list, and refers only to tools that are in it', () => {
  const schemaIn = (mode, name) =>
    JSON.stringify(listTools({ ...everything, ...mode }).find((tool) => tool.name === name).inputSchema);
  expect(schemaIn({}, 'create_fixtures')).toMatch(/"columns".*"serpentine".*"universe"/);
  expect(schemaIn({}, 'record_cue')).toMatch(/"source".*"path".*"effects"/);
  expect(schemaIn({}, 'preview_look')).toContain('As in record_cue');
  expect(schemaIn({ readOnly: true }, 'preview_look')).toContain('"followBeat"');
});

test('no operation has a field that the options of a call would hide', () => {
  const fields = operations.flatMap(({ input }) => Object.keys(input.shape));
  expect(fields.filter((field) => ['dryRun', 'ifMatch', 'confirm'].includes(field))).toEqual([]);
  const own = toolsOf(everything).map(({ name }) => name);
  expect(new Set(own).size).toBe(own.length);
});
