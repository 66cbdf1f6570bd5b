import { createSocket } from 'node:dgram';
import { protocol } from 'artnet-protocol';
import { describe, expect, test } from 'vitest';
import { Receiver } from '../../bench/receiver/handle.ts';
import { Tally } from '../../bench/receiver/tally.ts';
import { now } from '../../workers/shared/clock.ts';

const packet = (universe, sequence, levels = [0, 0]) =>
  new protocol.ArtDmx(sequence, 0, universe, levels).encode();

/** Losses counted over 300 frames of 3 universes, whose sequence wraps on the way. */
function lostWhen(arrives) {
  const tally = new Tally(3, false);
  for (let frame = 0; frame < 300; frame++) {
    for (const universe of [0, 1, 2].filter((universe) => arrives(frame, universe))) {
      const bytes = packet(universe, (frame % 255) + 1);
      tally.add({ bytes, arrival: () => frame }, 0, bytes.length);
    }
  }
  return tally.lost();
}

describe('losses', () => {
  test('a whole stream has none', () => {
    expect(lostWhen(() => true)).toBe(0);
  });

  test('nor has one that counting joins and leaves in mid-frame', () => {
    expect(lostWhen((frame, universe) => frame * 3 + universe >= 1 && frame * 3 + universe < 899)).toBe(0);
  });

  test('gaps are counted, across the wrap too', () => {
    expect(lostWhen((frame, universe) => universe !== 1 || ![7, 254, 255].includes(frame))).toBe(3);
    expect(lostWhen((frame) => frame !== 100)).toBe(3);
  });

  test('so is a universe that stops or never comes, less the frame that may be cut', () => {
    expect(lostWhen((frame, universe) => universe !== 2 || frame < 290)).toBe(9);
    expect(lostWhen((_, universe) => universe !== 2)).toBe(299);
  });
});

test.runIf(process.platform === 'linux')('the receiver reports what arrived, and when', async () => {
  await using receiver = new Receiver();
  const port = await receiver.call('port');
  await receiver.call('begin', { universes: 2, keepsPicture: true });
  const socket = createSocket('udp4');
  const send = (bytes) => new Promise((resolve) => socket.send(bytes, port, '127.0.0.1', resolve));

  // While it is stopped, only the kernel can know when a packet came.
  receiver.process.kill('SIGSTOP');
  const before = now();
  for (const [index, level] of [0, 9, 9].entries()) {
    await send(packet(0, index + 1, [0, level]));
    await send(packet(1, index + 1, [index, 7]));
  }
  await new Promise((resolve) => socket.close(() => setTimeout(resolve, 50)));
  const after = now();
  await new Promise((resolve) => setTimeout(resolve, 50));
  receiver.process.kill('SIGCONT');

  const { frames, packets, lost, picture } = await receiver.read();
  expect({ packets, lost }).toEqual({ packets: 6, lost: 0 });
  expect(frames).toMatchObject([
    { dark: true },
    { dark: false, changed: true },
    { dark: false, changed: false },
  ]);
  expect([...picture.subarray(0, 2), ...picture.subarray(510, 512)]).toEqual([0, 9, 2, 7]);
  expect(frames[0].time).toBeGreaterThan(before - 0.02);
  expect(frames[2].time).toBeLessThan(after);
});
