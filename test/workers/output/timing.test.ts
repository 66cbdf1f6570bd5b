import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { compileRig } from '../../../engine/rig/compile.ts';
import { output, rigOf, strip } from '../../support/rigs.ts';
import { createSender, frameOf, listen } from './sending.ts';

/** Returns a function that sets the clock, in milliseconds. */
function stopClock() {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => clock.mockRestore());
  return (milliseconds) => clock.mockReturnValue(milliseconds);
}

describe.each([{ plainSockets: false }, { plainSockets: true }])('pacing with %j', (options) => {
  async function start(fields) {
    const [slow, fast] = [await listen(), await listen()];
    const { sender, use } = createSender(options);
    const outputs = [output('artnet', slow, fields), output('artnet', fast, { id: 'fast' })];
    const fixtures = [
      strip('a', 170 * 5, { universe: 0 }),
      strip('b', 170 * 130, { output: 'fast', universe: 0 }),
    ];
    await use(rigOf(outputs, fixtures));
    const counters = (id) => sender.live.streams.find(({ plan }) => plan.output.id === id).plan.counters;
    return { slow, sender, frame: frameOf(170 * 135), sent: (id) => counters(id)[0] };
  }

  test('bursts wait for their gap, with sync last, while the next output goes at once', async () => {
    const { slow, sender, frame, sent } = await start({
      sync: true,
      pacing: { packets: 2, gapSeconds: 0.002 },
    });
    const setClock = stopClock();
    sender.send(frame);
    expect([sent('out'), sent('fast')]).toEqual([2, 130]);
    const counts = [1.9, 2.1, 4, 4.2].map((time) => (setClock(time), [sender.flush(), sent('out')].join()));
    expect(counts).toEqual(['false,2', 'false,4', 'false,4', 'true,6']);
    expect((await slow.received(6)).map(({ kind, universe }) => universe ?? kind)).toEqual([
      0,
      1,
      2,
      3,
      4,
      'sync',
    ]);
  });

  test('a frame that outlasts the next is finished whole, and the next is skipped', async () => {
    const { slow, sender, frame, sent } = await start({ pacing: { packets: 2, gapSeconds: 0.02 } });
    const setClock = stopClock();
    for (const time of [0, 25, 50]) {
      setClock(time);
      sender.send(frame);
    }
    expect(sent('fast')).toBe(3 * 130);
    const packets = await slow.received(6);
    expect(packets.map(({ sequence, universe }) => `${sequence}/${universe}`).join(' ')).toBe(
      '1/0 1/1 1/2 1/3 1/4 3/0',
    );
  });
});

test('a delay is whole frames, holds through an edit, and does not put off the farewell', async () => {
  const [late, prompt] = [await listen(), await listen()];
  const { sender, use } = createSender();
  const outputs = [
    output('artnet', late, { delaySeconds: 0.07 }),
    output('artnet', prompt, { id: 'prompt' }),
  ];
  const rig = rigOf(outputs, [
    strip('a', 1, { universe: 0 }),
    strip('b', 1, { output: 'prompt', universe: 0 }),
  ]);
  const show = (...levels) => levels.forEach((level) => sender.send(frameOf(2).fill(level)));
  await use(rig);
  show(1, 2, 3, 4, 5);
  sender.adopt(sender.prepare(compileRig(rig).routes));
  show(6, 7, 8);
  sender.finish();
  show(9);
  expect((await prompt.received(9)).map(({ data }) => data[0])).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 0]);
  expect((await late.received(9)).map(({ data }) => data[0])).toEqual([1, 1, 1, 1, 2, 3, 4, 5, 0]);
  expect(late.packets.map(({ sequence }) => sequence)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
});

test.each([
  ['exit', ({ sender }) => sender.finish(), ['1 false', '1 true', '1 true', '1 true']],
  ['removal', ({ use }) => use(rigOf([], [])), ['0 false', '0 true', '0 true', '0 true']],
])('an sACN output that holds at exit ends its stream on %s', async (_name, stop, farewell) => {
  const receiver = await listen();
  const sending = createSender();
  await sending.use(rigOf([output('sacn', receiver, { onExit: 'hold' })], [strip('a', 1, { universe: 1 })]));
  await sending.send();
  await stop(sending);
  for (let count = 0; count < 4; count++) sending.sender.send(frameOf(1));
  const packets = (await receiver.received(6)).slice(2);
  expect(packets.map(({ data, terminated }) => `${data[0]} ${terminated}`)).toEqual(farewell);
  expect(sending.sender.silent).toBe(true);
});
