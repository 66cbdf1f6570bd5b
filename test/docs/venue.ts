import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../engine/package.ts';
import { temporaryFolder } from '../support/engine.ts';
import { writeProps } from './props.ts';

/** A network whose one cable leads nowhere, and no sound card or MIDI port, so that any example is safe to run. */
const WALLS = `ip link set lo up
  ip link add eth1 type veth peer name nowhere
  ip address add 10.0.0.1/24 dev eth1
  ip link set nowhere up; ip link set eth1 up
  if [ -d /dev/snd ]; then mount -t tmpfs none /dev/snd; fi`;
const inWalls = (script: string) => ['-rnm', 'sh', '-ec', `${WALLS}\n${script}`];

export const canBuildVenue = () => spawnSync('unshare', inWalls('command -v nsenter')).status === 0;

const LIVE_AS_AT_FIRST = [
  { operation: 'stop_timeline' },
  { operation: 'stop_chase' },
  { operation: 'release_scene' },
  { operation: 'release_attributes' },
  { operation: 'release_channel_overrides' },
  { operation: 'set_cruise_control', input: { action: 'stop' } },
  { operation: 'set_globals', input: { dimmer: 1, blackout: false, speed: 1 } },
  { operation: 'go_cue', input: { number: 1, fadeSeconds: 0 } },
];

/** A reader's machine in namespaces of its own: a home folder, `ledloom` on the path, and the demo at its usual ports. */
export async function openVenue() {
  const home = temporaryFolder();
  for (const folder of ['bin', 'node_modules']) mkdirSync(join(home, folder));
  const command = `#!/bin/sh\nexec '${process.execPath}' '${packagePath('dist/cli/main.js')}' "$@"\n`;
  writeFileSync(join(home, 'bin/ledloom'), command, { mode: 0o755 });
  symlinkSync(process.execPath, join(home, 'bin/node'));
  symlinkSync(packagePath(''), join(home, 'node_modules/ledloom'));
  symlinkSync(packagePath('node_modules/ws'), join(home, 'node_modules/ws'));
  // By itself, curl takes a refusal for a success.
  writeFileSync(join(home, '.curlrc'), 'fail\nsilent\nshow-error\n');
  await writeProps(home);

  const options = { cwd: home, env: { HOME: home, PATH: `${home}/bin:${process.env.PATH}` } };
  const engine = spawn('unshare', inWalls('exec ledloom serve --demo 2>&1'), options);
  const ended = once(engine, 'close');
  let log = '';
  await new Promise((resolve, reject) => {
    engine.stdout.on('data', (chunk) => (log += chunk).includes(':8080') && resolve(undefined));
    void ended.then(() => reject(new Error(`The engine stopped: ${log}`)));
  });

  /** Gives what the script printed. The first command that fails ends it. */
  function bash(script: string) {
    const enter = ['-t', String(engine.pid), '-U', '-n', '--preserve-credentials'];
    return new Promise<string>((resolve, reject) => {
      const words = [...enter, 'bash', '--norc', '-euo', 'pipefail', '-c', `exec 2>&1\n${script}`];
      execFile('nsenter', words, options, (error, printed) =>
        error ? reject(new Error(printed.slice(-2000))) : resolve(printed),
      );
    });
  }

  const api = async (path, flags = '') =>
    JSON.parse(await bash(`curl 127.0.0.1:8080/api/v1${path} ${flags}`)).data;
  const steps = async () => (await api('/history')).undo.length;
  const stepsAtFirst = await steps();

  return {
    bash,
    /** Takes back what a page did, which is much quicker than a new engine. */
    async reset() {
      await api(
        '/batch',
        `-H 'Content-Type: application/json' -d '${JSON.stringify({ operations: LIVE_AS_AT_FIRST })}'`,
      );
      for (let left = (await steps()) - stepsAtFirst; left > 0; left--) await api('/history/undo', '-X POST');
    },
    async close() {
      engine.kill();
      await ended;
      rmSync(home, { recursive: true });
    },
  };
}
