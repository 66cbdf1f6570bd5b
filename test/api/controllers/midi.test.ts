import { describe, expect, it } from 'vitest';
import { openBooth, until } from './booth.ts';

const parameter = (address, more = {}) => ({ kind: 'parameter', address, ...more });
const note = (number, more = {}) => ({ kind: 'note', channel: 1, number, ...more });
const KNOB = { kind: 'cc', channel: 1, number: 7 };

/** A device named Pad, which the test plugs in and out. With `loops`, it hands back what it is sent. */
async function setUp({ loops = false, settings = {} } = {}) {
  const pad = { id: 'Pad 20:0', sent: [], receive: undefined };
  const midiPorts = {
    list: () => (pad.id ? [{ id: pad.id, name: 'Pad' }] : []),
    open(_id, onBytes) {
      pad.receive = onBytes;
      const send = (bytes) => (
        loops && queueMicrotask(() => onBytes(bytes, 0)),
        bytes[0] < 0xf0 && pad.sent.push(bytes)
      );
      return { send, close: () => (pad.receive = undefined) };
    },
  };
  const booth = await openBooth({ midiPorts });
  expect(pad.receive).toBeUndefined();
  await booth.call('update_settings', { midi: { enabled: true, ...settings } });
  async function play(...bytes) {
    pad.receive(bytes, 1e9);
    await booth.idle();
    return booth.live();
  }
  function lights() {
    booth.time++;
    booth.controllers['midi'].running.tick();
    return pad.sent.splice(0);
  }
  const map = (trigger, action, more = {}) => booth.call('create_mapping', { trigger, action, ...more });
  return Object.assign(booth, { pad, play, lights, map });
}

describe('MIDI mappings', () => {
  it('toggle, hold, and fire once for a press and its release', async () => {
    const { play, map, calls } = await setUp();
    await map(note(1), parameter('master/blackout'));
    await map(note(2), parameter('master/speed', { mode: 'momentary', from: 1, to: 3 }));
    await map(note(3), { kind: 'operation', operation: 'step_cue', onRelease: { operation: 'tap_tempo' } });
    await map(
      { kind: 'program', channel: 2, number: 0 },
      { kind: 'operation', operation: 'go_cue', input: { number: 3 } },
    );
    expect((await play(0x90, 1, 20, 0x80, 1, 64)).globals.blackout).toBe(true);
    expect((await play(0x90, 1, 90, 1, 0)).globals.blackout).toBe(false);
    expect((await play(0x90, 2, 5)).globals.speed).toBe(3);
    expect((await play(0x90, 2, 0)).globals.speed).toBe(1);
    calls.length = 0;
    await play(0x90, 3, 100, 3, 0, 0xc0, 0, 0xc1, 0, 0);
    expect(calls.map(([name]) => name)).toEqual(['step_cue', 'tap_tempo', 'go_cue', 'go_cue']);
  });

  it('are learned with their device, and follow a range', async () => {
    const { play, call } = await setUp();
    const learning = call('learn_mapping', {
      action: parameter('composition/radialSymmetry', { from: 2, to: 6 }),
    });
    await play(0x80, 5, 0, 0xf8, 0xb3, 21, 9);
    expect((await learning).trigger).toEqual({ kind: 'cc', channel: 4, number: 21, device: 'Pad' });
    const seen = [];
    for (const value of [0, 64, 127]) seen.push((await play(0xb3, 21, value)).composition.radialSymmetry);
    expect(seen).toEqual([2, 4, 6]);
  });

  it('take over softly, and again after the value has moved away', async () => {
    const { play, map, call } = await setUp();
    await map(KNOB, parameter('master/dimmer', { softTakeover: true }));
    await call('set_globals', { dimmer: 0.5 });
    const after = async (value) => Math.round((await play(0xb0, 7, value)).globals.dimmer * 127);
    expect([await after(10), await after(40), await after(90), await after(5)]).toEqual([64, 64, 90, 5]);
    await call('set_globals', { dimmer: 1 });
    expect([await after(6), await after(100), await after(127), await after(30)]).toEqual([
      127, 127, 127, 30,
    ]);
  });
});

describe('a MIDI device', () => {
  const cuePad = [
    note(9, { device: 'pad' }),
    { kind: 'operation', operation: 'go_cue', input: { number: 1 } },
  ];

  it('has its lights set, and set again when it is plugged back in', async () => {
    const { pad, play, map, call, lights, controllers } = await setUp();
    await map(...cuePad, { feedback: { off: 1, on: 21 } });
    await map(KNOB, parameter('master/dimmer'));
    await map(note(4, { device: 'Keys' }), parameter('master/blackout'));
    expect(lights()).toEqual([[0x90, 9, 1]]);
    await play(0x90, 9, 127, 9, 0, 0xb0, 7, 100);
    expect(lights()).toEqual([
      [0x90, 9, 21],
      [0xb0, 7, 100],
    ]);
    await call('set_globals', { dimmer: 0 });
    expect(lights()).toEqual([[0xb0, 7, 0]]);

    pad.id = undefined;
    await until(() => expect(controllers.status().midi.devices).toEqual([]));
    expect(pad.receive).toBeUndefined();
    pad.id = 'Pad 24:0';
    await until(() => expect(controllers.status().midi.devices).toEqual([{ name: 'Pad', open: true }]));
    expect(lights()).toEqual([[0x90, 9, 21]]);
    expect((await play(0x90, 4, 127, 0xb0, 7, 127)).globals).toMatchObject({ dimmer: 1, blackout: false });
  });

  it('that hands back what it is sent gets no feedback', async () => {
    const { play, map, lights } = await setUp({ loops: true });
    await map(...cuePad);
    expect((await play(0x90, 9, 127)).cue.number).toBe(1);
    expect(lights()).toEqual([]);
  });

  it('gives time code', async () => {
    const { play, codes } = await setUp();
    await play(0xf0, 0x7f, 0x7f, 1, 1, 0x20, 1, 2, 5, 0xf7);
    expect(codes).toEqual([{ seconds: 62.2, fps: 25, source: 'midi', time: 100 }]);
  });

  it.each([true, false])('sets tempo and bar by its clock if followClock is %s', async (followClock) => {
    const booth = await setUp({ settings: { followClock } });
    const tick = 60 / 133 / 24;
    booth.time = 200.3;
    booth.pad.receive([0xfa], 1e9);
    for (let count = 0; count <= 24 * 9; count++) {
      // Each arrives up to 8 ms late, with the driver's own timing.
      booth.time = 200.3 + count * tick + (count % 5) * 0.002;
      booth.pad.receive([0xf8], count && tick);
      if (count % 24 === 0) await booth.idle();
    }
    booth.time = 200.3 + 24 * 9 * tick;
    const { bpm, beat } = (await booth.live()).tempo;
    if (!followClock) return expect(booth.calls).toEqual([]);
    expect(bpm).toBeCloseTo(133, 1);
    expect(beat % 4).toBeCloseTo(1, 1);
    expect(booth.calls.length).toBeLessThan(5);
  });
});
