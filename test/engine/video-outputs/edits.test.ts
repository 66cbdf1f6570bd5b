import { expect, test } from 'vitest';
import { framingOf } from '../../../engine/video-outputs/framing.ts';
import { streamTargetOf } from '../../../engine/video-outputs/stream-target.ts';
import { Desk } from '../../support/desk.ts';

// No engine runs here, so nothing is sent to any of these addresses.

test('a stream address is rebuilt from its checked parts', () => {
  const addressOf = (url) => streamTargetOf({ url }).address;
  expect(addressOf('UDP://localhost:5000/')).toBe('udp://127.0.0.1:5000');
  expect(addressOf('srt://127.000.000.010:09000')).toBe('srt://127.0.0.10:9000');
  expect(addressOf('rtmp://127.0.0.1/live/Wall_1')).toBe('rtmp://127.0.0.1/live/Wall_1');
});

test.each([
  [undefined, 'needs one'],
  ['file:out.mp4', 'The protocols are'],
  ['-y', 'The protocols are'],
  ['constructor://127.0.0.1:1', 'The protocols are'],
  ['tcp://127.0.0.1:5000?listen=1', 'no user, query or spaces'],
  ['rtmp://127.0.0.1/live conn=S:1', 'no user, query or spaces'],
  ['udp://0.0.0.0:5000', 'IPv4 address'],
  ['udp://239.1.1.1:5000', 'every machine'],
  ['udp://127.0.0.1', 'port'],
  ['udp://127.0.0.1:70000', 'port'],
  ['rtmp://127.0.0.1', 'needs a path'],
])('the stream address %s is refused', (url, cause) => {
  expect(() => streamTargetOf({ url })).toThrow(cause);
});

test('regions that meet share no pixel, and a missing side follows the shape', () => {
  const canvas = { width: 100, height: 50 };
  const third = (index) =>
    framingOf(canvas, { region: { x: index / 3, y: 0, width: 1 / 3, height: 1 } }).crop;
  expect([0, 1, 2].map(third).map(({ x, width }) => [x, width])).toEqual([
    [0, 33],
    [33, 34],
    [67, 33],
  ]);
  expect(framingOf(canvas, { height: 200 })).toMatchObject({
    size: { width: 400, height: 200 },
    drawn: canvas,
  });
  expect(framingOf(canvas, { width: 10 }).drawn).toEqual({ width: 10, height: 5 });
});

test('one long side neither distorts the picture nor gets past the limit on pixels', () => {
  const canvas = { width: 160, height: 90 };
  for (const wish of [{ width: 8192 }, { height: 8192 }])
    expect(framingOf(canvas, wish).size).toEqual({ width: 4096, height: 2304 });
});

test('a key is never given out, and does not follow a stream to another server', async () => {
  const desk = new Desk();
  const stream = { name: 'Out', kind: 'stream', url: 'rtmp://127.0.0.1/live', key: 'sesame' };
  const { id, ...created } = await desk.call('create_video_output', stream);
  const preset = await desk.call('save_video_output_preset', { name: 'Show' });
  expect(JSON.stringify([created, preset])).not.toContain('sesame');
  expect(await desk.call('update_video_output', { id, fps: 25 })).toMatchObject({ hasKey: true });
  expect(await desk.call('update_video_output', { id, url: 'rtmp://127.0.0.2/live' })).toMatchObject({
    hasKey: false,
  });
  expect(await desk.call('update_video_output', { id, kind: 'page' })).not.toHaveProperty('url');
});

test('fields that do not fit are refused', async () => {
  const desk = new Desk();
  const refusal = async (fields) =>
    (await desk.refusal('create_video_output', { name: 'A', kind: 'page', ...fields })).message;
  expect(await refusal({ url: 'udp://127.0.0.1:1' })).toContain('only a stream');
  expect(await refusal({ region: { x: 0.6, width: 0.5, height: 1 } })).toContain('beyond the canvas');
  expect(await refusal({ width: 8192, height: 8192 })).toContain('4096 × 2304');
});

test('a preset brings back the set of outputs with their ids, and is not overwritten unasked', async () => {
  const desk = new Desk();
  const { id } = await desk.call('create_video_output', { name: 'Wall', kind: 'page', width: 64 });
  await desk.call('save_video_output_preset', { name: '__proto__' });
  await desk.call('delete_video_output', { id });
  await desk.call('create_video_output', { name: 'Tape', kind: 'file' });
  expect((await desk.refusal('save_video_output_preset', { name: '__PROTO__' })).code).toBe('CONFLICT');
  await desk.call('load_video_output_preset', { name: '__proto__' });
  expect(desk.state.rig.videoOutputs).toEqual([
    { id, name: 'Wall', kind: 'page', width: 64, fps: 30, enabled: true },
  ]);
  await desk.call('delete_video_output_preset', { name: '__proto__' });
  expect((await desk.refusal('load_video_output_preset', { name: '__proto__' })).code).toBe('NOT_FOUND');
});
