// Runs inside a network namespace: sets up a show that reaches out in every way, and plays a copy of it.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from '../../api/client/client.ts';
import { Engine } from '../../bench/ledloom/engine.ts';
import { copyForLoopback } from '../../bench/loopback-copy.ts';
import { processTree } from '../../bench/process-tree.ts';
import { waitFor } from '../../bench/soak/wait.ts';
import { Wire } from '../../bench/wire/handle.ts';

const [folder] = process.argv.slice(2);
const [original, copy] = ['original', 'copy'].map((name) => join(folder, name, 'data'));
const shell = (script) => execFileSync('sh', ['-ec', script], { encoding: 'utf8' });
shell(`ip link set lo up; echo 1 > /proc/sys/net/ipv6/conf/default/disable_ipv6 || true
  ip link add name stage type veth peer name far; ip address add 10.7.0.1/24 brd + dev stage
  ip link set stage up; ip link set far up; mkdir ${folder}/copy`);
const sentOnStage = () => JSON.parse(shell('ip -j -s link show stage'))[0].stats64.tx.packets;
const listeners = () =>
  shell('ss -Htuln')
    .trim()
    .split('\n')
    .map((line) => line.split(/\s+/)[4])
    .sort();
const listing = (root) =>
  readdirSync(root, { recursive: true })
    .sort()
    .map((name) => [name, statSync(join(root, name)).mtimeMs].join());

async function start(name) {
  const engine = new Engine(join(folder, name), [], ['--mcp-port', '0']);
  const client = createClient({ url: await engine.address(), timeoutMs: 60_000 });
  return { engine, call: async (...input) => (await client.call(...input)).data };
}

const venue = await start('original');
const outputs = [
  { protocol: 'artnet', host: '10.7.0.2' },
  { protocol: 'artnet', host: '10.7.0.3', sync: true },
  { protocol: 'artnet', delivery: 'broadcast', interface: 'stage', answerPolls: true },
  { protocol: 'sacn', delivery: 'multicast', interface: 'stage' },
  { protocol: 'sacn', host: '10.7.0.4', interface: 'stage', sync: true },
  { protocol: 'ddp', host: '10.7.0.5' },
  { protocol: 'ddp' },
];
for (const [index, output] of outputs.entries()) {
  const { id } = await venue.call('create_dmx_output', { name: `Output ${index}`, ...output });
  const patch = { output: id, universe: output.protocol === 'ddp' ? undefined : 1 };
  const layout = { kind: 'strip', count: 600 };
  await venue.call('create_fixtures', {
    fixtures: [{ name: `${index}`, type: 'generic/rgb-pixel', layout, patch }],
  });
}
shell(
  `cd ${original}/library; ffmpeg -v error -f lavfi -i testsrc=s=64x36:d=1 played.avi; cp played.avi unused.avi`,
);
writeFileSync(join(original, 'library', 'notes.txt'), 'Kept');
await venue.call('create_input', {
  name: 'Camera',
  source: { kind: 'stream', url: 'tcp://me:secret@10.7.0.6:9' },
});
await waitFor('the clip', () =>
  venue.call('activate_content', { path: '/media/played.avi' }).catch(() => false),
);
await venue.call('add_layer', { path: '/inputs/Camera', opacity: 0.1 });
const stream = {
  name: 'Stream',
  kind: 'stream',
  url: 'rtmp://10.7.0.7/live',
  key: 'secret',
  width: 64,
  height: 36,
};
await venue.call('create_video_output', stream);
await venue.call('save_video_output_preset', { name: 'Night' });
await venue.call('create_video_output', { name: 'Recording', kind: 'file', width: 64, height: 36 });
const actions = [{ operation: 'load_video_output_preset', input: { name: 'Night' } }];
await venue.call('create_schedule_entry', { name: 'Night', when: { cron: '* * * * *' }, actions });
await venue.call('update_settings', {
  osc: { enabled: true },
  dmxInput: { enabled: true, protocol: 'sacn', timeCode: true },
  audio: { enabled: true, source: 'socket' },
  mcp: { remote: true },
});
await waitFor('the venue to be reached', () => sentOnStage() > 50);

const wire = new Wire();
const openPort = ({ protocol }) => wire.call('open', { protocol, keepsFrames: true });
const { outputs: turned } = await copyForLoopback(original, copy, openPort);
const venueListeners = listeners();
await venue.engine[Symbol.asyncDispose]();
// Its last ARP requests and group leaves would count against the copy.
shell('ip link set stage down; ip link set stage up');
await sleep(200);

// MIDI is switched on only now, so that no engine opens this machine's devices.
const settingsFile = join(original, 'settings.json');
const settings = JSON.parse(readFileSync(settingsFile, 'utf8'));
writeFileSync(settingsFile, JSON.stringify({ ...settings, midi: { enabled: true }, requireKey: true }));
writeFileSync(join(original, 'rig.json'), 'damaged, so that its spare copy is what counts');
const before = listing(original);
await copyForLoopback(original, join(folder, 'second'), () => Promise.resolve(9));
const second = (name) => JSON.parse(readFileSync(join(folder, 'second', name), 'utf8'));

const sentBefore = sentOnStage();
const bench = await start('copy');
const lines = await waitFor('every output to move', async () => {
  const seen = [...(await wire.call('read')).values()];
  return seen.every(({ frames }) => frames.filter(({ changed }) => changed).length > 10) && seen;
});
const report = {
  venueListeners,
  listeners: listeners(),
  expectedListeners: [
    ...turned.map(({ port }) => `127.0.0.1:${port}`),
    new globalThis.URL(await bench.engine.address()).host,
  ].sort(),
  lines: lines.length,
  lost: lines.reduce((sum, { lost }) => sum + lost, 0),
  children: processTree(bench.engine.pid)
    .map(({ pid }) => readFileSync(`/proc/${pid}/cmdline`, 'utf8'))
    .join(),
  warnings: (await bench.call('get_status')).warnings.map(({ message }) => message),
  schedule: await bench.call('get_schedule'),
  library: readdirSync(join(copy, 'library')).sort(),
  second: { hosts: second('rig.json').outputs.map(({ host }) => host), settings: second('settings.json') },
};
await bench.engine[Symbol.asyncDispose]();
await wire[Symbol.asyncDispose]();
process.stdout.write(
  JSON.stringify({
    ...report,
    sentOnStage: sentOnStage() - sentBefore,
    files: readdirSync(copy),
    secrets: shell(`grep -rl secret ${copy} || true`),
    isOriginalUntouched: String(listing(original)) === String(before),
  }),
);
