import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { compileRig } from '../../../engine/rig/compile.ts';
import { output, RGBW, rigOf, strip } from '../../support/rigs.ts';
import { closedPort, colorOf, createSender, frameOf, listen } from './sending.ts';

const isDark = ({ data }) => data.every((value) => value === 0);
const brief = (packet) => `${packet.sequence} ${packet.terminated ? 'end' : isDark(packet) ? 'dark' : 'lit'}`;
const history = ({ packets }, universe) =>
  packets.filter((packet) => packet.kind === 'data' && packet.universe === universe).map(brief);

/** Lays fixtures one after another, pixel by pixel, and notes what each channel must then carry. */
function layOut(shapes, hasUniverses) {
  const channels = [];
  let channel = hasUniverses ? 512 : 0;
  let led = 0;
  const fixtures = shapes.map(({ pixels, size, gap, patched }, index) => {
    let patch;
    channel += gap;
    for (let pixel = 0; pixel < pixels; pixel++, led++) {
      if (!patched) continue;
      if (hasUniverses && (channel % 512) + size > 512) channel += 512 - (channel % 512);
      patch ??= hasUniverses
        ? { universe: channel >> 9, address: (channel % 512) + 1 }
        : { address: channel + 1 };
      for (const value of colorOf(led).slice(0, size)) channels[channel++] = value;
    }
    return strip(`f${index}`, pixels, patch, size === 4 ? RGBW : {});
  });
  return { fixtures, expected: Buffer.from(Array.from(channels, (value) => value ?? 0)) };
}

describe.each([{ plainSockets: false }, { plainSockets: true }])('with %j', (options) => {
  test.each(['artnet', 'sacn', 'ddp'])('random %s rigs decode to the frame', async (protocol) => {
    const shape = fc.record({
      pixels: fc.oneof(fc.integer({ min: 1, max: 700 }), fc.constantFrom(1, 128, 170, 480, 25_000)),
      size: fc.constantFrom(3, 4),
      gap: fc.oneof(fc.constant(0), fc.nat(600)),
      patched: fc.constantFrom(true, true, true, false),
    });
    const property = fc.property(fc.array(shape, { minLength: 1, maxLength: 6 }), async (shapes) => {
      const { fixtures, expected } = layOut(shapes, protocol !== 'ddp');
      fc.pre(expected.length > 0 && expected.length < 120_000);
      const receiver = await listen();
      const { use, send } = createSender(options);
      await use(rigOf([output(protocol, receiver, { sync: true })], fixtures));
      await send();
      await receiver.first(({ kind }) => kind === 'sync');
      const received = Buffer.alloc(expected.length + 512);
      for (const { data, offset, universe } of receiver.packets)
        data.copy(received, offset ?? 512 * (universe ?? 0));
      expect(received.equals(Buffer.concat([expected, Buffer.alloc(512)]))).toBe(true);
    });
    await fc.assert(property, { numRuns: 25 });
  });

  test('DDP packets of unequal sizes arrive whole in a large rig', async () => {
    const receiver = await listen();
    const { use, send } = createSender(options);
    const sizes = Array.from({ length: 200 }, (_, index) => [480, 480, 100, 480, 7, 7, 300][index % 7]);
    const fixtures = sizes.map((pixels, index) => strip(`f${index}`, pixels, { address: 1 + 3000 * index }));
    await use(rigOf([output('ddp', receiver)], fixtures));
    await send();
    const packets = await receiver.received(200);
    expect(packets.map(({ offset, data }) => [offset, data.length])).toEqual(
      sizes.map((n, i) => [3000 * i, 3 * n]),
    );
  });

  test('a closed port is reported and takes nothing from the other destinations', async () => {
    const [receiver, dead, reports] = [await listen(), await closedPort(), []];
    const { use, send } = createSender({ ...options, onHealth: (...report) => reports.push(report) });
    const outputs = [output('artnet', dead, { id: 'dead' }), output('artnet', receiver)];
    await use(
      rigOf(outputs, [strip('a', 1000, { output: 'dead', universe: 0 }), strip('b', 1, { universe: 0 })]),
    );
    await send(5);
    expect((await receiver.received(5)).map(brief)).toEqual(['1 lit', '2 lit', '3 lit', '4 lit', '5 lit']);
    expect(reports).toEqual([[`artnet ${dead.host}:${dead.port}`, 'ECONNREFUSED']]);

    const revived = await listen(dead);
    await send(2);
    expect((await revived.first(({ universe }) => universe === 0)).data[0]).toBe(1);
  });
});

test.each([
  ['artnet', { universe: 1 }, 253, [254, 255, 1, 2]],
  ['sacn', { universe: 1 }, 254, [254, 255, 0, 1]],
  ['ddp', {}, 0, [...Array.from({ length: 15 }, (_, index) => index + 1), 1]],
])('%s sequence numbers wrap as the protocol says', async (protocol, patch, frameNumber, expected) => {
  const receiver = await listen();
  const { use, send } = createSender({ frameNumber });
  await use(rigOf([output(protocol, receiver)], [strip('a', 1, patch)]));
  await send(expected.length);
  await receiver.received(expected.length + Number(protocol === 'sacn'));
  expect(receiver.packets.filter(({ kind }) => kind === 'data').map(({ sequence }) => sequence)).toEqual(
    expected,
  );
});

test('sACN discovery repeats every ten seconds', async () => {
  const receiver = await listen();
  const { use, send } = createSender();
  await use(rigOf([output('sacn', receiver)], [strip('a', 1, { universe: 1 })]));
  const clock = vi.spyOn(performance, 'now');
  onTestFinished(() => clock.mockRestore());
  for (const milliseconds of [0, 9900, 10_100]) {
    clock.mockReturnValue(milliseconds);
    await send();
  }
  const kinds = (await receiver.received(5)).map(({ kind }) => kind);
  expect(kinds).toEqual(['data', 'discovery', 'data', 'data', 'discovery']);
});

describe('when the rig changes', () => {
  const kept = strip('kept', 1, { universe: 1 });
  const dropped = strip('dropped', 1, { universe: 2 });

  test('a universe no longer used ends at once, and the others carry on', async () => {
    const receiver = await listen();
    const { sender, use, send } = createSender();
    const outputs = [output('sacn', receiver)];
    await use(rigOf(outputs, [kept, dropped]));
    await send();
    const next = sender.prepare(compileRig(rigOf(outputs, [kept])).routes);
    await send(2);
    sender.adopt(next);
    await send(4);
    await receiver.first(({ universe, sequence }) => universe === 1 && sequence === 6);
    expect(history(receiver, 1)).toEqual([0, 1, 2, 3, 4, 5, 6].map((sequence) => `${sequence} lit`));
    expect(history(receiver, 2)).toEqual(['0 lit', '1 dark', '2 end', '3 end', '4 end']);
    expect(receiver.packets.flatMap(({ universes }) => (universes ? [universes] : []))).toEqual([
      [1, 2],
      [1],
    ]);
  });

  test('a universe that comes back, or moves to another output, is not ended', async () => {
    const receiver = await listen();
    const { use, send } = createSender();
    const outputs = [output('sacn', receiver), output('sacn', receiver, { id: 'two' })];
    for (const fixtures of [[kept, dropped], [kept]]) {
      await use(rigOf(outputs, fixtures));
      await send();
    }
    await use(rigOf(outputs, [strip('kept', 1, { output: 'two', universe: 1 }), dropped]));
    await send(2);
    await receiver.first(({ universe, sequence }) => universe === 1 && sequence === 3);
    expect(history(receiver, 1)).toEqual(['0 lit', '1 lit', '2 lit', '3 lit']);
    expect(history(receiver, 2)).toEqual(['0 lit', '1 dark', '2 lit', '3 lit']);
  });

  test('the old destination of an output goes dark and then hears nothing', async () => {
    const [before, after] = [await listen(), await listen()];
    const { use, send } = createSender();
    await use(rigOf([output('artnet', before)], [kept]));
    await send();
    await use(rigOf([output('artnet', after)], [kept]));
    await send(8);
    await Promise.all([before.received(5), after.received(8)]);
    expect(history(before, 1)).toEqual(['1 lit', '2 dark', '3 dark', '4 dark', '5 dark']);
  });

  test('a DDP strip that shrinks darkens only the pixels that it has lost', async () => {
    const receiver = await listen();
    const { use, send } = createSender();
    for (const pixels of [3, 2]) {
      await use(rigOf([output('ddp', receiver)], [strip('a', pixels, {})]));
      await send();
    }
    expect((await receiver.received(3)).map(({ offset, data }) => [offset, data.toString('hex')])).toEqual([
      [0, '010203050607090a0b'],
      [6, '000000'],
      [0, '010203050607'],
    ]);
  });
});

test('without a frame every channel is dark, and lit again with the next', async () => {
  const receiver = await listen();
  const { sender, use } = createSender();
  await use(
    rigOf(
      [output('artnet', receiver)],
      [strip('a', 5, { universe: 0 }), strip('b', 5, { universe: 0, address: 493 }, RGBW)],
    ),
  );
  for (const frame of [frameOf(10), undefined, frameOf(10)]) sender.send(frame);
  expect((await receiver.received(3)).map(brief)).toEqual(['1 lit', '2 dark', '3 lit']);
});
