import { parentPort, workerData } from 'node:worker_threads';
import { Analyser } from '../../engine/audio/analyser.ts';
import type { AudioStatus } from '../../engine/audio/schema.ts';
import { messageOf } from '../../engine/refusal.ts';
import { Backoff } from '../shared/backoff.ts';
import { now } from '../shared/clock.ts';
import { countRestart } from '../shared/restarts.ts';
import { Signals } from '../shared/signals.ts';
import { capture, CAPTURE_RATE } from './capture.ts';
import type { AudioWorkerData, FromAudio, ToAudio } from './messages.ts';

const RETRY_SECONDS = { first: 0.25, longest: 2 };
/** An ffmpeg that gives nothing for this long is started again: before its first samples, and after. */
const STALL_SECONDS = { before: 20, after: 3 };
/** After a gap this long, silence is heard in place of the missing samples, so that no level sticks. */
const GAP_SECONDS = 0.3;
const FILL_MS = 20;
/** By then the levels have fallen, and beat tracking knows of a break. */
const FILLED_SECONDS = 3;
const FULL_SCALE = 32_768;

const data = workerData as AudioWorkerData;
const { audio } = new Signals(data.signals);
const post = (message: FromAudio) => parentPort!.postMessage(message);

let analyser = new Analyser(CAPTURE_RATE, data.settings);
let status: AudioStatus = { state: 'waiting', bpm: null, locked: false };
let heardAt = -Infinity;
let filledSeconds = FILLED_SECONDS;
let attempt = new AbortController();
const stop = new AbortController();

function report(state: AudioStatus['state'], problem?: string): void {
  const { beat, locked } = analyser.beats;
  const bpm = beat ? Math.round(beat.bpm * 100) / 100 : null;
  if (state === status.state && problem === status.problem && bpm === status.bpm && locked === status.locked)
    return;
  post({ type: 'status', status: (status = { state, problem, bpm, locked }) });
}

function hear(samples: Float32Array, sampleRate: number): void {
  if (sampleRate !== analyser.sampleRate) analyser = new Analyser(sampleRate, analyser.settings);
  heardAt = now();
  filledSeconds = 0;
  analyser.hear(samples);
  audio.write(analyser.frame);
  // After the levels are out, as it can take some milliseconds.
  const beat = analyser.beats.think(analyser.settings.bpmRange);
  if (beat) post({ type: 'beat', beat: { bpm: beat.bpm, time: heardAt - beat.secondsSinceBeat } });
  report('live');
}

function fillGap(): void {
  if (now() - heardAt < GAP_SECONDS || filledSeconds >= FILLED_SECONDS) return;
  const seconds = Math.min(FILLED_SECONDS, now() - heardAt - GAP_SECONDS);
  analyser.hear(new Float32Array(Math.round(analyser.sampleRate * (seconds - filledSeconds))));
  filledSeconds = seconds;
  audio.write(analyser.frame);
  report(status.state === 'live' ? 'waiting' : status.state, status.problem);
}

/** One run of ffmpeg. Gives the reason that it ended. */
async function listen(): Promise<string> {
  const own = (attempt = new AbortController());
  const started = now();
  const isStalled = () =>
    heardAt > started ? now() - heardAt > STALL_SECONDS.after : now() - started > STALL_SECONDS.before;
  const watchdog = setInterval(() => isStalled() && own.abort(), 500);
  try {
    for await (const samples of capture(data.settings, data.libraryFolder, own.signal)) {
      own.signal.throwIfAborted();
      hear(samples, CAPTURE_RATE);
    }
    return 'It has ended.';
  } catch (error) {
    return own.signal.aborted ? 'It has stopped sending.' : messageOf(error);
  } finally {
    clearInterval(watchdog);
  }
}

async function keepListening(): Promise<void> {
  const { source, file, device } = data.settings;
  const label = source === 'file' ? `The file "${file}"` : `The device "${device || 'default'}"`;
  const backoff = new Backoff(RETRY_SECONDS);
  for (;;) {
    const started = now();
    report('lost', `${label} gives no sound. ${await listen()}`);
    if (heardAt > started + RETRY_SECONDS.longest) backoff.reset();
    if (!(await backoff.wait(stop.signal))) return;
    countRestart('ffmpeg');
  }
}

parentPort!.on('message', (message: ToAudio) => {
  if (message.type === 'settings') analyser.settings = message.settings;
  else if (message.type === 'samples') {
    const samples = Float32Array.from(message.samples, (sample) => sample / FULL_SCALE);
    hear(samples, message.sampleRate);
  } else {
    // The thread ends by itself once ffmpeg has gone, so the device is free for the next one.
    stop.abort();
    attempt.abort();
    parentPort!.close();
  }
});
setInterval(fillGap, FILL_MS).unref();
if (data.settings.source !== 'socket') void keepListening();
