import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../../workers/shared/clock.ts';
import { receiveUntil } from '../paced-run.ts';
import { FRAME_MS, universeCount } from '../workload.ts';
import type { LedloomSetup } from './start.ts';

/** Waits a few frames and a random part of one, so that requests meet every phase of the frame. */
export function randomPhase(): Promise<void> {
  return sleep((3 + Math.random()) * FRAME_MS);
}

/**
 * Milliseconds from a request being sent to the first packet that it turns dark or lights up.
 * Darkness is the sign because it can be told while the look keeps moving.
 */
export async function timeToWire(
  { receiver, workload }: LedloomSetup,
  turns: 'dark' | 'lit',
  request: () => Promise<unknown>,
) {
  await receiver.call('begin', { universes: universeCount(workload) });
  await receiveUntil(receiver, ({ frames }) => frames.length > 0);
  await randomPhase();
  const sentAt = now();
  await request();
  const shows = ({ dark }: { dark: boolean }) => dark === (turns === 'dark');
  const { frames, lost } = await receiveUntil(receiver, (seen) => seen.frames.some(shows));
  const ms = (frames.find(shows)!.time - sentAt) * 1000;
  if (ms < 0) throw new Error(`The LEDs were ${turns} before the request was sent.`);
  return { ms, lost };
}
