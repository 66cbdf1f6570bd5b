import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { JOB_LIMITS, Jobs } from '../../../api/jobs/jobs.ts';
import { renderSchema } from '../../../engine/jobs/render-schema.ts';
import { scoreOf } from '../../../engine/jobs/score.ts';
import { blankState } from '../../../engine/state.ts';
import { JobFiles } from '../../../engine/storage/job-files.ts';
import { temporaryFolder } from '../../support/engine.ts';
import { RULER } from '../../support/video.ts';

let folder;
beforeEach(() => (folder = temporaryFolder()));
afterEach(() => rmSync(folder, { recursive: true }));

const start = { name: 'Test', by: 'test' };
const jobsWith = (limits) =>
  new Jobs({ folder, software: true, onWarning: expect.fail, limits: { ...JOB_LIMITS, ...limits } });
const idle = (jobs) =>
  expect.poll(() => jobs.list().every(({ ended }) => ended), { timeout: 40_000 }).toBe(true);

test("the oldest renders go when they weigh too much, a crash's remains at once, and a user's files never", async () => {
  for (const digit of '123') {
    const result = { bytes: 400, frames: 1, fps: 30, warnings: [] };
    await new JobFiles(folder).write({
      ...start,
      id: digit.repeat(12),
      kind: 'render',
      state: 'done',
      progress: 1,
      created: digit,
      ended: digit,
      format: 'png',
      result,
    });
  }
  mkdirSync(join(folder, 'renders/444444444444'));
  writeFileSync(join(folder, 'renders/notes.txt'), '');
  const jobs = jobsWith({ allBytes: 1000, kept: 2 });
  for (let run = 0; run < 5; run++) jobs.startMacro(() => Promise.resolve(), start);
  await idle(jobs);
  await jobs.close();
  expect(jobs.list().map(({ kind }) => kind)).toEqual(['macro', 'macro', 'render', 'render']);
  expect(readdirSync(join(folder, 'renders'))).toEqual(['222222222222', '333333333333', 'notes.txt']);
});

test('a render that grows too large fails and is removed, and the queue has an end', async () => {
  const jobs = jobsWith({ fileBytes: 50, unfinished: 1 });
  const score = scoreOf(blankState(), renderSchema.parse({ format: 'png', source: RULER, width: 16 }));
  const { id } = jobs.startRender(score, start);
  expect(() => jobs.startRender(score, start)).toThrow('unfinished already');
  await idle(jobs);
  await jobs.close();
  expect(jobs.find(id)).toMatchObject({ state: 'failed', error: { code: 'LIMIT_EXCEEDED' } });
  expect(readdirSync(join(folder, 'renders', id))).toEqual(['job.json']);
});
