import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { childrenOf, INJECTABLE, injectFault, killChildren } from '../../../bench/soak/inject/inject.ts';
import { ffmpeg, LOSSLESS } from '../../support/clips.ts';
import { startEngine, temporaryFolder } from '../../support/engine.ts';
import { startReceiver } from '../../support/udp-receiver.ts';
import { decodeVideo } from '../../support/video.ts';
import { addWall, flatShader, showColor } from '../../support/wall.ts';

const until = (read) => expect.poll(read, { timeout: 30_000, interval: 50 });
const FRAMES = 6000;

let engine, receiver, output;
const restartsOf = async (part) => (await engine.call('get_status')).restarts[part];

/** Does it, and waits until the engine has counted one more restart of the part. */
async function restarted(part, inject) {
  const before = await restartsOf(part);
  await inject();
  await until(() => restartsOf(part)).toBeGreaterThan(before);
}
const killThread = (name, part = name) => restarted(part, () => injectFault(engine.pid, 'kill', name));

async function killFfmpeg() {
  await until(() => childrenOf(engine.pid, 'ffmpeg').length).toBe(1);
  await restarted('ffmpeg', () => killChildren(engine.pid, 'ffmpeg'));
}

beforeAll(async () => {
  const data = temporaryFolder();
  const library = join(data, 'library');
  mkdirSync(library);
  // Each frame shows its own number. It is too long to be kept whole, so its decoder stays.
  const numbered = `color=s=2x2:r=100,format=gbrp,geq=r='floor(N/256)':g='mod(N,256)':b=200,scale=64:64:flags=neighbor`;
  await Promise.all([
    ffmpeg([
      '-f',
      'lavfi',
      '-i',
      numbered,
      '-frames:v',
      `${FRAMES}`,
      ...LOSSLESS.split(' '),
      join(library, 'count.mp4'),
    ]),
    ffmpeg(['-f', 'lavfi', '-i', 'sine=100:d=5', join(library, 'tone.wav')]),
  ]);
  [engine, receiver] = await Promise.all([startEngine({ data, nodeOptions: INJECTABLE }), startReceiver()]);
  output = await addWall(engine, receiver, 'sacn');
});
afterAll(() => Promise.all([engine.close(), receiver.close()]));

test('a new output thread goes on as the same source, with scenes, overrides and blackout', async () => {
  await showColor(engine, 'red');
  const settings = [{ fixture: 'Wall', attributes: { color: 'blue' } }];
  const scene = await engine.call('record_scene', { name: 'Blue', settings });
  await engine.call('recall_scene', { id: scene.id, fadeSeconds: 0 });
  await engine.call('set_channel_overrides', { output, universe: 1, channels: [{ channel: 4, value: 77 }] });
  const levelsOf = ({ data }) => [...data.subarray(0, 6)].join();
  const sentTo = `0100007F:${receiver.port.toString(16).toUpperCase().padStart(4, '0')} 01 `;
  const sockets = () => readFileSync('/proc/net/udp', 'utf8').split(sentTo).length - 1;

  for (const [fault, blackout, levels] of [
    ['kill', false, '0,0,255,77,0,255'],
    ['crash', true, '0,0,0,0,0,0'],
    ['loop', false, '0,0,255,77,0,255'],
  ]) {
    await engine.call('set_globals', { blackout });
    const first = await receiver.next((packet) => levelsOf(packet) === levels);
    await restarted('output', () => injectFault(engine.pid, fault, 'output'));
    await receiver.received(receiver.packets.length + 5);
    const packets = receiver.packets
      .slice(receiver.packets.indexOf(first))
      .filter(({ kind }) => kind === 'data');
    const seen = packets.map((packet) => `${packet.cid} ${packet.terminated} ${levelsOf(packet)}`);
    expect(new Set(seen)).toEqual(new Set([`${first.cid} false ${levels}`]));
    const steps = packets.slice(1).map(({ sequence }, index) => (sequence - packets[index].sequence) & 255);
    expect(steps.filter((step) => step !== 1 && step !== 2)).toEqual([]);
    expect(sockets()).toBe(1);
  }
  await engine.call('set_globals', { blackout: false });
  await engine.call('release_scene', { id: scene.id, fadeSeconds: 0 });
  await engine.call('release_channel_overrides');
});

test('previews work after the pool has lost its thread', async () => {
  await killThread('pool');
  expect((await engine.picture()).at(0, 0)).toEqual([255, 0, 0]);
});

test('a new look is compiled although its process is killed', async () => {
  const { path } = await engine.call('create_shader', { name: 'cyan', source: flatShader('0.0, 1.0, 1.0') });
  await restarted('backstage', async () => {
    // Stopped, it is sure to be killed with the job in hand.
    for (const pid of childrenOf(engine.pid, 'backstage')) process.kill(pid, 'SIGSTOP');
    await engine.call('activate_content', { path, fadeSeconds: 0 });
    await receiver.received(receiver.packets.length + 5);
    killChildren(engine.pid, 'backstage');
  });
  await receiver.next(({ data }) => data[0] === 0 && data[1] === 255 && data[2] === 255);
});

test('a clip plays on from its place when ffmpeg or the media worker dies, and again under a new renderer', async () => {
  const frameOf = ({ data }) => (data[2] === 200 ? data[0] * 256 + data[1] : NaN);
  // More frames than the ring and the pipe hold.
  async function playsOn() {
    const frame = frameOf(await receiver.next((packet) => frameOf(packet) >= 0));
    await receiver.next((packet) => frameOf(packet) > frame + 40);
  }
  await engine.call('activate_content', { path: '/media/count.mp4', fadeSeconds: 0 });
  await playsOn();
  const from = receiver.packets.length;
  await killFfmpeg();
  await playsOn();
  await killThread('media');
  await playsOn();
  const frames = receiver.packets
    .slice(from)
    .filter(({ kind }) => kind === 'data')
    .map(frameOf);
  // A successor may begin among the frames that have played out meanwhile, but never at the clip's start.
  expect(frames.filter((frame) => !(frame > 20))).toEqual([]);

  await killThread('render', 'renderer');
  await engine.picture();
  await playsOn();
  await until(() => childrenOf(engine.pid, 'ffmpeg').length).toBe(1);
  await showColor(engine, 'lime');
  await until(() => childrenOf(engine.pid, 'ffmpeg')).toEqual([]);
});

test('audio comes back when its ffmpeg or its thread dies', async () => {
  const heard = () =>
    until(() => engine.call('get_audio')).toMatchObject({ state: 'live', inputDecibels: -18 });
  await engine.call('update_settings', { audio: { enabled: true, source: 'file', file: 'tone.wav' } });
  await heard();
  await killFfmpeg();
  await heard();
  await killThread('audio');
  await heard();
  await engine.call('update_settings', { audio: { enabled: false } });
  await until(() => childrenOf(engine.pid, 'ffmpeg')).toEqual([]);
});

test('a recording goes on in a new file when its ffmpeg or thread dies, and unbroken under a new renderer', async () => {
  const { id } = await engine.call('create_video_output', { name: 'Tape', kind: 'file' });
  const health = async () => (await engine.call('get_video_output', { id })).health;
  async function records() {
    const { framesSent } = await health();
    await until(async () => (await health()).framesSent).toBeGreaterThan(framesSent + 10);
  }
  await records();
  await killFfmpeg();
  await records();
  await killThread('video');
  await records();
  await killThread('render', 'renderer');
  await records();
  expect((await health()).restarts).toBe(2);
  await engine.stop();

  const folder = join(engine.data, 'recordings');
  const { times, at } = await decodeVideo(join(folder, readdirSync(folder).sort().at(-1)));
  expect(times.length).toBeGreaterThan(20);
  expect(times.filter((_, frame) => at(frame)[1] < 250)).toEqual([]);
});
