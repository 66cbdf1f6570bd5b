import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../workers/shared/clock.ts';
import { treeUsage } from './process-tree.ts';
import type { Receiver, Reception } from './receiver/handle.ts';
import { intervalErrors, meanRate, percentile } from './statistics.ts';
import { FPS, universeCount, type Workload } from './workload.ts';

const PATIENCE_SECONDS = 30;

/** Ledloom or the baseline, sending a workload that stands still at time 0 until `play`. */
export interface Player {
  pid: number;
  play(): Promise<unknown>;
  counts(): Promise<{ rendered: number; repeated: number }>;
}

export interface Setup<P extends Player = Player> {
  player: P;
  receiver: Receiver;
  workload: Workload;
}

export interface Timing {
  warmUpSeconds: number;
  seconds: number;
  /** Done over and over while measuring. */
  meanwhile?: () => Promise<unknown>;
}

export type Figures = Awaited<ReturnType<typeof measure>>;

export interface PacedRun {
  stillPicture: Uint8Array;
  figures: Figures;
}

export async function runPaced(setup: Setup, timing: Timing): Promise<PacedRun> {
  await setup.receiver.call('begin', { universes: universeCount(setup.workload), keepsPicture: true });
  // The third frame begins only when the second, the first that is surely whole, is in.
  const { picture } = await receiveUntil(setup.receiver, ({ frames }) => frames.length >= 3);
  await setup.player.play();
  await sleep(timing.warmUpSeconds * 1000);
  return { stillPicture: picture, figures: await measure(setup, timing) };
}

export async function receiveUntil(receiver: Receiver, isEnough: (seen: Reception) => boolean) {
  const deadline = now() + PATIENCE_SECONDS;
  while (now() < deadline) {
    // Arrivals carry the kernel's time, so asking seldom loses nothing and disturbs less.
    await sleep(100);
    const seen = await receiver.read();
    if (isEnough(seen)) return seen;
  }
  throw new Error(`The packets expected did not arrive in ${PATIENCE_SECONDS} s.`);
}

async function measure({ player, receiver, workload }: Setup, timing: Timing) {
  const { meanwhile = () => sleep(1000) } = timing;
  await receiver.call('begin', { universes: universeCount(workload) });
  const before = { ...(await player.counts()), ...treeUsage(player.pid), time: now() };
  let { residentMb, summedResidentMb } = before;
  while (now() < before.time + timing.seconds) {
    await meanwhile();
    const usage = treeUsage(player.pid);
    residentMb = Math.max(residentMb, usage.residentMb);
    summedResidentMb = Math.max(summedResidentMb, usage.summedResidentMb);
  }
  const after = { ...(await player.counts()), ...treeUsage(player.pid), time: now() };
  const { frames, packets, lost } = await receiver.read();

  const rendered = after.rendered - before.rendered;
  const fresh = frames.slice(1).filter((frame) => frame.changed).length;
  if (fresh === 0) throw new Error('The picture on the wire did not move.');
  const times = frames.map((frame) => frame.time);
  const seconds = after.time - before.time;
  // The second count shows a stream that stopped before the end.
  const due = Math.max(Math.round((times.at(-1)! - times[0]!) * FPS), Math.floor(seconds * FPS) - 2);
  const rate = meanRate(times);
  const errors = intervalErrors(times, 1 / FPS);
  return {
    seconds,
    rendered,
    cpuMsPerFrame: (after.cpuMs - before.cpuMs) / rendered,
    residentMb,
    summedResidentMb,
    /** Of the frames due, those that brought no new picture: repeated or never sent. */
    repeatedPercent: (100 * Math.max(due - fresh, after.repeated - before.repeated)) / due,
    /** The same, for a picture that need not change in every frame. */
    latePercent: (100 * (Math.max(0, due - frames.length) + after.repeated - before.repeated)) / due,
    newPicturesPerSecond: fresh / (times.at(-1)! - times[0]!),
    rate,
    rateErrorPercent: 100 * Math.abs(rate / FPS - 1),
    p99IntervalErrorMs: percentile(errors, 0.99) * 1000,
    worstIntervalErrorMs: percentile(errors, 1) * 1000,
    packets,
    lost,
  };
}
