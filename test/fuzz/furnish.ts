import { flatShader } from '../support/wall.ts';

/** Gives the open show and the rig one of everything, with `tag` in each name. */
export async function furnish(engine, tag: string) {
  const make = (operation, input = {}) => engine.call(operation, { name: `${operation}-${tag}`, ...input });
  const output = await make('create_dmx_output', { protocol: 'artnet' });
  const lamp = (name, address, layout) => ({
    name: name + tag,
    type: 'generic/rgb-pixel',
    layout,
    tags: ['front'],
    patch: { output: output.id, universe: 1, address },
  });
  const fixtures = [
    lamp('Grid', 1, { kind: 'grid', columns: 2, rows: 2 }),
    lamp('Dots', 100, {
      kind: 'points',
      points: [
        [0, 0],
        [1, 0.5],
      ],
    }),
  ];
  await engine.call('create_fixtures', { fixtures });
  const { items } = await engine.call('list_fixtures', { output: output.id });
  const group = await make('create_group', { fixtures: [items.at(-1).id] });
  await make('create_power_budget', { maxAmps: 1, outputs: [output.id] });
  const channels = ['red', 'green', 'blue', 'pan'].map((attribute) => ({ name: attribute, attribute }));
  await make('create_fixture_type', { manufacturer: 'Acme', modes: [{ name: 'Main', channels }] });
  await make('create_palette', { colors: ['red', 'blue'] });
  const settings = [{ group: group.id, attributes: { color: 'red' } }];
  const scene = await make('record_scene', { settings });
  const { path } = await make('create_shader', { source: flatShader('0.0, 1.0, 0.0') });
  const contents = {
    source: { path: '/sources/plasma' },
    effects: [{ id: 'turn', path: '/effects/hue-rotate' }],
    layers: [{ id: 'top', path, opacity: 0.5 }],
    modulation: {
      modulators: [{ id: 'wave', kind: 'lfo' }],
      wires: [{ from: 'wave', to: 'layer/top/opacity' }],
    },
  };
  const { number } = await make('record_cue', { contents, scenes: [scene.id] });
  await make('create_cue_page', { cues: [number] });
  await make('save_preset', { path: '/sources/plasma', parameters: {} });
  const tracks = [{ address: 'master/dimmer', keyframes: [{ time: 0, value: 1 }] }];
  await make('create_timeline', { seconds: 2, tracks, cues: [{ time: 1, cue: number }] });
  await make('create_chase', { steps: [{ cue: number }, { cue: number }] });
  const step = { operation: 'set_bpm', input: { bpm: 100 } };
  await make('create_schedule_entry', { when: { at: '04:00' }, actions: [step] });
  await make('save_macro', { steps: [step] });
  const trigger = { kind: 'osc', address: `/${tag}` };
  await make('create_mapping', { trigger, action: { kind: 'operation', ...step } });
  await make('create_input', { source: { kind: 'push' } });
  await engine.call('go_cue', { number });
}
