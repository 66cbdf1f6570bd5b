import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { INJECTABLE, injectFault } from '../../../bench/soak/inject/inject.ts';
import { addLargeGrid, treacherousShader, WORST } from '../../../bench/soak/inject/treacherous.ts';
import { startEngine } from '../../support/engine.ts';
import { startReceiver } from '../../support/udp-receiver.ts';
import { addWall } from '../../support/wall.ts';

vi.setConfig({ testTimeout: 120_000 });
const PATIENT = { timeout: 60_000, interval: 50 };
const CLOCK = '/*{}*/ void main() { gl_FragColor = vec4(fract(TIME), 0.2, 1.0, 1.0); }';

let engine, receiver;
const status = () => engine.call('get_status');
const isClock = ({ data }) => data[1] === 51 && data[2] === 255;
const isTreacherous = ({ data }) => data[0] === 255 && data[1] === 255;

async function expectClockToMove() {
  const { data } = await receiver.next(isClock, 60);
  await receiver.next((packet) => isClock(packet) && packet.data[0] !== data[0], 60);
}

/** No packet from index `from` on is missing. Art-Net numbers them from 1 to 255. */
function expectUnbroken(from) {
  const numbers = receiver.packets.slice(from).map(({ sequence }) => sequence);
  expect(numbers).toEqual(numbers.map((_, index) => 1 + ((numbers[0] - 1 + index) % 255)));
}

/** The niceness of each of the engine's llvmpipe threads. */
function drawingThreads() {
  const stats = readdirSync(`/proc/${engine.pid}/task`).map((id) =>
    readFileSync(`/proc/${engine.pid}/task/${id}/stat`, 'utf8').split(' '),
  );
  return stats.filter(([, name]) => name.startsWith('(llvmpipe')).map((fields) => Number(fields[18]));
}

beforeAll(async () => {
  [engine, receiver] = await Promise.all([
    startEngine({ nodeOptions: INJECTABLE, args: ['--software'] }),
    startReceiver(),
  ]);
  await addWall(engine, receiver);
  await engine.call('create_shader', { name: 'ticker', source: CLOCK });
  await engine.call('create_shader', { name: 'bad', source: treacherousShader('1.0, 1.0, 0.0') });
  await engine.call('record_cue', { number: 1, contents: { source: { path: '/sources/ticker' } } });
  await engine.call('record_cue', {
    number: 2,
    contents: { source: { path: '/sources/bad', parameters: WORST } },
  });
  await engine.call('go_cue', { number: 1, fadeSeconds: 0 });
  await expectClockToMove();
});
afterAll(async () => {
  await Promise.all([engine.stop('SIGKILL'), receiver.close()]);
  rmSync(engine.data, { recursive: true });
});

test('a renderer that dies is replaced, with no packet missing or dark, and its look is not blamed', async () => {
  const from = receiver.packets.length;
  for (const [index, fault] of ['crash', 'kill'].entries()) {
    await injectFault(engine.pid, fault, 'render');
    await expect.poll(async () => (await status()).restarts.renderer, PATIENT).toBe(index + 1);
    expect((await engine.picture()).at(0, 0).slice(1)).toEqual([51, 255]);
    await expectClockToMove();
  }
  expect(receiver.packets.slice(from).every(isClock)).toBe(true);
  expectUnbroken(from);
  expect((await status()).setAside).toEqual([]);
});

test('a look that hangs the renderer twice is set aside, while packets and blackout go on', async () => {
  await addLargeGrid(engine);
  const from = receiver.packets.length;
  await engine.call('go_cue', { number: 2, fadeSeconds: 0 });
  await expect
    .poll(async () => (await engine.call('get_frame_timing', { seconds: 1 })).total.rendered, PATIENT)
    .toBe(0);
  await engine.call('set_globals', { blackout: true });
  await receiver.next(({ data }) => data.every((level) => level === 0));
  await engine.call('set_globals', { blackout: false });
  await receiver.next(isClock);

  await expect.poll(async () => (await status()).setAside, PATIENT).toMatchObject([{ look: '/sources/bad' }]);
  await expectClockToMove();
  expectUnbroken(from);
  const { restarts, warnings, setAside } = await status();
  const { message } = setAside[0];
  expect(restarts.renderer).toBe(4);
  expect(warnings.slice(-2)).toMatchObject([
    { message: 'The renderer hung while drawing /sources/bad and is being restarted.', count: 2 },
    { message },
  ]);
  expect((await engine.call('get_live_state')).warnings).toEqual([message]);
  expect((await engine.call('go_cue', { number: 2 })).warnings).toEqual([message]);
  expect((await engine.picture({ width: 8 })).at(0, 0).slice(1)).toEqual([51, 255]);

  // Two sets have been left behind, and one draws.
  const threads = drawingThreads();
  expect(threads.filter((niceness) => niceness === 19).length).toBe((threads.length * 2) / 3);
});

test('it is let back in when its shader is edited, or on request', async () => {
  await engine.call('update_source', { parameters: { a: 0 } });
  await engine.call('update_shader', { path: '/sources/bad', source: treacherousShader('0.0, 1.0, 0.0') });
  await receiver.next(({ data }) => data[0] === 0 && data[1] === 255, 60);
  expect((await status()).setAside).toEqual([]);

  await engine.call('undo');
  await receiver.next(({ data }) => data[0] === 0 && data[1] === 255);
  expect(await engine.call('readmit_looks', {}, { dryRun: true })).toEqual({ readmitted: ['/sources/bad'] });
  expect(await engine.call('readmit_looks')).toEqual({ readmitted: ['/sources/bad'] });
  await receiver.next(isTreacherous, 60);
  expect((await status()).setAside).toEqual([]);
});

test('threads that are stuck do not keep the engine from stopping', async () => {
  expect((await engine.stop()).code).toBe(0);
  await expect.poll(() => receiver.packets.at(-1).data).toEqual(Buffer.alloc(512));
});
