import { setTimeout as sleep } from 'node:timers/promises';
import { SHOW_NAME } from '../build.ts';
import type { Tour } from './tour.ts';

export const monitoring: Tour = async (call, _venue, invent) => {
  await call('get_status');
  await call('get_health');
  await call('get_frame_timing');
  await call('list_log');
  await call('readmit_looks');
  await call('get_audio');
  await call('get_guide', { name: 'operate-show-live' });
  await call('get_mcp_command');
  await call('list_network_interfaces');
  await call('get_settings');
  await call('update_settings', { paletteFadeSeconds: invent.level() });
};

export const access: Tour = async (call, _venue, invent) => {
  await call('get_access');
  await call('set_show_mode', { enabled: false });
  const { name } = await call('create_token', { name: invent.name(), scopes: ['read'] });
  await call('list_tokens');
  await call('revoke_token', { name });
  await call('list_audit_log');
  await call('list_audit_log', { search: `${invent.word()} go_cue` });
};

export const controllers: Tour = async (call, _venue, invent) => {
  await call('get_controller_status');
  await call('list_mappings', { search: invent.word() });
  const { id } = await call('create_mapping', {
    trigger: { kind: 'cc', channel: 1, number: invent.below(100) },
    action: { kind: 'parameter', address: 'master/dimmer' },
  });
  await call('update_mapping', { id, name: invent.name() });
  await call('delete_mapping', { id });
  await call('export_desk_fixture');
};

export const schedule: Tour = async (call, { show }, invent) => {
  await call('update_schedule', { timeZone: invent.pick(['Europe/Berlin', 'Asia/Tokyo', 'America/Denver']) });
  const { id } = await call('create_schedule_entry', {
    name: invent.name(),
    when: { at: '19:30', days: ['fri', 'sat'] },
    actions: [{ operation: 'go_cue', input: { number: invent.pick(show.cues).number } }],
    catchUp: false,
  });
  await call('get_schedule');
  await call('list_schedule_runs');
  await call('update_schedule_entry', { id, enabled: false });
  await call('delete_schedule_entry', { id });
};

export const video: Tour = async (call, _venue, invent) => {
  const { id } = await call('create_video_output', { name: invent.name(), kind: 'mjpeg', width: 320 });
  await call('list_video_outputs');
  await call('get_video_output', { id });
  await call('update_video_output', { id, fps: 5 });
  const { name } = await call('save_video_output_preset', { name: invent.name() });
  await call('list_video_output_presets');
  await call('delete_video_output', { id });
  await call('load_video_output_preset', { name });
  await call('delete_video_output_preset', { name });
  for (const output of (await call('list_video_outputs')).items)
    await call('delete_video_output', { id: output.id });
};

export const jobs: Tour = async (call, { show }, invent) => {
  const { id } = await call('start_render', {
    format: 'png',
    cue: invent.pick(show.cues).number,
    width: 320,
  });
  while (['queued', 'running'].includes((await call('get_job', { id })).state)) await sleep(250);
  await call('list_jobs');
  await call('get_job_file', { id });
  await call('delete_job', { id });
  const steps = [0, 60].map((waitSeconds) => ({
    operation: 'set_globals',
    input: { dimmer: 1 },
    waitSeconds,
  }));
  const { name } = await call('save_macro', { name: invent.name(), steps });
  await call('list_macros', { search: invent.word() });
  await call('get_macro', { name });
  await call('cancel_job', { id: (await call('run_macro', { name })).id });
  await call('delete_macro', { name });
};

export const shows: Tour = async (call, _venue, invent) => {
  const [copy, blank, imported] = [invent.name(), invent.name(), invent.name()];
  await call('export_show');
  await call('save_show_as', { name: copy });
  await call('new_show', { name: blank });
  await call('import_show', { name: imported, show: await call('export_show') });
  await call('list_shows');
  await call('open_show', { name: SHOW_NAME });
  for (const name of [copy, blank, imported]) await call('delete_show', { name });
  await call('restart_mcp_server');
};
