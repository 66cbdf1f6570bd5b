import { expect, onTestFinished, test } from 'vitest';
import { startEngine } from '../../support/engine.ts';
import { startReceiver } from '../../support/udp-receiver.ts';
import { addWall } from '../../support/wall.ts';

const startsWith = (bytes) => (packet) => bytes.every((byte, index) => packet.data[index] === byte);

test('a missed entry plays its timeline to the wire after a restart, and is audited', async () => {
  const receiver = await startReceiver();
  let engine = await startEngine();
  onTestFinished(() => Promise.all([engine.close(), receiver.close()]));
  await addWall(engine, receiver);
  for (const color of ['#ff0000', '#00c800'])
    await engine.call('record_cue', {
      contents: { source: { path: '/sources/solid' }, palette: [color, color] },
    });
  const held = (address, value) => ({ address, keyframes: [{ time: 0, value }] });
  const { id } = await engine.call('create_timeline', {
    name: 'Night',
    seconds: 7200,
    cues: [
      { time: 0, cue: 1 },
      { time: 1800, cue: 2 },
    ],
    tracks: [held('master/dimmer', 0.5), held('fixture/Wall/blue', 0.4)],
  });
  await engine.call('update_schedule', { timeZone: 'UTC' });
  const at = new Date(Date.now() - 3_600_000).toISOString().slice(11, 19);
  const actions = [{ operation: 'play_timeline', input: { id } }];
  await engine.call('create_schedule_entry', { name: 'Evening', when: { at }, actions });

  await engine.stop();
  engine = await startEngine({ data: engine.data });
  await receiver.next(startsWith([0, 100, 51]));
  await engine.call('seek_timeline', { id, position: 10 });
  await receiver.next((packet) => Math.abs(packet.data[0] - 127.5) < 1 && packet.data[1] === 0);
  const { items } = await engine.call('list_audit_log', { search: 'schedule play_timeline' });
  expect(items[0]).toMatchObject({ surface: 'schedule', name: 'local', operation: 'play_timeline' });
}, 60_000);
