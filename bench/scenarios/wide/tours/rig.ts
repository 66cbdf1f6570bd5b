import { many } from '../invent.ts';
import type { Tour } from './tour.ts';

export const outputs: Tour = async (call, venue, invent) => {
  const { width } = await call('get_canvas');
  await call('update_canvas', { width: width + 2 });
  await call('list_dmx_output_presets');
  await call('list_dmx_outputs');
  await call('get_dmx_output_health');
  await call('get_dmx_output', { id: invent.pick(venue.outputs) });
  await call('update_dmx_output', { id: invent.pick(venue.outputs), name: invent.name() });
  await call('read_universe', { output: venue.outputs[0]!, universe: 1 });
  await call('estimate_power');
  await call('list_power_budgets');
  const { id } = await call('create_power_budget', {
    name: invent.name(),
    maxAmps: 40,
    outputs: [venue.outputs.at(-1)!],
  });
  await call('update_power_budget', { id, maxAmps: 50 });
  await call('delete_power_budget', { id });
};

export const fixtures: Tour = async (call, venue, invent) => {
  await call('list_fixtures', { search: invent.word() });
  await call('get_fixture', { id: invent.pick(venue.fixtures) });
  await call('update_fixture', { id: invent.pick(venue.fixtures), region: invent.region() });
  await call('update_fixtures', { group: invent.pick(venue.groups), set: { maxBrightness: 0.9 } });
  await call('get_placement');
  await call('place_fixtures', {
    fixtures: invent.some(venue.fixtures, 20).map((id) => ({ id, box: invent.region() })),
  });
  await call('get_preview_image', { view: 'rig' });
  await call('export_patch_sheet');

  // It has no destination.
  const { id: output } = await call('create_dmx_output', { name: invent.name(), protocol: 'ddp' });
  const created = await call('create_fixtures', { fixtures: many(8, () => invent.fixture(60)) });
  const [id, ...others] = created.fixtures.map((fixture) => fixture.id) as [string, ...string[]];
  await call('check_patch', { id, output, address: 1 });
  await call('update_patch', { changes: [{ fixtures: others, output }] });
  const copies = await call('duplicate_fixtures', { fixtures: [id] });
  await call('delete_fixture', { id });
  await call('update_patch', { changes: [{ fixtures: others, output: null }] });
  const imported = await call('import_file', { name: 'patch.csv', text: invent.patchList(10) });
  await call('delete_fixtures', {
    fixtures: [...others, ...[...copies.fixtures, ...imported.fixtures].map((fixture) => fixture.id)],
  });
  await call('delete_dmx_output', { id: output });
};

export const groups: Tour = async (call, venue, invent) => {
  const { id } = await call('create_group', {
    name: invent.name(),
    fixtures: invent.some(venue.fixtures, 200),
  });
  await call('list_groups', { search: invent.word() });
  await call('get_group', { id });
  await call('update_group', { id, region: invent.region() });
  await call('delete_group', { id });
};

export const fixtureTypes: Tour = async (call, _venue, invent) => {
  const channels = (['red', 'green', 'blue'] as const).flatMap((attribute) =>
    many(2, (emitter) => ({ attribute, emitter })),
  );
  const { id } = await call('create_fixture_type', {
    manufacturer: invent.word(),
    name: invent.name(),
    modes: [{ name: 'Two cells', channels, emitters: many(2, (x) => ({ x, y: 0.5 })) }],
  });
  await call('search_fixture_types', { search: 'par' });
  await call('get_fixture_type', { id });
  await call('update_fixture_type', { id, name: invent.name() });
  await call('get_emitter_geometry', { type: id });
  await call('set_emitter_geometry', { type: id, layout: { kind: 'ring', count: 2 } });
  await call('delete_fixture_type', { id });
};
