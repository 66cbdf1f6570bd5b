import { many } from '../invent.ts';
import type { Tour } from './tour.ts';

export const playback: Tour = async (call, { show }, invent) => {
  await call('go_cue', { number: 1 + invent.below(show.cues.length - 1), fadeSeconds: 0 });
  await call('step_cue', { fadeSeconds: 0 });
  await call('get_live_state');
  await call('set_globals', { dimmer: 0.5 + invent.level() / 2 });
  await call('go_page', { id: invent.pick(show.pages).id });
  await call('set_cruise_control', { action: 'start', page: null, order: 'shuffle', fadeSeconds: 0 });
  await call('set_cruise_control', { action: 'stop' });
  await call('set_bpm', { bpm: 90 + invent.below(60) });
  await call('tap_tempo');
  await call('align_tempo', { bpm: 90 + invent.below(60), secondsSinceBeat: 0.1 });
  await call('nudge_tempo', { beats: 0.25 });
  await call('resync_tempo');
};

export const looks: Tour = async (call, { shaders }, invent) => {
  await call('activate_content', { path: invent.pick(shaders), fadeSeconds: 0 });
  await call('update_source', { parameters: invent.parameters() });
  const { id } = await call('add_effect', { path: invent.effectPath() });
  const { items } = await call('list_effects');
  await call('update_effect', { id, mix: invent.level() });
  await call('reorder_effects', { ids: items.map((effect) => effect.id).reverse() });
  await call('remove_effect', { id });
  await call('get_composition');
  await call('update_composition', { hue: invent.below(180) });
  const layer = await call('add_layer', { path: invent.pick(shaders), blend: 'screen' });
  await call('update_layer', { id: layer.id, opacity: invent.level() });
  await call('remove_layer', { id: layer.id });
  await call('get_preview_image');
};

export const modulation: Tour = async (call, { groups }, invent) => {
  const address = 'source/scale';
  await call('list_parameters');
  await call('get_parameter', { address });
  await call('set_parameter', { address, level: 0.1 + invent.level() / 2 });
  await call('set_control_value', { name: invent.word(), value: invent.level() });
  await call('set_modulation', {
    modulators: [{ id: 'swell', kind: 'lfo' }],
    wires: [{ from: 'swell', to: address, depth: 0.2 }],
  });
  await call('modulate_parameter', {
    address: `group/${invent.pick(groups)}/intensity`,
    modulator: { kind: 'noise' },
    spread: 1,
  });
  await call('get_modulation');
  await call('update_modulator', { id: 'swell', changes: { phase: invent.level() } });
  await call('update_wire', { from: 'swell', to: address, depth: 0.3 });
  await call('remove_modulation');
};

export const direct: Tour = async (call, { outputs, groups }, invent) => {
  await call('set_attributes', { group: invent.pick(groups), attributes: { color: invent.color() } });
  const channels = many(24, (index) => ({ channel: index + 1, value: invent.below(256) }));
  await call('set_channel_overrides', { output: outputs[0]!, universe: 1, channels });
  await call('get_direct_control');
  await call('release_channel_overrides');
  await call('release_attributes');
  await call('set_test_pattern', { pattern: 'walk', output: invent.pick(outputs) });
  await call('get_test_pattern');
  await call('set_test_pattern', { pattern: 'off' });
};
