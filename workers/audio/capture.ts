import { setTimeout as delay } from 'node:timers/promises';
import type { AudioSettings } from '../../engine/audio/schema.ts';
import { outputOf } from '../media/ffmpeg.ts';
import { fileInput } from '../media/probe.ts';
import { now } from '../shared/clock.ts';

export const CAPTURE_RATE = 48_000;
const BYTES_PER_SAMPLE = 4;
const PACE_MS = 5;

/** None of these names other files, as a playlist does. */
const FORMATS = 'wav,w64,aiff,caf,flac,mp3,aac,ogg,mov,matroska,avi,asf,mpegts,flv';
/** Some of ALSA's other devices take a file or a command as an argument. */
const ALSA_DEVICE = /^(\w[\w.-]*|(hw|plughw|default|sysdefault|dsnoop|front|iec958):[\w=,]+)$/;

type Source = Pick<AudioSettings, 'source' | 'device' | 'file'>;

export function inputOptions({ source, device, file }: Source, folder: string, platform = process.platform) {
  if (source === 'file') {
    if (!file) throw new Error('The setting audio.file names no file.');
    const confined = ['-protocol_whitelist', 'file', '-format_whitelist', FORMATS];
    return [...confined, '-stream_loop', '-1', ...fileInput({ folder, name: file })];
  }
  // Left to themselves, PulseAudio and DirectShow gather 50 ms or more before they hand anything over.
  if (source === 'pulse') return ['-f', 'pulse', '-fragment_size', '1024', '-i', device || 'default'];
  if (platform === 'linux') {
    if (device && !ALSA_DEVICE.test(device))
      throw new Error('A device is named as `arecord -L` lists it, such as plughw:CARD=USB,DEV=0.');
    return ['-f', 'alsa', '-i', device || 'default'];
  }
  if (device.includes(':')) throw new Error("A colon in a device's name would select a camera too.");
  if (platform !== 'win32') return ['-f', 'avfoundation', '-i', `none:${device || 'default'}`];
  if (!device) throw new Error('Windows has no default device, so the setting audio.device must name one.');
  return ['-f', 'dshow', '-audio_buffer_size', '10', '-i', `audio=${device}`];
}

/** Mono samples at `CAPTURE_RATE`, as they happen. Throws why ffmpeg has failed. */
export function capture(source: Source, libraryFolder: string, signal: AbortSignal) {
  const probing = source.source === 'file' ? [] : ['-probesize', '32', '-analyzeduration', '0'];
  const output = ['-vn', '-ac', '1', '-ar', `${CAPTURE_RATE}`, '-flush_packets', '1', '-f', 'f32le', '-'];
  const bytes = outputOf('ffmpeg', [...probing, ...inputOptions(source, libraryFolder), ...output], signal);
  return source.source === 'file' ? paced(samplesIn(bytes)) : samplesIn(bytes);
}

async function* samplesIn(chunks: AsyncIterable<Buffer>) {
  let rest = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes = Buffer.concat([rest, chunk]);
    const samples = new Float32Array(Math.floor(bytes.length / BYTES_PER_SAMPLE));
    bytes.copy(Buffer.from(samples.buffer));
    rest = bytes.subarray(samples.byteLength);
    yield samples;
  }
}

/** ffmpeg's own pacing hands over a whole packet at a time, which can be a tenth of a second. */
async function* paced(pieces: AsyncIterable<Float32Array>) {
  let playedTo = -Infinity;
  for await (let samples of pieces) {
    // After a stall it plays on from where it was.
    if (now() - playedTo > 1) playedTo = now();
    while (samples.length > 0) {
      if (now() - playedTo < PACE_MS / 1000) await delay(PACE_MS);
      const due = samples.subarray(0, Math.floor((now() - playedTo) * CAPTURE_RATE));
      playedTo += due.length / CAPTURE_RATE;
      samples = samples.subarray(due.length);
      yield due;
    }
  }
}
