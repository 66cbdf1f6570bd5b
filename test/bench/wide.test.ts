import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { operations } from '../../api/contract/operations.ts';
import { Receiver } from '../../bench/receiver/handle.ts';
import { buildVenue } from '../../bench/scenarios/wide/build.ts';
import { Inventor } from '../../bench/scenarios/wide/invent.ts';
import { SMALL } from '../../bench/scenarios/wide/sizes.ts';
import { TimedEngine } from '../../bench/scenarios/wide/stopwatch.ts';
import { callsThrough } from '../../bench/scenarios/wide/surfaces.ts';
import { LEFT_OUT, TOURS } from '../../bench/scenarios/wide/tours/all.ts';

test.runIf(process.platform === 'linux')(
  'the tours call every operation that has no reason to be left out, and none is refused',
  { timeout: 180_000 },
  async () => {
    const folder = mkdtempSync(join(tmpdir(), 'ledloom-bench-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    await using receiver = new Receiver();
    await using engine = new TimedEngine(folder, true);
    const invent = new Inventor(1);
    const venue = await buildVenue(engine, SMALL, invent, await receiver.call('port'));
    const call = await callsThrough(engine, 'REST');
    for (const tour of TOURS) await tour(call, venue, invent);

    const called = new Set(
      engine.timings.filter(({ surface }) => surface === 'REST').map(({ work }) => work),
    );
    const missed = operations.map(({ name }) => name).filter((name) => !called.has(name));
    expect(missed.sort()).toEqual(Object.keys(LEFT_OUT).sort());
  },
);
