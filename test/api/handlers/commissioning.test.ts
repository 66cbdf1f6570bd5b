import { expect, onTestFinished, test } from 'vitest';
import { startEngine } from '../../support/engine.ts';
import { startReceiver } from '../../support/udp-receiver.ts';

const SLOW = 60_000;

async function open() {
  const engine = await startEngine();
  onTestFinished(() => engine.close());
  return engine;
}

test(
  'direct control reaches the wire, is inspected, and all but the test outlasts a restart',
  { timeout: SLOW },
  async () => {
    const receiver = await startReceiver();
    onTestFinished(() => receiver.close());
    const engine = await open();
    const { host, port } = receiver;
    const { id: output } = await engine.call('create_dmx_output', {
      name: 'Node',
      protocol: 'artnet',
      host,
      port,
    });
    const place = { output, universe: 3 };
    await engine.call('create_fixtures', {
      fixtures: [
        { name: 'Spot', type: 'generic/moving-head', mode: '8-bit', patch: { ...place, address: 1 } },
        {
          name: 'Strip',
          type: 'generic/rgb-pixel',
          layout: { kind: 'strip', count: 2 },
          patch: { ...place, address: 11 },
        },
      ],
    });
    const { id } = await engine.call('record_scene', {
      name: 'Left',
      settings: [{ fixture: 'Spot', attributes: { pan: 0.2 } }],
    });
    await engine.call('record_cue', { number: 1, followOn: { seconds: 0.1 } });
    await engine.call('record_cue', { number: 2, scenes: [id] });
    await engine.call('go_cue', { number: 1 });
    await receiver.next(({ data }) => data[0] === 51);

    const override = () =>
      engine.call('set_channel_overrides', { ...place, channels: [{ channel: 512, value: 99 }] });
    await override();
    await engine.call('set_test_pattern', { pattern: 'solid', color: 'blue', fixture: 'Strip' });
    const { values, channels } = await engine.call('read_universe', place);
    expect([...(await receiver.next(({ data }) => data[15] === 64)).data]).toEqual(values);
    expect([0, 1, 5, 15, 16, 511].map((index) => channels[index])).toMatchObject([
      { channel: 1, fixture: 'Spot', attribute: 'pan', source: 'scene', scene: 'Left', priority: 50 },
      { attribute: 'tilt', source: 'rest' },
      { attribute: 'red', source: 'canvas' },
      { fixture: 'Strip', pixel: 2, attribute: 'blue', source: 'test' },
      { source: 'unpatched' },
      { channel: 512, source: 'override', priority: 100 },
    ]);

    await engine.call('set_globals', { blackout: true });
    const dark = await engine.call('read_universe', { ...place, from: 11, compact: true });
    expect(dark.ranges).toEqual([
      { from: 11, to: 16, fixture: 'Strip', source: 'blackout' },
      { from: 17, to: 511, source: 'unpatched' },
      { from: 512, to: 512, source: 'blackout' },
    ]);
    await receiver.next(({ data }) => data[0] === 51 && data[15] === 0 && data[511] === 0);
    await engine.call('set_globals', { blackout: false });
    await receiver.next(({ data }) => data[511] === 99);

    await engine.stop();
    const farewell = receiver.universe(3)!;
    expect([farewell[0], farewell[3], farewell[15], farewell[511]]).toEqual([51, 0, 0, 0]);
    const first = receiver.next();
    const restarted = await startEngine({ data: engine.data });
    onTestFinished(() => void restarted.stop());
    const { data } = await first;
    expect([data[0], data[15], data[511]]).toEqual([51, 0, 99]);
    expect(await restarted.call('get_test_pattern')).toEqual({ test: null });

    await restarted.call('release_scene');
    await restarted.call('release_channel_overrides');
    await receiver.next((packet) => packet.data[0] === 128 && packet.data[511] === 0);
    expect((await restarted.call('read_universe', place)).values).toEqual([...receiver.universe(3)!]);
    await restarted.stop();
  },
);

test('the rig view shows the bytes of an output that has no destination', { timeout: SLOW }, async () => {
  const engine = await open();
  const view = { view: 'rig', width: 640 };
  expect((await engine.picture(view)).width).toBe(640);
  const { id: output } = await engine.call('create_dmx_output', { name: 'Later', protocol: 'ddp' });
  const layout = { kind: 'grid', columns: 2, rows: 2, wiring: 'serpentine' };
  await engine.call('create_fixtures', {
    fixtures: [
      {
        name: 'Panel',
        type: 'generic/rgb-pixel',
        layout,
        order: 'GRB',
        gamma: 1,
        patch: { output, address: 601 },
      },
    ],
  });
  // The third LED on the wire hangs at the bottom right, and its first byte is green.
  await engine.call('set_channel_overrides', { output, channels: [{ channel: 607, value: 200 }] });
  const corners = ({ at }) => [at(170, 104), at(470, 104), at(170, 273), at(470, 273)];
  const black = [0, 0, 0];
  expect(corners(await engine.picture(view))).toEqual([black, black, black, [0, 200, 0]]);
  const { values } = await engine.call('read_universe', { output, from: 599, count: 10 });
  expect(values).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 200, 0]);

  await engine.call('create_power_budget', { name: 'Supply', maxAmps: 0.04, outputs: [output] });
  await engine.call('release_channel_overrides');
  await engine.call('set_attributes', { fixture: 'Panel', attributes: { color: 'red' }, fadeSeconds: 0.3 });
  const marked = await engine.picture({ ...view, wiring: true, addresses: true });
  expect(corners(marked)).toEqual(Array(4).fill([127, 0, 0]));
  expect(marked.settling).toBe(false);
  expect((await engine.call('list_power_budgets')).items).toMatchObject([
    { wantedAmps: 0.08, amps: 0.04, leds: 4 },
  ]);
  expect((await engine.call('get_status')).limitingBudgets).toEqual(['Supply']);
});
