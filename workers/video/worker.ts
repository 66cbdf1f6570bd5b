import { parentPort, workerData } from 'node:worker_threads';
import { ivfFrame, ivfHeader } from '../../engine/formats/ivf.ts';
import { messageOf } from '../../engine/refusal.ts';
import { streamTargetOf } from '../../engine/video-outputs/stream-target.ts';
import { outputOf } from '../media/ffmpeg.ts';
import { lowerThreadPriority, NICENESS } from '../shared/priority.ts';
import { FROM_IVF, GROWING_MP4, jpegs, liveH264, sentTo } from './codecs.ts';
import type { EncoderData, FromEncoder } from './messages.ts';
import { record } from './recording.ts';
import { TapSlot } from './tap.ts';

// One run of one output's ffmpeg. The thread ends with it, and any message asks it to finish.

const STALL_SECONDS = 10;
const FINISH_SECONDS = 3;
const END_OF_JPEG = Buffer.from([0xff, 0xd9]);

const { output, tap, folder, taken } = workerData as EncoderData;
const post = (message: FromEncoder) => parentPort!.postMessage(message);
const slot = new TapSlot(tap);
const abort = new AbortController();
let finishing = false;

lowerThreadPriority(NICENESS.video);

parentPort!.once('message', () => {
  finishing = true;
  slot.close();
  setTimeout(() => abort.abort(), FINISH_SECONDS * 1000).unref();
});

/** A picture is asked for only when ffmpeg has taken the one before. */
async function* frames(): AsyncGenerator<Uint8Array> {
  yield ivfHeader(tap.drawn, tap.fps);
  const stalled = () => abort.abort(new Error(`No frame could be sent for ${STALL_SECONDS} s.`));
  for (let first, number; !finishing && (number = await slot.next()) !== undefined;) {
    const timer = setTimeout(stalled, STALL_SECONDS * 1000).unref();
    yield ivfFrame(slot.pixels, number - (first ??= number));
    clearTimeout(timer);
    if (output.kind !== 'stream') taken[0]!++;
  }
}

/** Inside a JPEG's data every 0xFF is followed by 0, so the end marker cannot appear by chance. */
async function postJpegs(chunks: AsyncIterable<Buffer>): Promise<void> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    let from = Math.max(0, rest.length - 1);
    rest = Buffer.concat([rest, chunk]);
    for (let end; (end = rest.indexOf(END_OF_JPEG, from)) >= 0; from = 0) {
      post({ type: 'jpeg', bytes: new Uint8Array(rest.subarray(0, end + END_OF_JPEG.length)) });
      rest = rest.subarray(end + END_OF_JPEG.length);
    }
  }
}

async function run(): Promise<void> {
  const encode = (options: string[]) => outputOf('ffmpeg', [...FROM_IVF, ...options], abort.signal, frames());
  if (output.kind === 'mjpeg') return postJpegs(encode(jpegs(tap.size)));
  const video = liveH264(tap.size, tap.fps, output.kilobitsPerSecond);
  if (output.kind === 'file')
    return record(encode([...video, ...GROWING_MP4]), folder, output.name, (path) =>
      post({ type: 'file', path }),
    );
  // The pipe takes small frames for seconds while ffmpeg still tries to connect, so here its own count is used.
  const before = taken[0]!;
  for await (const progress of encode([...video, '-progress', 'pipe:1', ...sentTo(streamTargetOf(output))])) {
    const [, count] = /^frame=(\d+)\n/m.exec(String(progress)) ?? [];
    if (count) taken[0] = before + Number(count);
  }
}

// Waiting on shared memory does not keep a thread alive.
parentPort!.ref();
await run().catch((error: unknown) => {
  const message = messageOf(abort.signal.aborted ? abort.signal.reason : error);
  post({ type: 'problem', message: output.key ? message.replaceAll(output.key, '[hidden]') : message });
});
finishing = true;
slot.close();
parentPort!.close();
