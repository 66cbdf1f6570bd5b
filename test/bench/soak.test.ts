import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, test } from 'vitest';
import { FAULTS } from '../../bench/soak/faults/all.ts';
import { runRow } from '../../bench/soak/row/handle.ts';

const folder = mkdtempSync(join(tmpdir(), 'ledloom-soak-'));
afterAll(() => rmSync(folder, { recursive: true }));

// The rows mostly wait, so they share their time.
test.concurrent.skipIf(process.platform !== 'linux').for(Object.keys(FAULTS))(
  'the short form of %s holds, but for its timings',
  { timeout: 400_000 },
  async (name, { skip, expect }) => {
    const row = await runRow(name, { quick: true, seed: 1, folder });
    skip(row.result === 'not run', row.whyNotRun);
    const checks = row.checks.filter(({ timing }) => !timing);
    expect(checks.length).toBeGreaterThan(0);
    expect(checks.filter(({ held }) => !held).map(({ claim }) => claim)).toEqual([]);
  },
);
