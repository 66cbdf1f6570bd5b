import { readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { createGate } from '../../../api/access/gate.ts';
import { Tokens } from '../../../api/access/tokens.ts';
import { SCOPES } from '../../../api/contract/operation.ts';
import { operations } from '../../../api/contract/operations.ts';
import { createCall } from '../../../api/wrapper/call.ts';
import { Store } from '../../../api/wrapper/store.ts';
import { compileRig } from '../../../engine/rig/compile.ts';
import { blankState } from '../../../engine/state.ts';
import { temporaryFolder } from '../../support/engine.ts';
import { flatShader } from '../../support/wall.ts';

let folder, tokens, store, save, audition, warn, operator, agent, as;

beforeEach(() => {
  // Only set-up writes save while the timers stand still.
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  [folder, save, audition, warn] = [temporaryFolder(), vi.fn(async () => {}), vi.fn(async () => {}), vi.fn()];
  tokens = new Tokens(folder, warn);
  const runtime = { compileRig: async (rig) => compileRig(rig), setPlan() {}, setRig() {} };
  store = new Store(blankState(), { runtime, save, onWarning: warn });
  const renderer = { audition, progress: () => ({ settling: false }), setAside: [] };
  const call = createCall(store, { now: () => 5, tokens, renderer });
  const admit = createGate(tokens, () => store.state.settings, '127.0.0.1');
  const socket = { remoteAddress: '127.0.0.1', localAddress: '127.0.0.1' };
  as = (headers) => {
    const send = async (name, input = {}, options = {}) =>
      call(name, input, {
        caller: admit({ socket, headers: { host: 'localhost', ...headers } }),
        ...options,
      });
    return Object.assign(async (...args) => (await send(...args)).data, { send });
  };
  [operator, agent] = [as({}), as({ 'x-ledloom-surface': 'mcp' })];
});
afterEach(() => {
  vi.useRealTimers();
  rmSync(folder, { recursive: true });
});

const holder = (name, ...scopes) => as({ 'x-api-key': tokens.create({ name, scopes }).secret });
const outcome = (promise) =>
  promise.then(
    () => 'done',
    (error) => error.code ?? error,
  );
const batch = (...steps) => ({ operations: steps.map(([operation, input]) => ({ operation, input })) });
const [ON, OFF] = [true, false].map((enabled) => ['set_show_mode', { enabled }]);
/** Stops the next run of a mock, and gives the way to let it go on. */
const hold = (slow) => new Promise((reached) => slow.mockImplementationOnce(() => new Promise(reached)));

describe('scopes', () => {
  it('give each kind of operation to its own scope, in dry runs and batches too', async () => {
    const calls = {
      read: ['list_cues'],
      control: ['set_globals', { dimmer: 0.5 }],
      configure: ['record_cue', {}],
    };
    for (const held of SCOPES) {
      const caller = holder(held, held);
      expect(await caller('get_access')).toMatchObject({ name: held, scopes: [held], keyRequired: false });
      for (const [needed, [name, input]] of Object.entries(calls)) {
        const expected = held === needed ? 'done' : 'FORBIDDEN';
        expect(await outcome(caller(name, input))).toBe(expected);
        expect(await outcome(caller(name, input, { dryRun: true }))).toBe(expected);
        if (input) expect(await outcome(caller('batch', batch([name, input])))).toBe(expected);
      }
    }
  });

  it('keep live from MCP calls without a token, until a setting grants it', async () => {
    expect((await agent('get_access')).scopes).toEqual(['read', 'control', 'configure']);
    await operator('update_settings', { mcpLive: true });
    expect((await agent('get_access')).scopes).toEqual(SCOPES);
    expect(await outcome(as({ 'x-ledloom-surface': 'mpc' })('get_access'))).toBe('VALIDATION_FAILED');
  });
});

describe('a running show', () => {
  it('refuses every write without live, says why, and still answers reads', async () => {
    await operator('record_cue', { number: 1 });
    await operator('record_cue', { number: 2 });
    await operator('undo');
    await holder('desk', 'control')(...ON);
    const before = store.state;
    const inputs = {
      go_cue: { number: 1 },
      batch: batch(['create_shader', { name: 'red', source: flatShader('1.0, 0.0, 0.0') }]),
      create_token: { name: 'mine', scopes: ['read'] },
      revoke_token: { name: 'desk' },
      new_show: { name: 'Other' },
      set_show_mode: { enabled: false },
    };
    const writes = operations.filter(
      ({ name, scope, input }) => scope !== 'read' && input.safeParse(inputs[name] ?? {}).success,
    );
    expect(writes.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['undo', 'redo', ...Object.keys(inputs)]),
    );
    for (const { name } of writes) {
      for (const dryRun of [false, true]) {
        await expect(agent(name, inputs[name], { dryRun }), name).rejects.toMatchObject({
          code: 'SHOW_RUNNING',
          message: expect.stringContaining('desk switched show mode on'),
        });
      }
    }
    expect(store.state).toBe(before);
    expect(audition).not.toHaveBeenCalled();
    expect((await agent('list_cues')).page.total).toBe(1);
    expect(await outcome(operator('go_cue', { number: 1 }))).toBe('done');
  });

  it('can be stopped by whoever started it, and by no namesake', async () => {
    const desk = holder('desk', 'control');
    for (const starter of [agent, desk]) {
      await starter(...ON);
      await operator(...ON);
      expect(await outcome(starter('set_globals', { dimmer: 0 }))).toBe('SHOW_RUNNING');
      expect(await starter(...OFF)).toEqual({ showMode: false, showRunning: null });
    }
    await desk(...ON);
    tokens.revoke('desk');
    const namesake = holder('desk', 'control');
    expect(await outcome(namesake(...ON))).toBe('SHOW_RUNNING');
    expect(await outcome(namesake(...OFF))).toBe('SHOW_RUNNING');
  });

  it('lets whoever started Cruise Control or a test pattern stop it, and do no more', async () => {
    const { id: output } = await operator('create_dmx_output', { name: 'Wall', protocol: 'artnet' });
    const layout = { kind: 'grid', columns: 2, rows: 1 };
    const patch = { output, universe: 0, address: 1 };
    await operator('create_fixtures', {
      fixtures: [{ name: 'A', type: 'generic/rgb-pixel', layout, patch }],
    });
    await operator('record_cue');
    const other = holder('other', 'control');
    for (const [name, start, stop, more] of [
      ['set_cruise_control', { action: 'start' }, { action: 'stop' }, { action: 'stop', page: null }],
      ['set_test_pattern', { pattern: 'solid' }, { pattern: 'off' }, { pattern: 'walk' }],
    ]) {
      for (const call of [
        [name, stop],
        ['batch', batch([name, stop])],
      ]) {
        await agent(name, start);
        await operator(...ON);
        expect(await outcome(other(...call))).toBe('SHOW_RUNNING');
        expect(await outcome(agent(name, more))).toBe('SHOW_RUNNING');
        await agent(...call);
        expect([store.state.live.deck.cruise.state, store.state.live.test]).toEqual(['off', undefined]);
        expect(await outcome(agent(...call))).toBe('SHOW_RUNNING');
        await operator(name, start);
        expect(await outcome(agent(...call))).toBe('SHOW_RUNNING');
        await operator(name, stop);
        await operator(...OFF);
      }
    }
  });

  it('is judged at each write of a batch, and outlasts undo and a change of show', async () => {
    expect(await outcome(agent('batch', batch(ON, ['record_cue', {}])))).toBe('SHOW_RUNNING');
    expect(store.state.live.showMode).toBeNull();
    await agent('batch', batch(['record_cue', {}], ON));
    await agent('batch', batch(OFF, ['record_cue', {}], ON));
    await operator('undo');
    await operator('undo');
    await operator('new_show', { name: 'Other' });
    expect((await agent('get_access')).showMode).toBe(true);
  });
});

describe.each([
  ['its audition', () => audition, 'create_shader', { name: 'red', source: flatShader('1.0, 0.0, 0.0') }],
  ['the disk', () => save, 'record_cue', {}],
  ['the disk, in a batch', () => save, 'batch', batch(['record_cue', {}])],
])('a write that waits for %s', (_what, slow, name, input) => {
  it.each([
    ['SHOW_RUNNING', () => operator(...ON)],
    ['UNAUTHORIZED', () => tokens.revoke('script')],
  ])('gets %s if the right goes meanwhile', async (code, takeAway) => {
    const before = store.state;
    const held = hold(slow());
    const write = outcome(holder('script', 'configure')(name, input));
    const release = await held;
    await takeAway();
    release();
    expect(await write).toBe(code);
    expect({ ...store.state, live: before.live }).toEqual(before);
    await store.close();
    expect(save.mock.lastCall[0]).toBe(store.state);
  });
});

it('keeps cues and edits from the old show while another is being opened', async () => {
  await operator('record_cue');
  const held = hold(save);
  const opening = operator('new_show', { name: 'Next' });
  const release = await held;
  for (const call of [['go_cue', { number: 1 }], ['list_cues'], ['batch', batch(['record_cue', {}])]]) {
    expect(await outcome(operator(...call))).toBe('SHOW_NOT_READY');
  }
  await operator('set_globals', { blackout: true });
  release();
  await opening;
  expect((await operator('list_cues')).items).toEqual([]);
});

describe('nobody widens their own rights', () => {
  it('by a write that was queued before a key became required', async () => {
    const held = hold(save);
    const first = operator('update_settings', { requireKey: true });
    const second = outcome(operator('update_settings', { requireKey: false }));
    (await held)();
    await first;
    expect(await second).toBe('UNAUTHORIZED');
    expect(await outcome(operator('get_access'))).toBe('UNAUTHORIZED');
  });

  it('by tokens', async () => {
    holder('boss', ...SCOPES);
    expect(await outcome(agent('create_token', { name: 'a', scopes: ['read', 'live'] }))).toBe('FORBIDDEN');
    expect(await outcome(holder('b', 'configure')('create_token', { name: 'a', scopes: ['read'] }))).toBe(
      'FORBIDDEN',
    );
    expect(await outcome(agent('revoke_token', { name: 'boss' }))).toBe('FORBIDDEN');
    expect(await outcome(operator('batch', batch(['revoke_token', { name: 'boss' }])))).toBe(
      'VALIDATION_FAILED',
    );
    expect(await outcome(agent('create_token', { name: 'Local', scopes: ['read'] }))).toBe(
      'VALIDATION_FAILED',
    );
    expect(
      tokens
        .list()
        .map(({ name }) => name)
        .sort(),
    ).toEqual(['b', 'boss']);
  });

  it('by settings, alone or in a batch', async () => {
    const script = holder('script', 'read', 'control', 'configure');
    expect(await outcome(agent('update_settings', { mcpLive: true }))).toBe('FORBIDDEN');
    await operator('update_settings', { requireKey: true });
    for (const change of [{ requireKey: false }, { mcpLive: true }, { allowedHosts: ['wall.invalid'] }]) {
      expect(await outcome(script('update_settings', change, { dryRun: true }))).toBe('FORBIDDEN');
      expect(await outcome(script('batch', batch(['record_cue', {}], ['update_settings', change])))).toBe(
        'FORBIDDEN',
      );
    }
    // Sending back what was read changes none of them.
    await script('update_settings', { ...(await script('get_settings')), paletteFadeSeconds: 2 });
    expect(store.state.settings).toMatchObject({ requireKey: true, mcpLive: false, paletteFadeSeconds: 2 });
  });

  it('by undo or redo', async () => {
    const boss = holder('boss', ...SCOPES);
    await boss('update_settings', { mcpLive: true, paletteFadeSeconds: 2 });
    const { secret } = await boss('create_token', { name: 'guest', scopes: ['read'] });
    await boss('record_cue', {});
    await boss('revoke_token', { name: 'guest' });
    await boss('update_settings', { mcpLive: false, requireKey: true });
    expect((await boss('get_history')).undo).toEqual(['record_cue', 'update_settings']);
    for (const [step, paletteFadeSeconds] of [
      ['undo', 2],
      ['undo', 1],
      ['redo', 2],
      ['redo', 2],
    ]) {
      await boss(step);
      expect(store.state.settings).toMatchObject({ mcpLive: false, requireKey: true, paletteFadeSeconds });
      expect(await outcome(as({ 'x-api-key': secret })('get_access'))).toBe('UNAUTHORIZED');
    }
  });
});

describe('tokens', () => {
  it('are kept as hashes, under any name, once', async () => {
    for (const name of ['__proto__', '../up', 'Bühne']) {
      const { secret } = await operator('create_token', { name, scopes: ['control', 'read', 'read'] });
      const access = await as({ authorization: `bearer ${secret}` })('get_access');
      expect(access).toMatchObject({ name, scopes: ['read', 'control'] });
      const files = readdirSync(join(folder, 'tokens')).map((file) =>
        readFileSync(join(folder, 'tokens', file)),
      );
      expect(files.join()).not.toContain(secret.slice(-48));
      expect(
        await outcome(as({ 'x-api-key': `${secret.slice(0, -48)}${'0'.repeat(48)}` })('get_access')),
      ).toBe('UNAUTHORIZED');
    }
    expect(await outcome(operator('create_token', { name: 'BÜHNE', scopes: ['read'] }))).toBe('CONFLICT');
  });

  it('take dry runs and If-Match', async () => {
    const { etag } = await operator.send('list_tokens');
    const input = { name: 'a', scopes: ['read'] };
    expect(await operator('create_token', input, { dryRun: true, ifMatch: etag })).not.toHaveProperty(
      'secret',
    );
    await operator('create_token', input, { ifMatch: etag });
    await operator('revoke_token', { name: 'a' }, { dryRun: true });
    expect(await outcome(operator('revoke_token', { name: 'a' }, { ifMatch: etag }))).toBe(
      'PRECONDITION_FAILED',
    );
    expect(tokens.list()).toHaveLength(1);
  });

  it('let nobody in from a damaged file, and say so', async () => {
    const caller = holder('a', 'read');
    writeFileSync(join(folder, 'tokens', readdirSync(join(folder, 'tokens'))[0]), '{');
    expect(await outcome(caller('get_access'))).toBe('UNAUTHORIZED');
    expect(warn.mock.lastCall[0]).toContain('lets nobody in');
  });
});
