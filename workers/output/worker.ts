import { parentPort, workerData } from 'node:worker_threads';
import { withChanges } from '../shared/changes.ts';
import { now } from '../shared/clock.ts';
import { FrameExchange } from '../shared/frame-exchange.ts';
import { releaseOldRigs } from '../shared/old-rigs.ts';
import { RAISED, raiseThreadPriority, requestShortTurns } from '../shared/priority.ts';
import { Pulse, SLOW_WORK_SECONDS } from '../shared/pulse.ts';
import { Signals } from '../shared/signals.ts';
import { DMX_FPS, type OutputCommand, type OutputReport, type OutputWorkerData } from './contract.ts';
import { FrameClock } from './frame-clock.ts';
import { ON_LINUX, requestRealTimePriority } from './linux.ts';
import { Inspections } from './merge/inspections.ts';
import { Merge } from './merge/merge.ts';
import { FixtureModulation } from './merge/modulation.ts';
import { Sender, type Prepared } from './sender.ts';

const FLUSH_SECONDS = 0.001;
/** This close to a deadline, commands wait until the frame has gone. */
const GUARD_SECONDS = 0.004;
/** Edits may come faster than frames, and the renderer may then be a few rigs behind. */
const MAX_WAITING_RIGS = 4;
/** Pacing that is slower than this would keep the farewell from being sent before the worker is stopped. */
const PACED_FAREWELL_MS = 1500;
/** A frame that is this much overdue counts as a hang. */
const HANG_SECONDS = 2;

const {
  signals: signalMemory,
  pulse: pulseMemory,
  doorbell,
  ...sendOptions
} = workerData as OutputWorkerData;
const report = (message: OutputReport) => parentPort!.postMessage(message);
const signals = new Signals(signalMemory);
const pulse = new Pulse(pulseMemory);
const sender = new Sender({
  ...sendOptions,
  frameNumber: signals.frames.sent,
  onHealth: (destination, code) => report({ kind: 'health', destination, code }),
});

const inspections = new Inspections((id, time, blackout) =>
  report({ kind: 'inspected', id, time, blackout }),
);
const modulation = new FixtureModulation(signals.audio);

let clock = new FrameClock(now(), DMX_FPS);
let showing: FrameExchange | undefined;
/** Takes over from `showing` with its first frame. */
let renewed: FrameExchange | undefined;
let merge: Merge | undefined;
/** Rigs whose first frame has yet to come, oldest first. */
let waiting: { prepared: Prepared; frames: FrameExchange; merge: Merge }[] = [];
let closing = false;

function obey(command: OutputCommand): void {
  if (closing) return;
  if (command.kind === 'close') {
    closing = true;
    waiting = [];
    clock = new FrameClock(Math.min(clock.deadline, now() + 1 / DMX_FPS), DMX_FPS);
    sender.finish();
    setTimeout(() => sender.stopPacing(), PACED_FAREWELL_MS);
    return;
  }
  if (command.kind === 'inspect') return inspections.add(command);
  if (command.kind === 'surroundings')
    return void (modulation.surroundings = withChanges(modulation.surroundings, command.changes));
  if (command.kind === 'merge') return (waiting.at(-1)?.merge ?? merge)?.setPlan(command.merge);
  if (command.kind === 'frames') return renewFrames(new FrameExchange(command.frames));
  pulse.beat(SLOW_WORK_SECONDS);
  waiting = waiting.slice(1 - MAX_WAITING_RIGS);
  const earlier = waiting.map(({ prepared }) => prepared);
  sender.fps = command.fps;
  const next = new Merge(command, command.merge, modulation);
  const prepared = sender.prepare(command.routes, command.counters, earlier, next);
  waiting.push({ prepared, frames: new FrameExchange(command.frames), merge: next });
  clock.setRate(command.fps);
}

function renewFrames(frames: FrameExchange): void {
  const newest = waiting.at(-1);
  if (newest) newest.frames = frames;
  else renewed = frames;
  setImmediate(releaseOldRigs, frames.current.buffer);
}

/** Takes the newest frame there is, and with it the rig that it was rendered for. */
function takeFrame(): boolean {
  for (let index = waiting.length - 1; index >= 0; index--) {
    const { prepared, frames } = waiting[index]!;
    if (!frames.take() && !frames.hasCurrent) continue;
    sender.adopt(prepared);
    showing = frames;
    renewed = undefined;
    merge = waiting[index]!.merge;
    setImmediate(releaseOldRigs, frames.current.buffer);
    waiting = waiting.slice(index + 1);
    return true;
  }
  const frames = renewed ?? showing;
  if (!frames?.take()) return false;
  showing = frames;
  renewed = undefined;
  return true;
}

function tick(): void {
  const started = now();
  const fresh = takeFrame();
  const time = clock.deadline;
  if (showing) {
    const { blackout } = signals;
    merge?.step(showing.current, showing.dimmer, blackout, time);
    // Counted first, so that a thread which follows this one never uses a sequence number again.
    if (!closing) signals.countSent(!fresh);
    sender.send(blackout ? undefined : showing.current, showing.dimmer);
    if (!closing) signals.timing.recordTick(time, started, now(), !fresh);
  }
  clock.advance(now());
  if (!closing) signals.requestFrame(clock.deadline, clock.period);
  if (merge && waiting.length === 0) inspections.serve(merge, fresh, time, clock.deadline - clock.period / 2);
}

/** True at the deadline; false if the event loop should turn first, for a command or a full socket. */
function sleep(): boolean {
  while (now() < clock.deadline) {
    sender.flush();
    const { congested, resumeAt } = sender;
    const wakeAt = Math.min(clock.deadline, resumeAt, congested ? now() + FLUSH_SECONDS : Infinity);
    // Timers are only good to a millisecond or two.
    Atomics.wait(doorbell, 0, 0, (wakeAt - now()) * 1000);
    const rung = Atomics.exchange(doorbell, 0, 0) === 1;
    if ((congested && wakeAt < clock.deadline) || (rung && clock.deadline - now() > GUARD_SECONDS))
      return false;
  }
  return true;
}

function turn(): void {
  if (closing && sender.silent) process.exit();
  pulse.beat(clock.period + HANG_SECONDS);
  if (sleep()) tick();
  setImmediate(turn);
}

parentPort!.on('message', obey);
if (ON_LINUX && !requestRealTimePriority()) {
  raiseThreadPriority(RAISED.output);
  requestShortTurns();
}
report({ kind: 'started' });
turn();
