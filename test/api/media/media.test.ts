import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { WebSocket } from 'ws';
import { MediaHandle } from '../../../workers/media/handle.ts';
import { distance, LOSSLESS, makeClip } from '../../support/clips.ts';
import { type Engine, runCli, startEngine, temporaryFolder } from '../../support/engine.ts';

const [RED, GREEN, BLUE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [0, 0, 0],
];
const SLOWLY = { timeout: 30_000, interval: 100 };
const made = temporaryFolder();
const data = temporaryFolder();
const library = join(data, 'library');
let engine: Engine;

const colorNow = async () => (await engine.picture({ width: 32 })).at(16, 8);
const until = (read) => expect.poll(read, SLOWLY);
const paths = async (path) => (await engine.call('browse_content', { path })).items.map((item) => item.path);
const upload = (query, body) =>
  fetch(`${engine.url}/api/v1/media?${query}`, { method: 'POST', body }).then((response) => response.json());
const decoders = (text) =>
  execFileSync('ps', ['-A', '-ww', '-o', 'args'], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.startsWith('ffmpeg') && line.includes(text));

beforeAll(async () => {
  mkdirSync(library);
  writeFileSync(join(library, 'broken.mp4'), 'no video');
  await Promise.all([
    makeClip(join(library, 'red.mp4'), () => RED, LOSSLESS),
    makeClip(join(made, 'green.mp4'), () => GREEN, LOSSLESS),
    makeClip(join(made, 'blue.png'), () => BLUE, '-frames:v 1'),
  ]);
  engine = await startEngine({ data });
  await engine.call('update_canvas', { width: 32, height: 16 });
});
afterAll(async () => {
  await engine.close();
  rmSync(made, { recursive: true });
});

describe('files', () => {
  it('are uploaded, listed and played, and undo leaves them alone', async () => {
    await engine.call('create_palette', { name: 'Before', colors: ['red', 'blue'] });
    const bytes = readFileSync(join(made, 'green.mp4'));
    expect((await upload('name=loops/green.mp4', bytes)).data).toEqual({
      path: '/media/loops/green.mp4',
      ...{ codec: 'h264', width: 32, height: 16, fps: 10, seconds: 0.2, alpha: false },
    });
    await engine.call('undo');
    expect(readFileSync(join(library, 'loops/green.mp4'))).toEqual(bytes);
    const { items } = await engine.call('browse_content', { kind: 'media', search: 'green' });
    expect(items).toMatchObject([{ path: '/media/loops/green.mp4', kind: 'media' }]);
    expect(await engine.call('activate_content', { path: items[0].path })).toMatchObject({
      load: 'ready',
      warnings: [],
    });
    await until(colorNow).toEqual(GREEN);
    expect((await engine.picture({ path: '/media/red.mp4' }, 'get_thumbnail')).at(96, 54)).toEqual(RED);
  });

  it('are refused, with nothing left behind, if the name or the bytes are wrong', async () => {
    const bytes = readFileSync(join(made, 'green.mp4'));
    expect((await upload('name=red.mp4', bytes)).code).toBe('CONFLICT');
    expect((await upload('name=red.mp4&overwrite=true', Buffer.alloc(5e6, 1))).detail).toContain(
      'cannot play',
    );
    expect((await upload('name=empty.mp4')).detail).toContain('missing or empty');
    for (const name of ['../out.mp4', '/out.mp4', 'a.fs', 'red.mp4/a.mp4'])
      expect((await upload(`name=${name}`, bytes)).code, name).toBe('VALIDATION_FAILED');
    expect((await upload('name=dry.mp4&dryRun=true', bytes)).data.codec).toBe('h264');
    expect(readdirSync(library, { recursive: true }).sort().join(' ')).toBe(
      '.uploads broken.mp4 loops loops/green.mp4 red.mp4',
    );
  });

  it('come from the command line or the folder, and go only with force while in use', async () => {
    const words = ['call', 'upload_media', '{"name": "sent.png"}', '--file', join(made, 'blue.png')];
    expect((await runCli([...words, '--url', engine.url]).ended).code).toBe(0);
    copyFileSync(join(made, 'blue.png'), join(library, 'dropped.png'));
    await until(() => paths('/media')).toEqual(
      expect.arrayContaining(['/media/sent.png', '/media/dropped.png']),
    );
    const path = '/media/dropped.png';
    await engine.call('activate_content', { path });
    await until(colorNow).toEqual(BLUE);
    expect((await engine.refusal('delete_media', { path })).detail).toContain('the live look');
    await engine.call('delete_media', { path, force: true });
    await until(colorNow).toEqual(BLACK);
    expect((await engine.call('get_live_state')).warnings).toEqual([expect.stringContaining('missing')]);
  });

  it('say what to install when there is no ffmpeg', async () => {
    const { PATH } = process.env;
    process.env.PATH = made;
    const inspecting = new MediaHandle(() => undefined).inspect({ folder: library, name: 'red.mp4' });
    await expect(inspecting.finally(() => (process.env.PATH = PATH))).rejects.toThrow('apt install ffmpeg');
  });
});

describe('a cue whose clip cannot play', () => {
  const fire = async () => {
    const contents = { source: { path: '/media/broken.mp4' } };
    const { number } = await engine.call('record_cue', { contents, fadeSeconds: 0.1 });
    const warnings = [expect.stringContaining('/media/broken.mp4 cannot play')];
    expect(await engine.call('go_cue', { number })).toMatchObject({ load: 'failed', warnings });
    await until(() => engine.call('get_live_state')).toMatchObject({
      cue: { number },
      settling: false,
      warnings,
    });
  };

  it('fires, warns and fades to black', async () => {
    await engine.call('activate_content', {
      path: '/sources/text',
      parameters: { background: 'blue', text: '' },
    });
    await until(colorNow).toEqual(BLUE);
    await fire();
    expect(await colorNow()).toEqual(BLACK);
  });

  it('lets a clip that is playing go on', async () => {
    await engine.call('activate_content', { path: '/media/red.mp4' });
    await until(colorNow).toEqual(RED);
    await fire();
    expect(await colorNow()).toEqual(RED);
  });
});

it('refuses text parameters that mean nothing, and warns of a font that is not there', async () => {
  const refusal = (name, parameters) =>
    engine.refusal('activate_content', { path: `/sources/${name}`, parameters });
  expect((await refusal('clock', { timeZone: 'Mars/Olympus' })).detail).toContain('time zone');
  expect((await refusal('text', { text: 5 })).detail).toContain('must be a string');
  await engine.call('activate_content', { path: '/sources/text', parameters: { font: 'No Such' } });
  await until(() => engine.call('get_live_state')).toMatchObject({
    source: { parameters: { text: 'Hello', font: 'No Such' } },
    warnings: [expect.stringContaining('"No Such" is not installed')],
  });
});

describe('inputs', () => {
  const statusOf = async (search) => (await engine.call('list_inputs', { search })).items[0].status;

  async function connect() {
    const socket = new WebSocket(`${engine.url.replace('http', 'ws')}/api/v1/ws`);
    const messages = [];
    socket.on('message', (text) => messages.push(JSON.parse(text)));
    await once(socket, 'open');
    return { socket, messages };
  }

  /** A server on this machine, which answers each connection with `serve`. */
  async function addStream(name, serve) {
    const sockets = [];
    const server = createServer((socket) => serve(socket, sockets.push(socket.on('error', () => undefined))));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const url = `tcp://127.0.0.1:${server.address().port}`;
    await engine.call('create_input', { name, source: { kind: 'stream', url } });
    return {
      url,
      sockets,
      [Symbol.dispose]: () => [server.close(), ...sockets.map((each) => each.destroy())],
    };
  }

  it('take only network addresses, hide passwords, and can be undone', async () => {
    const create = (url) => ({ name: 'Door', source: { kind: 'stream', url } });
    for (const url of [`file://${library}/red.mp4`, 'concat:a', '-i x', 'rtsp://127.0.0.1/a b'])
      expect((await engine.refusal('create_input', create(url))).code).toBe('VALIDATION_FAILED');
    const { source } = await engine.call(
      'create_input',
      create('SRT://me:hunter2@127.0.0.1:1?passphrase=sesame'),
    );
    expect(source.url).toBe('srt://[hidden]@127.0.0.1:1?passphrase=[hidden]');
    expect((await engine.refusal('update_input', { name: 'Door', source })).detail).toContain('[hidden]');
    expect(await paths('/inputs')).toEqual(['/inputs/Door']);
    await engine.call('undo');
    expect(await paths('/inputs')).toEqual([]);
  });

  it('open no file as a device', async () => {
    await engine.call('create_input', {
      name: 'Fake',
      source: { kind: 'device', device: join(made, 'blue.png') },
    });
    await engine.call('activate_content', { path: '/inputs/Fake' });
    await until(() => statusOf('Fake')).toBe('lost');
    expect(await colorNow()).toEqual(BLACK);
  });

  it('show a stream, reconnect when it is lost, and hang up when no longer shown', async () => {
    const [first, second] = await Promise.all(
      [RED, BLUE].map(async (color, index) => {
        const file = join(made, `${index}.ts`);
        // In BT.709 and untagged, as many encoders send it.
        const options = '-vf scale=out_color_matrix=bt709 -c:v libx264 -pix_fmt yuv420p -g 1 -qp 1';
        await makeClip(file, () => color, options, { frames: 20 });
        return readFileSync(file);
      }),
    );
    let bytes = first;
    using stream = await addStream('Camera', (socket) => {
      const sent = bytes;
      const timer = setInterval(() => socket.write(sent), 100);
      socket.on('close', () => clearInterval(timer)).resume();
    });
    await engine.call('activate_content', { path: '/inputs/Camera' });
    await until(async () => distance(await colorNow(), RED)).toBeLessThan(4);
    expect(await statusOf('Camera')).toBe('live');
    bytes = second;
    stream.sockets.at(-1).destroy();
    await until(async () => distance(await colorNow(), BLUE)).toBeLessThan(4);
    await engine.call('activate_content', { path: '/sources/solid' });
    await until(() => stream.sockets.every((socket) => socket.destroyed)).toBe(true);
    expect(await statusOf('Camera')).toBe('idle');
  });

  it('show pushed frames, in blind previews too', async () => {
    await engine.call('create_input', { name: 'Sketch', source: { kind: 'push' } });
    const { socket, messages } = await connect();
    await engine.call('activate_content', { path: '/inputs/Sketch', parameters: { fit: 'stretch' } });
    socket.send(JSON.stringify({ type: 'push', input: 'Sketch' }));
    socket.send(Buffer.from([1, 0, 2, 0, 9]));
    for (let level = 0; level < 5; level++) socket.send(Buffer.from([1, 0, 1, 0, level, 0, 0, 255]));
    socket.send(Buffer.from([1, 0, 2, 0, ...GREEN, 255, ...BLUE, 128]));
    const ends = (picture) => [picture.at(0, 0), picture.at(0, picture.height - 1)];
    await until(async () => ends(await engine.picture())).toEqual([GREEN, [0, 0, 128]]);
    const contents = { source: { path: '/inputs/Sketch', parameters: { fit: 'stretch' } } };
    expect(ends(await engine.picture({ contents }, 'preview_look'))).toEqual([GREEN, [0, 0, 128]]);
    expect(messages.flatMap(({ problem }) => problem?.detail ?? [])).toEqual([
      expect.stringContaining('5 bytes is no frame'),
    ]);
    socket.close();
    await until(() => statusOf('Sketch')).toBe('lost');
  });

  it('tell a caller whose load is cancelled', async () => {
    using stream = await addStream('Slow', () => undefined);
    const { socket, messages } = await connect();
    for (const path of ['/inputs/Slow', '/media/red.mp4'])
      socket.send(JSON.stringify({ type: 'call', id: path, operation: 'activate_content', input: { path } }));
    await until(() => messages.find(({ id }) => id === '/inputs/Slow')?.data).toMatchObject({
      load: 'cancelled',
      warnings: [expect.stringContaining('cancelled')],
    });
    socket.close();
    await until(() => decoders(stream.url)).toEqual([]);
    await until(colorNow).toEqual(RED);
  });

  it('leave no decoder behind a killed engine, and are there after a restart', async () => {
    using stream = await addStream('Silent', () => undefined);
    await engine.call('add_layer', { path: '/inputs/Silent' });
    await until(() => stream.sockets.length).toBeGreaterThan(0);
    expect(decoders(stream.url)).toHaveLength(1);
    await engine.stop('SIGKILL');
    await until(() => decoders(stream.url)).toEqual([]);
    engine = await startEngine({ data });
    expect(await paths('/inputs')).toContain('/inputs/Silent');
    await until(colorNow).toEqual(RED);
  });
});
