import { existsSync, readFileSync } from 'node:fs';
import { getPriority, release } from 'node:os';
import { expect, test } from 'vitest';
import { lowerThreadPriority, requestShortTurns } from '../../../workers/shared/priority.ts';

const REPORT = '/proc/thread-self/sched';
const slice = () => /se\.slice\s*:\s*(\d+)/.exec(readFileSync(REPORT, 'utf8'))?.[1];

test.runIf(existsSync(REPORT) && release().localeCompare('6.12', 'en', { numeric: true }) >= 0)(
  'the kernel grants short turns, and leaves the niceness alone',
  () => {
    lowerThreadPriority(3);
    const niceness = getPriority();
    requestShortTurns();
    expect([slice(), getPriority()]).toEqual(['100000', niceness]);
  },
);
