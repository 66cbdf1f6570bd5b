import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { decodePng, type Engine, runCli, startEngine, temporaryFolder } from '../../support/engine.ts';
import { decodeVideo, distance, RULER } from '../../support/video.ts';

let engine: Engine;
const folder = temporaryFolder();
const PATIENT = { timeout: 40_000 };
/** Red is the time in hundredths of a second, green counts frames through feedback, and blue is the hour. */
const CLOCKS = `/*{"PASSES": [{"TARGET": "last", "PERSISTENT": true}]}*/
void main() { gl_FragColor = vec4(TIME * 100.0 / 255.0, IMG_THIS_PIXEL(last).g + 1.0 / 255.0, DATE.w / 3600.0 / 255.0, 1.0); }`;

const solid = (color) => ({ source: { path: '/sources/solid' }, palette: [color, color] });

beforeAll(async () => {
  const data = temporaryFolder();
  mkdirSync(join(data, 'library'));
  const greys = 'color=black:s=16x16:r=10:d=1,format=rgb24,geq=r=N*20:g=N*20:b=N*20';
  execFileSync('ffmpeg', [
    '-v',
    'error',
    '-f',
    'lavfi',
    '-i',
    greys,
    '-c:v',
    'png',
    join(data, 'library/greys.mov'),
  ]);
  writeFileSync(join(folder, 'ruler.fs'), RULER);
  writeFileSync(join(folder, 'clocks.fs'), CLOCKS);
  engine = await startEngine({ data });
  await engine.call('update_canvas', { width: 16, height: 16, fps: 40 });
  const output = async (protocol) =>
    (await engine.call('create_dmx_output', { name: protocol, protocol })).id;
  const [sacn, ddp] = [await output('sacn'), await output('ddp')];
  const strip = (name, patch, fields) => ({
    name,
    type: 'generic/rgb-pixel',
    layout: { kind: 'strip', count: 2 },
    gamma: 1,
    patch,
    ...fields,
  });
  await engine.call('create_fixtures', {
    fixtures: [
      strip('Plain', { output: sacn, universe: 3, address: 1 }),
      strip('Swapped', { output: sacn, universe: 9, address: 11 }, { order: 'GRB', gamma: 2 }),
      strip('Lamp', { output: ddp, address: 4 }),
    ],
  });
  const scene = await engine.call('record_scene', {
    name: 'Warm',
    settings: [{ fixture: 'Lamp', attributes: { color: '#102030' } }],
  });
  const record = (number, color, fields) =>
    engine.call('record_cue', { number, name: color, fadeSeconds: 0, contents: solid(color), ...fields });
  await record(1, 'red', { fadeSeconds: 0.4, curve: 'linear', followOn: { seconds: 0.5 } });
  await record(2, 'blue', { fadeSeconds: 0.4, curve: 'linear', scenes: [scene.id] });
  await record(3, 'lime');
  await record(4, 'Clip', { contents: { source: { path: '/media/greys.mov' } } });
  await engine.call('create_cue_page', { name: 'Back wards', cues: [3, 2] });
  // None of this may show in a render.
  await engine.call('set_globals', { blackout: true, dimmer: 0.1, speed: 3 });
});
afterAll(async () => {
  await engine.close();
  rmSync(folder, { recursive: true });
});

async function render(out: string, ...args: string[]) {
  const file = join(folder, out);
  const { code, stdout, stderr } = await runCli(['render', '--out', file, ...args]).ended;
  return { code, stderr, file, ...(code === 0 && { ...JSON.parse(stdout), content: readFileSync(file) }) };
}

async function runJob(input) {
  const { id } = await engine.call('start_render', input);
  await expect.poll(async () => (await engine.call('get_job', { id })).ended, PATIENT).toBeDefined();
  return {
    job: await engine.call('get_job', { id }),
    download: await engine.request('GET', `/jobs/${id}/download`),
  };
}

/** By the format's own description, sharing nothing with the writer. */
function decodeFseq(file: Buffer) {
  const [start, channels, count] = [file.readUInt16LE(4), file.readUInt32LE(10), file.readUInt32LE(14)];
  expect([file.toString('latin1', 0, 4), file[7], file[6], start % 4]).toEqual(['PSEQ', 2, 0, 0]);
  expect([...file.subarray(19, 24), file.readUInt16LE(8)]).toEqual([0, 0, 0, 0, 0, 32]);
  expect(file.toString('latin1', 34, 32 + file.readUInt16LE(32))).toBe('spLedloom\0');
  expect(file.length).toBe(start + channels * count);
  const at = (frame, channel) => [...file.subarray(start + frame * channels + channel - 1).subarray(0, 3)];
  return { channels, count, frameMs: file[18], at };
}

test('a shader file needs no engine or data folder, and no file is replaced unasked', async () => {
  const args = [join(folder, 'ruler.fs'), '--canvas', '8x4', '--width', '32'];
  const first = await render('-ruler:1.PNG', ...args);
  const picture = decodePng(first.content);
  expect([picture.width, picture.height, picture.at(31, 15), picture.at(4, 3)]).toEqual([
    32,
    16,
    [56, 24, 0],
    [8, 0, 0],
  ]);
  writeFileSync(first.file, 'mine');
  expect(await render('-ruler:1.PNG', ...args)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--force'),
  });
  expect(readFileSync(first.file, 'utf8')).toBe('mine');
  expect((await render('-ruler:1.PNG', ...args, '--force')).content).toEqual(first.content);
});

test('a broken shader is refused with its line, and leaves nothing behind', async () => {
  writeFileSync(join(folder, 'broken.fs'), '/*{}*/\nvoid main() {\n  gl_FragColor = nothing;\n}');
  const { code, stderr } = await render('broken.gif', join(folder, 'broken.fs'));
  expect([code, stderr]).toEqual([1, expect.stringMatching(/line 3.*nothing/i)]);
  expect(readdirSync(folder).filter((name) => /^\.|broken.gif/.test(name))).toEqual([]);
});

test("a GIF's frames are drawn for its own times, while feedback steps at the canvas's rate", async () => {
  const { file, fps } = await render(
    'clocks.gif',
    join(folder, 'clocks.fs'),
    '--canvas',
    '4x4',
    '--fps',
    '9',
    '--seconds',
    '1.1',
  );
  const gif = await decodeVideo(file);
  expect([fps, gif.times.length, gif.times[9]]).toEqual([100 / 11, 10, 0.99]);
  // By 0.99 s a live output at 44 Hz has drawn its first frame and 44 more.
  expect([gif.at(0), gif.at(9)]).toEqual([
    [0, 1, 12],
    [99, 45, 12],
  ]);
});

test("FSEQ holds the rig's channels through a fade, a follow-on and its scene", async () => {
  const { job, download } = await runJob({ format: 'fseq', cue: 1, holdSeconds: 0.1 });
  expect(job.result.channelRanges).toMatchObject([
    { universe: 3, firstChannel: 1, channels: 512 },
    { universe: 9, firstChannel: 513, channels: 512 },
    { name: 'ddp', firstChannel: 1025, channels: 9 },
  ]);
  expect(download.headers.get('content-disposition')).toContain('filename="Cue-1-red.fseq"');
  const { at, ...header } = decodeFseq(download.bytes);
  expect(header).toEqual({ channels: 1033, count: 40, frameMs: 25 });
  expect([0, 4, 16, 24, 39].map((frame) => at(frame, 4))).toEqual([
    [0, 0, 0],
    [64, 0, 0],
    [255, 0, 0],
    [191, 0, 64],
    [0, 0, 255],
  ]);
  // A quarter and three quarters, squared by the gamma, with green first.
  expect([at(24, 523), at(24, 520)]).toEqual([
    [0, 143, 16],
    [0, 0, 0],
  ]);
  expect([at(19, 1028), at(39, 1028), at(39, 1025)]).toEqual([
    [255, 0, 0],
    [16, 32, 48],
    [0, 0, 0],
  ]);
});

test('FSEQ frames are drawn at whole milliseconds, and held to the power budget', async () => {
  const lamp = (await engine.call('list_fixtures', { search: 'Lamp' })).items[0].id;
  await engine.call('create_power_budget', { name: 'Small', maxAmps: 0.01, fixtures: [lamp] });
  const { download } = await runJob({ format: 'fseq', source: CLOCKS, fps: 44, seconds: 2.4 });
  const { frameMs, at } = decodeFseq(download.bytes);
  expect([frameMs, at(100, 1)[0]]).toEqual([23, 230]);
  // 10 mA at 20 mA for each 255, over two like pixels.
  expect(at(100, 1028).reduce((a, b) => a + b)).toBeLessThanOrEqual(64);
  expect(at(100, 1028)[0]).toBeGreaterThan(40);
});

test('a page plays in its own order, and the command gives the bytes of the job beside a running engine', async () => {
  // What a start-up would clear away.
  mkdirSync(join(engine.data, '.auditions'), { recursive: true });
  const stray = join(engine.data, '.auditions/new');
  writeFileSync(stray, '');
  const [{ download }, command] = await Promise.all([
    runJob({ format: 'mp4', page: 'back WARDS', holdSeconds: 0.3, fps: 10 }),
    render('page.mp4', '--data', engine.data, '--page', 'Back wards', '--hold', '0.3', '--fps', '10'),
  ]);
  expect(download.headers.get('content-type')).toBe('video/mp4');
  expect(command.content).toEqual(download.bytes);
  expect(existsSync(stray)).toBe(true);
  const video = await decodeVideo(command.file);
  expect(video.times).toHaveLength(10);
  for (const [frame, color] of [
    [0, [0, 255, 0]],
    [3, [0, 255, 0]],
    [5, [0, 128, 128]],
    [9, [0, 0, 255]],
  ])
    expect(distance(video.at(frame, 8, 8), color)).toBeLessThan(6);
});

test('a clip gives each of its frames, and loops', async () => {
  const { download } = await runJob({ format: 'fseq', cue: 4, fps: 10, startSeconds: 0.05, seconds: 1.2 });
  const { at } = decodeFseq(download.bytes);
  expect(Array.from({ length: 12 }, (_, frame) => Math.round(at(frame, 1)[0] / 20))).toEqual([
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1,
  ]);
});

test('a cue waits for its beat and is drawn in by its transition, and a live input is left alone', async () => {
  await engine.call('create_input', { name: 'Camera', source: { kind: 'push' } });
  const contents = { source: { path: '/inputs/Camera' } };
  await engine.call('record_cue', { number: 10, fadeSeconds: 0, contents, followOn: { seconds: 0.1 } });
  const fade = {
    fadeSeconds: 1,
    curve: 'linear',
    quantize: 'beat',
    transition: { path: '/transitions/wipe' },
  };
  await engine.call('record_cue', { number: 11, contents: solid('red'), ...fade });
  const { job, download } = await runJob({ format: 'fseq', cue: 10, holdSeconds: 0.5, bpm: 60, fps: 10 });
  const { count, at } = decodeFseq(download.bytes);
  const reds = (frame) => [at(frame, 1)[0], at(frame, 4)[0]];
  expect([count, reds(9), reds(15), reds(24)]).toEqual([25, [0, 0], [255, 0], [255, 255]]);
  expect(job.result.warnings).toEqual([expect.stringContaining('/inputs/Camera is a live input')]);
});

test('what cannot be rendered is refused before it is queued', async () => {
  const detail = async (input) => (await engine.refusal('start_render', { format: 'mp4', ...input })).detail;
  expect(await detail({})).toContain('Name one thing');
  expect(await detail({ cue: 1, shader: '/sources/solid' })).toContain('Name one thing');
  expect(await detail({ cue: 77 })).toContain('no cue 77');
  expect(await detail({ cue: 3, startSeconds: 9 })).toContain('ends after 5 s');
  expect(await detail({ cue: 3, format: 'fseq', fps: 2 })).toContain('255 ms');
  expect(await detail({ shader: '/sources/solid', parameters: { missing: 1 } })).toContain('missing');
});

test('a job can be cancelled, queued or running, and finished ones outlast a restart', async () => {
  const start = () =>
    engine.call('start_render', { format: 'mp4', shader: '/sources/plasma', seconds: 3000 });
  const [running, queued] = [await start(), await start()];
  await expect
    .poll(async () => (await engine.call('get_job', { id: running.id })).progress, PATIENT)
    .toBeGreaterThan(0);
  expect((await engine.call('get_job', { id: queued.id })).state).toBe('queued');
  for (const { id } of [queued, running])
    expect((await engine.call('cancel_job', { id })).state).toBe('cancelled');
  const { job, download } = await runJob({ format: 'png', cue: 2 });
  expect(decodePng(download.bytes).at(3, 3)).toEqual([0, 0, 255]);
  expect(readdirSync(join(engine.data, 'renders', running.id))).toEqual(['job.json']);
  expect((await engine.refusal('get_job_file', { id: running.id })).code).toBe('CONFLICT');

  await engine.stop();
  engine = await startEngine({ data: engine.data });
  expect((await engine.call('list_jobs', { limit: 3 })).items.map(({ state }) => state)).toEqual([
    'done',
    'cancelled',
    'cancelled',
  ]);
  const out = join(folder, 'saved.png');
  await runCli(['call', 'get_job_file', JSON.stringify({ id: job.id }), '--url', engine.url, '--out', out])
    .ended;
  expect(readFileSync(out)).toEqual(download.bytes);
  await engine.call('delete_job', { id: job.id });
  await expect.poll(() => existsSync(join(engine.data, 'renders', job.id)), PATIENT).toBe(false);
});

test('the patch sheet downloads as a file', async () => {
  const { headers, bytes } = await engine.request('GET', '/patch-sheet.csv');
  expect(headers.get('content-type')).toBe('text/csv; charset=utf-8');
  expect(headers.get('content-disposition')).toMatch(/^attachment; filename="patch-sheet.csv"/);
  expect(String(bytes)).toMatch(/^\uFEFFName,.*\r\nPlain,generic\/rgb-pixel,/);
});
