import { afterAll, beforeAll, expect, test } from 'vitest';
import { createClient } from '../../../api/client/client.ts';
import { type Engine, startEngine } from '../../support/engine.ts';

let engine: Engine;
beforeAll(async () => (engine = await startEngine()));
afterAll(() => engine.close());

async function holder(name, scopes) {
  const client = createClient({
    url: engine.url,
    token: (await engine.call('create_token', { name, scopes })).secret,
  });
  return async (operation, input) => (await client.call(operation, input)).data;
}

async function ended({ id }) {
  await expect
    .poll(async () => (await engine.call('get_job', { id })).ended, { timeout: 30_000 })
    .toBeDefined();
  return engine.call('get_job', { id });
}

const dim = (dimmer, waitSeconds = 0) => ({ operation: 'set_globals', input: { dimmer }, waitSeconds });
const dimmer = async () => (await engine.call('get_live_state')).globals.dimmer;

test('steps run in order and are audited, and the first failure ends the run', async () => {
  const steps = [
    dim(0.5),
    { operation: 'record_cue', input: { number: 1 } },
    { operation: 'go_cue', input: { number: 9 } },
    dim(0.1),
  ];
  await engine.call('save_macro', { name: 'constructor', steps });
  await engine.stop();
  engine = await startEngine({ data: engine.data });
  expect(await ended(await engine.call('run_macro', { name: 'Constructor' }))).toMatchObject({
    state: 'failed',
    progress: 0.5,
    error: { code: 'NOT_FOUND', detail: expect.stringContaining('steps.2 (go_cue)') },
  });
  expect(await dimmer()).toBe(0.5);
  const { items } = await engine.call('list_audit_log', { search: 'record_cue running' });
  expect(items).toMatchObject([{ name: 'local running "constructor" by local' }]);
});

test('a cancelled macro takes no further step', async () => {
  await engine.call('save_macro', { name: 'Slow', steps: [dim(0.7), dim(0.2, 600)] });
  const { id } = await engine.call('run_macro', { name: 'Slow' });
  await expect.poll(dimmer, { timeout: 30_000 }).toBe(0.7);
  await engine.call('cancel_job', { id });
  expect([(await ended({ id })).state, await dimmer()]).toEqual(['cancelled', 0.7]);
});

test('wrong steps are refused when they are saved, and keys are not read back', async () => {
  const detail = async (step) => (await engine.refusal('save_macro', { name: 'Bad', steps: [step] })).detail;
  expect(await detail(dim(7))).toContain('dimmer');
  expect(await detail({ operation: 'list_cues' })).toContain('cannot be part');
  expect(await detail({ operation: 'run_macro', input: { name: 'Bad' } })).toContain('cannot be part');
  expect(await detail({ operation: 'create_token', input: { name: 'a', scopes: ['read'] } })).toContain(
    'cannot be part',
  );
  await engine.call('save_macro', {
    name: 'Key',
    steps: [{ operation: 'update_video_output', input: { id: 'a', key: 'sesame' } }],
  });
  expect((await engine.call('get_macro', { name: 'Key' })).steps[0].input).toEqual({
    id: 'a',
    key: '[hidden]',
  });
  const source = { kind: 'stream', url: 'rtsp://[hidden]@127.0.0.1/a' };
  expect(await detail({ operation: 'update_input', input: { name: 'a', source } })).toContain('[hidden]');
});

test('a macro has only the rights that both its creator and its runner hold', async () => {
  const author = await holder('author', ['control', 'configure']);
  const button = await holder('button', ['control']);
  await engine.call('set_globals', { dimmer: 1 });
  await engine.call('save_macro', { name: 'Edit', steps: [dim(0.3), { operation: 'record_cue' }] });
  await author('save_macro', { name: 'Dim', steps: [dim(0.4)] });
  await expect(button('run_macro', { name: 'Edit' })).rejects.toMatchObject({ code: 'FORBIDDEN' });

  await engine.call('set_show_mode', { enabled: true });
  expect((await engine.refusal('run_macro', { name: 'Dim' })).code).toBe('SHOW_RUNNING');
  await engine.call('set_show_mode', { enabled: false });
  expect(await dimmer()).toBe(1);
  expect((await ended(await button('run_macro', { name: 'Dim' }))).state).toBe('done');
  expect(await dimmer()).toBe(0.4);

  await engine.call('revoke_token', { name: 'author' });
  await holder('author', ['control', 'configure']);
  expect((await engine.refusal('run_macro', { name: 'Dim' })).detail).toContain('revoked');
});

test('each step is judged when it is taken', async () => {
  const agent = await holder('agent', ['control', 'configure']);
  await agent('save_macro', {
    name: 'Late',
    steps: [{ operation: 'set_show_mode', input: { enabled: true } }, dim(0.9)],
  });
  expect((await ended(await engine.call('run_macro', { name: 'Late' }))).error.code).toBe('SHOW_RUNNING');
});
