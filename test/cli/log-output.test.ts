import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { packagePath } from '../../engine/package.ts';
import { temporaryFolder } from '../support/engine.ts';

/** Runs a script that has `output` and `say(message)`. */
function logging(script, stdout) {
  const module = pathToFileURL(packagePath('dist/test/cli/log-output-run.js'));
  const source = `const output = (await import('${module}')).createLogOutput('text');
    const say = (message) => output.write({ time: '2030-06-01T23:30:05Z', level: 'info', message, fields: {} });
    ${script}`;
  const options = { stdio: ['ignore', stdout, 'pipe'], env: { ...process.env, TZ: 'Asia/Tokyo' } };
  return spawn(process.execPath, ['--input-type=module', '-e', source], options);
}

test("text is in local time, and a user's words can neither fake an entry nor steer the terminal", async () => {
  const folder = temporaryFolder();
  const file = openSync(join(folder, 'log'), 'w');
  const script = String.raw`say('one\ntwo\x1b[2J'); say('three'); await output.flush(); process.exit();`;
  await once(logging(script, file), 'close');
  closeSync(file);
  expect(readFileSync(join(folder, 'log'), 'utf8')).toBe(
    '2030-06-02 08:30:05 info    one\n    two [2J\n2030-06-02 08:30:05 info    three\n',
  );
  rmSync(folder, { recursive: true });
});

test('a reader that has stalled holds up neither the writer nor its exit, and costs little memory', async () => {
  const script = `for (let line = 0; line < 20000; line++) say('x'.repeat(1000));
    console.error(process.stdout.writableLength); await output.flush(); process.exit();`;
  const child = logging(script, 'pipe');
  expect(Number(await text(child.stderr)) / 2 ** 20).toBeCloseTo(1, 1);
  child.stdout.destroy();
});
