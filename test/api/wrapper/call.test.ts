import { afterEach, describe, expect, it, vi } from 'vitest';
import { createCall } from '../../../api/wrapper/call.ts';
import { PATIENCE_SECONDS, Store } from '../../../api/wrapper/store.ts';
import { Refusal } from '../../../engine/refusal.ts';
import { compileRig } from '../../../engine/rig/compile.ts';
import { blankState } from '../../../engine/state.ts';
import { flatShader } from '../../support/wall.ts';

const ALL = { surface: 'rest', name: 'test', scopes: ['read', 'control', 'configure', 'live'] };

/** Slow work that a test can hold open, to put other calls exactly in the middle of it. */
function gate(work = (_value) => undefined) {
  let held;
  const run = vi.fn(async (value) => {
    const hold = held;
    held = undefined;
    if (hold) await new Promise((release) => hold(release));
    return work(value);
  });
  return Object.assign(run, { hold: () => new Promise((reached) => (held = reached)) });
}

let store;
function setUp() {
  // Only set-up writes save while the timers stand still.
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const [save, audition] = [gate(), gate()];
  const runtime = { compileRig: gate(compileRig), setPlan: vi.fn(), setRig: vi.fn() };
  store = new Store(blankState(), { runtime, save, onWarning: vi.fn() });
  const services = {
    now: () => 5,
    renderer: { audition, progress: () => ({ settling: false }), setAside: [] },
  };
  const send = (name, input = {}, options = {}) =>
    createCall(store, services)(name, input, { caller: ALL, ...options });
  const call = async (...args) => (await send(...args)).data;
  const refusal = (...args) =>
    send(...args).then(
      () => expect.fail('It was not refused'),
      (error) => error,
    );
  return { send, call, refusal, save, audition, runtime };
}
afterEach(() => vi.useRealTimers());

const cueNumbers = (state = store.state) => state.show.cues.map(({ number }) => number);
const wall = (output) => ({
  name: 'Wall',
  type: 'generic/rgb-pixel',
  layout: { kind: 'grid', columns: 2, rows: 2 },
  patch: { output, universe: 0 },
});

describe('live controls during a set-up write', () => {
  it.each([
    ['the disk', ({ save }) => save, 'record_cue', { number: 1 }],
    ['the rig compiler', ({ runtime }) => runtime.compileRig, 'update_canvas', { width: 8 }],
    [
      'an audition',
      ({ audition }) => audition,
      'create_shader',
      { name: 'red', source: flatShader('1.0, 0.0, 0.0') },
    ],
  ])('do not wait for %s, and outlast the write', async (_what, slowPart, name, input) => {
    const api = setUp();
    const before = store.state;
    const held = slowPart(api).hold();
    const write = api.call(name, input);
    const release = await held;

    await api.call('set_globals', { blackout: true });
    expect(api.runtime.setPlan.mock.lastCall[0].blackout).toBe(true);
    expect({ ...store.state, live: before.live }).toEqual(before);

    release();
    await write;
    expect(store.state.history.undo).toHaveLength(1);
    expect(api.runtime.setPlan.mock.calls.map(([plan]) => plan.blackout)).toEqual([true, true]);
  });

  it('keeps both changes to the same look', async () => {
    const { call, save } = setUp();
    const held = save.hold();
    const write = call('update_composition', { mirrorX: true });
    const release = await held;
    await call('set_globals', { hue: 90 });
    release();
    await write;
    expect(store.state.live.deck.look.composition).toMatchObject({ mirrorX: true, hue: 90 });
  });

  it('keeps a cue that is fired while it is being deleted on the wall', async () => {
    const { call, save } = setUp();
    await call('record_cue', { number: 1, contents: { composition: { hue: 40 } } });
    const held = save.hold();
    const write = call('delete_cue', { number: 1 });
    const release = await held;
    await call('go_cue', { number: 1 });
    release();
    await write;
    expect(cueNumbers()).toEqual([]);
    expect(store.state.live.deck).toMatchObject({ cue: null, look: { composition: { hue: 40 } } });
    expect(save.mock.lastCall[0]).toBe(store.state);
  });

  it('saves a moving fader a few times, and its last value', async () => {
    const { call, save } = setUp();
    for (let step = 1; step <= 100; step++) await call('set_globals', { dimmer: step / 200 });
    expect(save).not.toHaveBeenCalled();
    await vi.runAllTimersAsync();
    expect(save.mock.calls.map(([state]) => state.live.masters.dimmer)).toEqual([0.5]);
  });
});

describe('set-up writes', () => {
  it('change and publish nothing when the disk fails', async () => {
    const { refusal, save, runtime } = setUp();
    const before = store.state;
    save.mockRejectedValueOnce(new Refusal('STORAGE_FAILED', 'Full', 'Make room'));
    expect((await refusal('update_canvas', { width: 8 })).code).toBe('STORAGE_FAILED');
    expect(store.state).toBe(before);
    expect([runtime.setPlan.mock.calls, runtime.setRig.mock.calls]).toEqual([[], []]);
  });

  it('time out behind a stuck one, and are then never applied', async () => {
    const { call, refusal, save } = setUp();
    const held = save.hold();
    const first = call('record_cue', { number: 1 });
    const release = await held;
    const second = refusal('record_cue', { number: 2 });
    await vi.advanceTimersByTimeAsync(0);
    await vi.advanceTimersByTimeAsync(PATIENCE_SECONDS * 1000);
    expect((await second).code).toBe('MAIN_THREAD_TIMEOUT');
    release();
    await Promise.all([first, call('record_cue', { number: 3 })]);
    expect(cueNumbers()).toEqual([1, 3]);
  });

  it('tell listeners what changed', async () => {
    const { call } = setUp();
    const changes = [];
    store.on('change', ({ operation, caller, changed }) => changes.push([operation, caller.name, changed]));
    await call('update_canvas', { fps: 30 });
    await call('set_globals', { dimmer: 0 }, { dryRun: true });
    await call('set_globals', { dimmer: 0 });
    expect(changes).toEqual([
      ['update_canvas', 'test', ['rig', 'history']],
      ['set_globals', 'test', ['live']],
    ]);
  });

  it('as dry runs compile the rig and show the result, but change nothing', async () => {
    const { send, save, runtime } = setUp();
    const before = store.state;
    const { data, etag } = await send('update_canvas', { width: 8 }, { dryRun: true });
    expect(data).toEqual({ width: 8, height: 288, fps: 44 });
    expect(store.state).toBe(before);
    expect([runtime.compileRig, runtime.setRig, save].map((spy) => spy.mock.calls.length)).toEqual([1, 0, 0]);
    expect((await send('update_canvas', { width: 8 }, { ifMatch: etag })).data).toEqual(data);
  });
});

describe('If-Match', () => {
  it('lets exactly one of two racing edits through', async () => {
    const { send } = setUp();
    const { etag } = await send('get_canvas');
    const edits = [8, 16].map((width) => send('update_canvas', { width }, { ifMatch: etag }));
    const [won, lost] = await Promise.allSettled(edits);
    expect(lost.reason.code).toBe('PRECONDITION_FAILED');
    expect(await send('get_canvas')).toEqual(won.value);
  });

  it('ignores changes to other things, and refuses their tags', async () => {
    const { send, call, refusal } = setUp();
    const { etag } = await send('list_cues');
    await call('set_globals', { dimmer: 0.5 });
    await call('create_cue_page', { name: 'Encore' });
    for (const ifMatch of [etag, '"made up"', '']) {
      expect((await refusal('create_cue_page', { name: 'More' }, { ifMatch })).code).toBe(
        'PRECONDITION_FAILED',
      );
    }
    await call('record_cue', { number: 1 }, { ifMatch: etag });
    await call('record_cue', { number: 2 }, { ifMatch: '*' });
    const step = { operation: 'record_cue', input: { number: 3 } };
    expect((await refusal('batch', { operations: [step] }, { ifMatch: etag })).code).toBe(
      'PRECONDITION_FAILED',
    );
    expect((await refusal('batch', { operations: [{ ...step, ifMatch: etag }] })).code).toBe(
      'PRECONDITION_FAILED',
    );
    expect(cueNumbers()).toEqual([1, 2]);
  });

  it('guards live controls too', async () => {
    const { send, call, refusal } = setUp();
    const { etag } = await send('get_live_state');
    await call('set_globals', { dimmer: 0.5 }, { ifMatch: etag });
    expect((await refusal('set_globals', { dimmer: 1 }, { ifMatch: etag })).code).toBe('PRECONDITION_FAILED');
  });
});

describe('a batch', () => {
  const output = { operation: 'create_dmx_output', input: { name: 'Out', protocol: 'artnet' } };
  const fixture = (reference) => ({
    operation: 'create_fixtures',
    input: { fixtures: [wall({ $ref: reference })] },
  });

  it('passes ids along, and compiles, saves and undoes once', async () => {
    const { call, save, runtime } = setUp();
    const { results } = await call('batch', { operations: [output, fixture('0.id')] });
    expect(store.state.rig.fixtures[0].patch.output).toBe(results[0].id);
    expect([runtime.compileRig, save].map((spy) => spy.mock.calls.length)).toEqual([1, 1]);
    await call('undo');
    expect(store.state.rig).toMatchObject({ outputs: [], fixtures: [] });
  });

  it.each([
    [[output, fixture('0.id'), fixture('0.id')], 'PATCH_CONFLICT', 'operations.2'],
    [[output, fixture('1.id')], 'VALIDATION_FAILED', 'operations.1.input.$ref'],
    [
      [output, { operation: 'set_globals', input: { dimmer: 2 } }],
      'VALIDATION_FAILED',
      'operations.1.input.dimmer',
    ],
    [[output, { operation: 'constructor' }], 'NOT_FOUND', 'operations.1'],
    [[output, { operation: 'undo' }], 'VALIDATION_FAILED', 'operations.1'],
    [Array(5001).fill(output), 'LIMIT_EXCEEDED', 'operations'],
  ])('applies none when one fails (%#)', async (operations, code, path) => {
    const { refusal } = setUp();
    const before = store.state;
    const error = await refusal('batch', { operations });
    expect([error.code, error.errors[0].path]).toEqual([code, expect.stringContaining(path)]);
    expect(store.state).toBe(before);
  });

  it('needs the scope of each write', async () => {
    const { call, refusal } = setUp();
    const as = { caller: { ...ALL, scopes: ['control'] } };
    const dim = { operation: 'set_globals', input: { dimmer: 0.25 } };
    expect((await refusal('get_canvas', {}, as)).code).toBe('FORBIDDEN');
    expect((await refusal('batch', { operations: [dim, output] }, as)).code).toBe('FORBIDDEN');
    expect(store.state.live.masters.dimmer).toBe(1);
    await call('batch', { operations: [dim] }, as);
    expect(store.state.live.masters.dimmer).toBe(0.25);
  });
});
