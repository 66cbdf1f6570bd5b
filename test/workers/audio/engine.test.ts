import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { EngineSocket } from '../../../api/client/socket.ts';
import { drumLoop, PATTERNS, tone } from '../../support/drums.ts';
import { startEngine } from '../../support/engine.ts';
import { isf } from '../../support/looks.ts';

const PATIENT = { timeout: 40_000, interval: 50 };
vi.setConfig({ testTimeout: 90_000, hookTimeout: 90_000 });

let engine;
beforeAll(async () => {
  engine = await startEngine();
});
afterAll(() => engine.close());

const setAudio = (audio) => engine.call('update_settings', { audio });
const audio = () => engine.call('get_audio');

function writeSound(path, samples) {
  const options = ['-v', 'error', '-f', 'f32le', '-ar', '48000', '-i', '-', join(engine.data, path)];
  execFileSync('ffmpeg', options, { input: Buffer.from(samples.buffer) });
}

async function connect() {
  const refusals = [];
  const onRefused = ({ code }) => refusals.push(code);
  const socket = await new Promise((resolve) => {
    const opening = new EngineSocket({
      url: engine.url,
      WebSocket,
      onRefused,
      onOpen: () => resolve(opening),
    });
  });
  return { socket, refusals };
}

test("a socket's samples reach levels, audio inputs and modulators, live and blind, and then die away", async () => {
  const INPUTS = [
    { NAME: 'fft', TYPE: 'audioFFT', MAX: 2 },
    { NAME: 'wave', TYPE: 'audio' },
    { NAME: 'blue', TYPE: 'float', DEFAULT: 0 },
  ];
  const glsl = `void main() {
    gl_FragColor = vec4(IMG_THIS_PIXEL(fft).r, 2. * abs(IMG_NORM_PIXEL(wave, vec2(0.11, 0.5)).g - 0.5), blue, 1);
  }`;
  const { path } = await engine.call('create_shader', { name: 'Ears', source: isf(glsl, { INPUTS }) });
  await engine.call('activate_content', { path });
  const modulator = { kind: 'audio', band: 'bass' };
  await engine.call('modulate_parameter', { address: 'source/blue', modulator, range: [0, 0.4] });
  await engine.call('record_cue', { number: 1 });
  const ends = async (input = {}, name?) => {
    const { at } = await engine.picture({ ...input, width: 16 }, name);
    return [...at(0, 0), at(15, 0)[0]].map((byte) => Math.round(byte / 51));
  };
  expect([(await audio()).state, await ends()]).toEqual(['off', [0, 0, 0, 0]]);

  const [first, second] = [await connect(), await connect()];
  const piece = tone(100, 0.1, 0.1);
  first.socket.audio(piece, 48_000);
  await expect.poll(() => first.refusals, PATIENT).toEqual(['CONFLICT']);
  await setAudio({ enabled: true, source: 'socket' });
  const sending = setInterval(() => first.socket.audio(piece, 48_000), 100);
  await expect.poll(() => ends(), PATIENT).toEqual([5, 5, 2, 0]);
  await expect.poll(() => ends({ number: 1 }, 'preview_look'), PATIENT).toEqual([5, 5, 2, 0]);
  await expect.poll(audio, PATIENT).toMatchObject({ state: 'live', inputDecibels: -20 });
  first.socket.audio(piece, 48_000);
  second.socket.audio(piece, 48_000);
  await expect.poll(() => second.refusals, PATIENT).toEqual(['CONFLICT']);
  first.socket.audio(tone(100, 0.1, 3, 8000), 8000);
  await expect.poll(() => first.refusals, PATIENT).toContain('LIMIT_EXCEEDED');

  clearInterval(sending);
  await expect.poll(() => ends(), PATIENT).toEqual([0, 0, 0, 0]);
  expect((await audio()).state).toBe('waiting');
  for (const { socket } of [first, second]) socket.close();
});

test('a file outside the library is not opened, and nor is one that a playlist names', async () => {
  writeSound('outside.wav', tone(100, 0.5, 1));
  writeFileSync(join(engine.data, 'library/list.wav'), 'ffconcat version 1.0\nfile ../outside.wav\n');
  await setAudio({ enabled: true, source: 'file', file: '../outside.wav' });
  await expect
    .poll(audio, PATIENT)
    .toMatchObject({ state: 'lost', problem: expect.stringMatching(/outside the library/) });
  await setAudio({ file: 'list.wav' });
  await expect
    .poll(audio, PATIENT)
    .toMatchObject({ state: 'lost', level: 0, problem: expect.stringMatching(/playlist/) });
});

test('a lost input comes back, loops, and drives the tempo through an audited operation', async () => {
  await setAudio({ enabled: true, source: 'file', file: 'drums 1.flac', driveTempo: true });
  await expect.poll(async () => (await audio()).state, PATIENT).toBe('lost');
  writeSound(
    'library/drums 1.flac',
    drumLoop(PATTERNS.rock, { bpm: 150, seconds: 1.6, start: 0, rate: 48_000 }),
  );
  await expect.poll(async () => (await engine.call('get_live_state')).tempo.bpm, PATIENT).toBeCloseTo(150, 0);
  const { items } = await engine.call('list_audit_log', { search: 'align_tempo' });
  expect(items[0]).toMatchObject({ surface: 'audio', name: 'beat tracker' });
  await setAudio({ enabled: false });
  await expect.poll(audio, PATIENT).toMatchObject({ state: 'off', level: 0, bpm: null });
});
