import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runBaseline } from '../../bench/baseline/handle.ts';
import { runLedloom } from '../../bench/ledloom/start.ts';
import { checkSamePicture } from '../../bench/picture-check.ts';
import { FUSED_EFFECTS } from '../../bench/workload.ts';
import { onPath } from '../../scripts/commands.js';

// `npm test` alone does not set up the baseline; `npm run bench` and `.ci/run` do.
const hasBaseline = onPath('Xvfb') && existsSync('node_modules/gl/build/Release/webgl.node');

test.runIf(hasBaseline)('Ledloom and the baseline send the same picture, and a change is seen', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'ledloom-bench-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const effects = [...FUSED_EFFECTS, '/effects/blur', '/effects/trails'];
  const workload = { canvas: { width: 256, height: 144 }, effects, scattered: 1001 };
  const timing = { warmUpSeconds: 0, seconds: 1 };

  const ledloom = await runLedloom({ folder, quick: true, software: true }, workload, timing);
  const baseline = await runBaseline(workload, timing);
  const unblurred = await runBaseline({ ...workload, effects: FUSED_EFFECTS }, timing);

  expect(checkSamePicture(ledloom.stillPicture, baseline.stillPicture)).toBeLessThan(0.5);
  expect(() => checkSamePicture(ledloom.stillPicture, unblurred.stillPicture)).toThrow('different pictures');
  expect([ledloom.figures.lost, baseline.figures.lost]).toEqual([0, 0]);
});
