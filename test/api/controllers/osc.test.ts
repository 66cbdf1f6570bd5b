import * as fc from 'fast-check';
import { toBuffer } from 'osc-min';
import { describe, expect, it } from 'vitest';
import { readOsc } from '../../../engine/formats/osc.ts';
import { freePort, openBooth, openSocket, OPERATOR, oscPacket, readFeedback, until } from './booth.ts';

const int = (value) => ({ type: 'integer', value });
const fader = (address, more = {}) => ({ kind: 'parameter', address, ...more });

async function setUp(settings = {}) {
  const [booth, port, socket] = [await openBooth(), await freePort(), await openSocket()];
  await booth.call('update_settings', { osc: { enabled: true, port, ...settings } });
  const status = () => booth.controllers.status().osc;
  async function sendPacket(packet, messages = 1) {
    const wanted = status().received + messages;
    await socket.send(packet, port);
    await until(() => expect(status().received).toBe(wanted));
    await booth.idle();
    return booth.live();
  }
  const send = (...message) => sendPacket(oscPacket(...message));
  const bundle = (elements) => sendPacket(toBuffer({ timetag: [0, 1], elements }), elements.length);
  return Object.assign(booth, { port, socket, status, send, bundle });
}

describe('built-in addresses', () => {
  it('fire cues by number, name and step, and never on release', async () => {
    const { send, calls, status } = await setUp();
    const cueAfter = async (...message) => (await send(...message)).cue?.number;
    expect(await cueAfter('/cue/3', 0)).toBeUndefined();
    expect(await cueAfter('/cue/3', 1)).toBe(3);
    expect(await cueAfter('/cue', 2.1)).toBe(2.1);
    expect(await cueAfter('/cue', int(1))).toBe(1);
    expect(await cueAfter('/Cue/big_drop')).toBe(2.1);
    expect(await cueAfter('/cue/next', int(1))).toBe(3);
    expect(await cueAfter('/cue/next', int(0))).toBe(3);
    expect(await cueAfter('/cue/next', false)).toBe(3);
    expect(await cueAfter('/cue/previous', true)).toBe(2.1);
    expect(await cueAfter('/cue', 'constructor')).toBe(3);
    expect(calls).toHaveLength(7);
    expect(await cueAfter('/cue/2')).toBe(3);
    expect(status()).toMatchObject({ failed: 1, lastFailure: 'There is no cue "2".' });
  });

  it('choose sources and palettes by name and position, and wrap round', async () => {
    const { send, call } = await setUp();
    const palettes = (await call('list_palettes')).items.map(({ id }) => id);
    expect((await send('/source/previous')).source.path).toBe('/sources/plain');
    expect((await send('/source/next')).source.path).toBe('/sources/every-type');
    expect((await send('/source', int(2))).source.path).toBe('/sources/plain');
    expect((await send('/source/Every Type')).source.path).toBe('/sources/every-type');
    expect((await send('/palette/fire-and-ice')).palette.id).toBe('fire-and-ice');
    expect((await send('/palette/1')).palette.id).toBe(palettes[0]);
    expect((await send('/palette/previous')).palette.id).toBe(palettes.at(-1));
  });

  it('set globals and parameters from integers and floats, within their ranges', async () => {
    const { send, status } = await setUp();
    expect((await send('/global/dimmer', 0.3)).globals.dimmer).toBe(0.3);
    expect((await send('/global/dimmer', int(7))).globals.dimmer).toBe(1);
    expect((await send('/global/hue', int(-90))).globals.hue).toBe(-90);
    expect((await send('/global/blackout')).globals.blackout).toBe(true);
    expect((await send('/global/blackout', 0)).globals.blackout).toBe(false);
    expect((await send('/global/bpm', '128')).tempo.bpm).toBe(128);
    await send('/source/plain');
    expect((await send('/parameter/source/level', 0.5)).source.parameters.level).toBe(0.5);
    expect((await send('/level/source/level', 0.75)).source.parameters.level).toBe(1.5);
    expect((await send('/global/dimmer')).globals.dimmer).toBe(1);
    expect(status().lastFailure).toBe('master/dimmer: needs a number');
  });

  it('keep the order of a flood, and run only the last position of a fader between presses', async () => {
    const { bundle, calls } = await setUp();
    const sweep = (end) =>
      Array.from({ length: 300 }, (_, at) => ({ address: '/global/hue', args: [end - 299 + at] }));
    const step = { address: '/palette/next' };
    const live = await bundle([...sweep(-10), { address: '/cue/1' }, step, step, ...sweep(-20)]);
    expect(calls.map(([name, { value, number, id }]) => [name, value ?? number ?? id])).toEqual([
      ['set_parameter', -10],
      ['go_cue', 1],
      ['activate_palette', 'midnight'],
      ['activate_palette', 'ultraviolet'],
      ['set_parameter', -20],
    ]);
    expect(live.globals.hue).toBe(-20);
  });
});

describe('mappings', () => {
  it('are learned from the next unknown address, in place of what it did', async () => {
    const { send, call } = await setUp();
    const learn = async (action) => {
      const learning = call('learn_mapping', { action });
      await send('/global/hue', 5);
      await send('/1/push', 0);
      await send('/1/fader', 0.1);
      return learning;
    };
    const first = await learn(fader('master/dimmer'));
    const second = await learn(fader('master/speed', { from: 4, to: 2 }));
    expect(second).toMatchObject({ trigger: { address: '/1/fader' }, replaced: [{ id: first.id }] });
    expect((await send('/1/fader', 0.25)).globals).toMatchObject({ speed: 3.5, dimmer: 0.1 });
    await expect(call('learn_mapping', { action: fader('master/speed'), waitSeconds: 0 })).rejects.toThrow(
      'No control',
    );
    await call('undo');
    expect((await call('list_mappings')).items.map(({ id }) => id)).toEqual([first.id]);
  });

  it('stop waiting to learn when the engine stops', async () => {
    const { call, controllers } = await setUp();
    const learning = call('learn_mapping', { action: fader('master/speed'), waitSeconds: 60 });
    await Promise.all([expect(learning).rejects.toThrow('stopping'), controllers.close()]);
  });

  it('read both axes of a pad, and run an operation once a press', async () => {
    const { send, call, calls } = await setUp();
    const map = (trigger, action) => call('create_mapping', { trigger: { kind: 'osc', ...trigger }, action });
    await map({ address: '/xy', max: 100 }, fader('master/dimmer'));
    await map({ address: '/xy', max: 100, argument: 2 }, fader('composition/saturation'));
    expect((await send('/xy', int(50), int(25))).globals).toMatchObject({ dimmer: 0.5, saturation: 0.5 });
    await map({ address: '/go' }, { kind: 'operation', operation: 'tap_tempo' });
    for (const args of [[0.4], [0.6], [0], [1], [0], [], []]) await send('/go', ...args);
    expect(calls.filter(([name]) => name === 'tap_tempo')).toHaveLength(4);
  });

  it('run only live controls, and widen nobody', async () => {
    const { call, port } = await setUp();
    const trigger = { kind: 'osc', address: '/go' };
    const outcome = (...args) =>
      call(...args).then(
        () => 'ok',
        ({ code }) => code,
      );
    const running = (operation, input) => ({ trigger, action: { kind: 'operation', operation, input } });
    for (const bad of [running('delete_cue', { number: 1 }), running('batch'), running('go_cue', { cue: 1 })])
      expect(await outcome('create_mapping', bad)).toBe('VALIDATION_FAILED');
    expect(await outcome('create_mapping', { trigger, action: fader('master/dimer') })).toBe('NOT_FOUND');

    const builder = { ...OPERATOR, scopes: ['read', 'control', 'configure'], tokenId: 'builder' };
    const good = running('go_cue', { number: 1 });
    expect(await outcome('create_mapping', good, builder)).toBe('FORBIDDEN');
    const { id } = await call('create_mapping', good);
    expect(await outcome('update_mapping', { id, action: fader('master/speed') }, builder)).toBe('FORBIDDEN');
    expect(await outcome('delete_mapping', { id }, builder)).toBe('ok');
    expect(await outcome('undo', {}, builder)).toBe('FORBIDDEN');
    expect(await outcome('update_settings', { osc: { enabled: false } }, builder)).toBe('ok');
    expect(await outcome('update_settings', { osc: { enabled: true, port } }, builder)).toBe('FORBIDDEN');
    const agent = { ...builder, tokenId: undefined };
    expect(await outcome('update_settings', { osc: { enabled: true, port } }, agent)).toBe('ok');
    expect(await outcome('update_settings', { allowedSenders: ['127.0.0.2'] }, agent)).toBe('FORBIDDEN');
  });
});

describe('feedback', () => {
  it('tells a sender what changed elsewhere, and not what it set itself', async () => {
    const booth = await setUp();
    const { send, call, socket } = booth;
    const heard = () => readFeedback(socket.packets);
    await call('create_mapping', {
      trigger: { kind: 'osc', address: '/f', max: 100 },
      action: fader('master/speed'),
    });
    await send('/global/dimmer', 0.3);
    await send('/cue/1', 1);
    await send('/cue/1', 0);
    booth.time++;
    await until(() => expect(heard()).toContainEqual(['/cue/1', 1]));
    expect(heard()).toEqual(
      expect.arrayContaining([
        ['/f', 10],
        ['/status/cue/name', 'Opening'],
      ]),
    );
    expect(heard().map(([address]) => address)).not.toContain('/global/dimmer');

    socket.packets.length = 0;
    await call('set_globals', { dimmer: 0.5 });
    await call('go_cue', { number: 3 });
    await until(() =>
      expect(Object.fromEntries(heard())).toEqual({
        '/global/dimmer': 0.5,
        '/status/cue/number': 3,
        '/status/cue/name': 'constructor',
        '/cue/1': 0,
      }),
    );
  });

  it('that comes back to our own port is not obeyed', async () => {
    const booth = await setUp();
    await booth.call('update_settings', { osc: { feedbackPort: booth.port } });
    await booth.send('/cue/1');
    booth.time++;
    booth.controllers['osc'].running.tick();
    await new Promise((resolve) => setTimeout(resolve, 50));
    await booth.send('/cue/3');
    expect(booth.status().received).toBe(2);
  });
});

describe('the port', () => {
  it('is reported while in use, taken when free, and given back when disabled', async () => {
    const [{ call, controllers, warnings }, holder] = [await openBooth(), await openSocket()];
    expect(controllers.status().osc.state).toBe('off');
    await call('update_settings', { osc: { enabled: true, port: holder.port } });
    expect(controllers.status().osc).toMatchObject({
      state: 'failing',
      problem: expect.stringMatching(/in use/),
    });
    await holder.close();
    await until(() => expect(controllers.status().osc.state).toBe('listening'));
    expect(warnings).toHaveLength(1);
    await call('update_settings', { osc: { enabled: false } });
    expect((await openSocket('127.0.0.1', holder.port)).port).toBe(holder.port);
  });

  it('counts malformed packets and carries on', async () => {
    const { socket, port, send, status } = await setUp();
    const cut = Buffer.from(oscPacket('/global/dimmer', 0).buffer).subarray(0, -2);
    for (const bad of [Buffer.from('hello'), cut, oscPacket('/global/dimmer', NaN)])
      await socket.send(bad, port);
    expect((await send('/global/speed', 2)).globals).toMatchObject({ dimmer: 1, speed: 2 });
    expect(status().malformed).toBe(3);
  });

  it('reads any damaged packet without throwing', async () => {
    const whole = toBuffer({ timetag: [0, 1], elements: [{ address: '/a', args: [1, 'b', int(2), true] }] });
    const damage = fc.array(fc.tuple(fc.nat(whole.byteLength - 1), fc.nat(255)), { maxLength: 4 });
    const readable = (changes) => {
      const bytes = Uint8Array.from(new Uint8Array(whole.buffer));
      for (const [at, value] of changes) bytes[at] = value;
      return readOsc(bytes).every(({ address }) => address.startsWith('/'));
    };
    await fc.assert(fc.property(damage, readable), { seed: 1, numRuns: 1000 });
  });
});
