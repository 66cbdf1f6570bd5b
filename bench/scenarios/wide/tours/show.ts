import { PNG } from 'pngjs';
import { many } from '../invent.ts';
import type { Tour } from './tour.ts';

export const content: Tour = async (call, { shaders, sources }, invent) => {
  await call('browse_content');
  await call('list_effect_types');
  await call('list_refused_shaders');
  await call('get_shader', { path: invent.pick(sources), includeSource: true });
  await call('get_thumbnail', { path: invent.pick(shaders) });
  const { path } = await call('create_shader', { name: invent.name(), source: invent.shader() });
  await call('update_shader', { path, source: invent.shader() });
  const preset = await call('save_preset', { path, name: invent.name(), parameters: invent.parameters() });
  await call('browse_content', { search: `${invent.word()} ${invent.word()}` });
  await call('delete_preset', { path: preset.path });
  await call('delete_shader', { path });
};

export const media: Tour = async (call, _venue, invent) => {
  const picture = new PNG({ width: 160, height: 90 });
  picture.data.set(many(picture.data.length, () => invent.below(256)));
  const base64 = PNG.sync.write(picture).toString('base64');
  const { path } = await call('upload_media', { name: `${invent.name()}.png`, base64 });
  await call('get_media', { path });
  await call('delete_media', { path });
  const { name } = await call('create_input', { name: invent.name(), source: { kind: 'push' } });
  await call('list_inputs');
  await call('update_input', { name, source: { kind: 'push' } });
  await call('delete_input', { name });
};

export const palettes: Tour = async (call, { show }, invent) => {
  await call('list_palettes', { search: invent.word() });
  await call('get_palette', { id: invent.pick(show.palettes).id });
  await call('generate_palette_colors', { scheme: 'triadic', colors: [invent.color()] });
  const { id } = await call('create_palette', { name: invent.name(), colors: invent.colors() });
  await call('update_palette', { id: invent.pick(show.palettes).id, colors: invent.colors() });
  await call('activate_palette', { id, fadeSeconds: 0 });
  await call('set_palette_colors', { colors: invent.colors(), fadeSeconds: 0 });
  await call('delete_palette', { id });
};

export const cues: Tour = async (call, { show, sources }, invent) => {
  const any = () => invent.pick(show.cues).number;
  await call('list_cues', { offset: any() - 1 });
  await call('list_cues', { search: `${invent.word()} ${invent.word()}` });
  await call('get_cue', { number: any() });
  await call('preview_look', { number: any() });
  const contents = invent.look(sources, [invent.pick(show.palettes).id]);
  const { number } = await call('record_cue', { number: any() + 0.5, name: invent.name(), contents });
  await call('update_cue', { number: any(), name: invent.name() });
  await call('batch', {
    operations: many(100, () => ({ operation: 'update_cue', input: { number: any(), name: invent.name() } })),
  });
  await call('get_history');
  await call('undo');
  await call('redo');
  const { id } = await call('create_cue_page', { name: invent.name(), cues: [number, any()] });
  await call('list_cue_pages');
  await call('update_cue_page', { id, position: 1 });
  await call('delete_cue', { number });
  await call('delete_cue_page', { id });
};

export const scenes: Tour = async (call, { show, groups }, invent) => {
  await call('list_scenes');
  await call('get_scene', { id: invent.pick(show.scenes).id });
  const settings = invent.some(groups, 8).map((group) => ({ group, attributes: { color: invent.color() } }));
  const { id } = await call('record_scene', { name: invent.name(), settings });
  await call('recall_scene', { id });
  await call('update_scene', { id, priority: invent.below(100) });
  await call('release_scene', { id });
  await call('delete_scene', { id });
};

export const timelines: Tour = async (call, { show }, invent) => {
  await call('list_timelines');
  const { id } = await call('create_timeline', {
    name: invent.name(),
    seconds: 300,
    atEnd: 'release',
    tracks: [{ address: 'composition/saturation', keyframes: invent.keyframes(300) }],
    cues: invent.some(show.cues, 20).map(({ number }, index) => ({ time: index * 15, cue: number })),
  });
  await call('get_timeline', { id });
  await call('list_track_parameters', { id });
  await call('update_timeline', { id, loop: true });
  await call('play_timeline', { id });
  await call('seek_timeline', { id, position: invent.below(300) });
  await call('pause_timeline', { id });
  await call('stop_timeline', { id });
  await call('delete_timeline', { id });
};

export const chases: Tour = async (call, { show }, invent) => {
  await call('list_chases');
  const steps = invent.some(show.scenes, 16).map(({ id }) => ({ scene: id }));
  const { id } = await call('create_chase', { name: invent.name(), steps });
  await call('get_chase', { id });
  await call('start_chase', { id });
  await call('update_chase', { id, beats: 2 });
  await call('stop_chase', { id });
  await call('delete_chase', { id });
};
