import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { compileRig } from '../../../engine/rig/compile.ts';
import { startOutput } from '../../../workers/output/handle.ts';
import { FrameExchange } from '../../../workers/shared/frame-exchange.ts';
import { Signals } from '../../../workers/shared/signals.ts';
import { output, rigOf, strip } from '../../support/rigs.ts';
import { closedPort, listen, SOURCE } from './sending.ts';

const WAIT = { timeout: 20_000, interval: 10 };

/** The output worker, with the test in the renderer's place. */
async function start(options = {}) {
  const signals = new Signals();
  const warnings = [];
  const spawned = once(process, 'worker');
  const handle = await startOutput(signals, {
    ...SOURCE,
    ...options,
    onWarning: (text) => warnings.push(text),
  });
  onTestFinished(() => handle.close());
  return {
    signals,
    handle,
    warnings,
    worker: (await spawned)[0],
    /** Returns a function that renders one frame of a single level. */
    setRig(rig) {
      const compiled = compileRig(rig);
      const memory = FrameExchange.allocate(compiled.leds.count);
      handle.setRig(compiled, memory);
      const frames = new FrameExchange(memory);
      return (level) => {
        frames.draft.fill(level);
        frames.publish();
      };
    },
    async ticks(count) {
      const target = signals.rings + count;
      await expect.poll(() => signals.rings, WAIT).toBeGreaterThanOrEqual(target);
    },
  };
}

const pixelAt = (address, protocol, receiver, canvas) =>
  rigOf([output(protocol, receiver)], [strip('a', 1, { universe: 1, address })], canvas);

test('asks for frames at the rate of the rig, with or without outputs', async () => {
  const { signals, setRig, ticks } = await start();
  await ticks(2);
  expect(signals.period).toBe(1 / 44);
  setRig(rigOf([], [], { fps: 100 }));
  await expect.poll(() => signals.period, WAIT).toBe(0.01);
});

test('sends nothing before the first frame, then repeats it and counts', async () => {
  const receiver = await listen();
  const { signals, handle, setRig, ticks } = await start();
  const render = setRig(pixelAt(1, 'artnet', receiver));
  await ticks(4);
  expect([receiver.packets.length, signals.frames.sent]).toEqual([0, 0]);

  render(9);
  await receiver.received(4);
  await handle.close();
  const { sent, repeated } = signals.frames;
  expect(repeated).toBe(sent - 1);
  expect(handle.health('out')).toEqual({
    state: 'sending',
    destination: `127.0.0.1:${receiver.port}`,
    packetsSent: sent + 4,
    framesSkipped: 0,
    errors: 0,
  });
  const levels = (await receiver.received(sent + 4)).map(({ data }) => data[0]);
  expect(levels).toEqual([...Array(sent).fill(9), 0, 0, 0, 0]);
});

test('blackout works while nothing is being rendered', async () => {
  const receiver = await listen();
  const { signals, setRig } = await start();
  setRig(pixelAt(1, 'artnet', receiver))(9);
  await receiver.next();
  signals.blackout = true;
  expect((await receiver.next(({ data }) => data[0] !== 9)).data).toEqual(Buffer.alloc(512));
  signals.blackout = false;
  expect((await receiver.next(({ data }) => data[0] !== 0)).data[0]).toBe(9);
});

test('a frame goes out with the rig that it was rendered for', async () => {
  const receiver = await listen();
  const { setRig, ticks } = await start();
  setRig(pixelAt(1, 'artnet', receiver))(1);
  await receiver.next();
  const renderSecond = setRig(pixelAt(4, 'artnet', receiver));
  const renderThird = setRig(pixelAt(7, 'artnet', receiver));
  await ticks(3);
  renderSecond(2);
  await receiver.next(({ data }) => data[3] === 2);
  renderThird(3);
  await receiver.next(({ data }) => data[6] === 3);

  const pictures = new Set(receiver.packets.map(({ data }) => data.toString('hex', 0, 9)));
  expect([...pictures]).toEqual(['010101000000000000', '000000020202000000', '000000000000030303']);
  expect(receiver.packets.map(({ sequence }) => sequence)).toEqual(
    receiver.packets.map((_, index) => 1 + (index % 255)),
  );
});

test.each([false, true])('closing ends sACN in the dark (plain sockets: %s)', async (plainSockets) => {
  const receiver = await listen();
  const { handle, setRig } = await start({ plainSockets });
  setRig(pixelAt(1, 'sacn', { host: 'localhost', port: receiver.port }, { fps: 1 }))(9);
  await receiver.next();
  await handle.close();
  await receiver.received(handle.health('out').packetsSent);
  const last = receiver.packets.filter(({ kind }) => kind === 'data').slice(-5);
  expect(last.map(({ data, terminated }) => `${data[0]} ${terminated}`)).toEqual([
    '9 false',
    '0 false',
    '0 true',
    '0 true',
    '0 true',
  ]);
});

test('a worker that dies comes back with its rig and its sequence', async () => {
  const receiver = await listen();
  const { signals, warnings, worker, setRig } = await start();
  const render = setRig(pixelAt(1, 'artnet', receiver));
  render(1);
  await receiver.received(3);
  await worker.terminate();
  const sentBefore = signals.frames.sent;
  render(2);
  const resumed = await receiver.next(({ data }) => data[0] === 2);
  expect(resumed.sequence).toBeGreaterThan(sentBefore);
  expect(warnings).toEqual([expect.stringContaining('restarted')]);
});

test('health names a closed port, and recovers by itself', async () => {
  const dead = await closedPort();
  const { handle, setRig } = await start();
  expect(handle.health('out').state).toBe('idle');
  setRig(pixelAt(1, 'artnet', dead))(1);
  await expect
    .poll(() => handle.health('out').problem, WAIT)
    .toBe(`Nothing is listening on 127.0.0.9:${dead.port}.`);
  await listen(dead);
  await expect.poll(() => handle.health('out').state, WAIT).toBe('sending');
});

test('pacing too slow for the frame rate costs another output no frame, and still ends dark', async () => {
  const [slow, fast] = [await listen(), await listen()];
  const { signals, handle, setRig } = await start();
  const pacing = { packets: 1, gapSeconds: 0.02 };
  const outputs = [output('artnet', slow, { pacing }), output('artnet', fast, { id: 'fast' })];
  setRig(
    rigOf(outputs, [strip('a', 170 * 200, { universe: 0 }), strip('b', 1, { output: 'fast', universe: 0 })]),
  )(9);
  await Promise.all([slow.received(10), fast.received(10)]);
  expect(handle.health('out').framesSkipped).toBeGreaterThan(0);
  await handle.close();
  expect(handle.health('fast').packetsSent).toBeGreaterThanOrEqual(signals.frames.sent);
  await slow.first(({ universe, data }) => universe === 199 && data[0] === 0);
});
