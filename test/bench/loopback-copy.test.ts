import { execFile, spawnSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { copyForLoopback } from '../../bench/loopback-copy.ts';
import { packagePath } from '../../engine/package.ts';
import { temporaryFolder } from '../support/engine.ts';

const RUN = packagePath('dist/test/bench/loopback-copy-run.js');
const folder = temporaryFolder();
afterAll(() => rmSync(folder, { recursive: true }));

test('a folder that holds no rig is refused, and nothing is made', async () => {
  await expect(copyForLoopback(folder, join(folder, 'copy'), async () => 9)).rejects.toThrow(
    'not a data folder',
  );
  expect(readdirSync(folder)).toEqual([]);
});

test(
  'the copy of a running venue plays its show to loopback, and does nothing else',
  { timeout: 180_000 },
  async ({ skip }) => {
    const trial = ['-rn', 'ip', 'link', 'add', 'name', 'one', 'type', 'veth', 'peer', 'name', 'two'];
    skip(spawnSync('unshare', trial).status !== 0, 'needs network namespaces and ip');
    const { stdout } = await promisify(execFile)('unshare', ['-rn', process.execPath, RUN, folder]);
    const seen = JSON.parse(stdout);

    expect(seen.venueListeners.map((address) => address.split(':').at(-1))).toEqual(
      expect.arrayContaining(['9000', '5568', '6454']),
    );
    expect(seen).toMatchObject({
      sentOnStage: 0,
      lines: 7,
      lost: 0,
      library: ['notes.txt', 'played.avi'],
      secrets: '',
      isOriginalUntouched: true,
    });
    // The engine's own sockets are connected ones, which `ss -l` leaves out.
    expect(seen.listeners).toEqual(seen.expectedListeners);
    expect(seen.children).not.toMatch(/mcp\/child|10\.7\.0/);
    expect(seen.files).not.toContain('recordings');
    expect(JSON.stringify(seen.schedule)).not.toContain('Night');
    expect(seen.warnings.filter((message) => !message.includes('/inputs/Camera'))).toEqual([]);
    expect(seen.second.hosts).toEqual(Array(7).fill('127.0.0.1'));
    expect(seen.second.settings).toMatchObject({
      requireKey: false,
      midi: { enabled: false },
      audio: { enabled: false },
    });
  },
);
