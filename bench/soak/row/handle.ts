import { spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../../engine/refusal.ts';
import { Remote } from '../../child.ts';
import type { SoakSession } from '../fault.ts';
import { FAULTS } from '../faults/all.ts';
import type { RowMethods } from './main.ts';

const NAMESPACES = ['--map-root-user', '--net', '--mount'];
const TRIAL =
  'command -v nsenter && ip link add name one type veth peer name two && mount -t tmpfs none "$0"';

export type Row = Awaited<ReturnType<RowMethods['run']>> & {
  name: string;
  title: string;
  result: 'held' | 'FAILED' | 'not run';
  whyNotRun?: string;
  seconds: number;
};

/** Runs one fault in a process, and a folder within the session's, of its own. */
export async function runRow(name: string, shared: SoakSession): Promise<Row> {
  const { title, needsNamespaces } = FAULTS[name]!;
  const session = { ...shared, folder: mkdtempSync(join(shared.folder, `${name}-`)) };
  const blank = {
    name,
    title,
    seconds: 0,
    longestGapMs: undefined,
    lost: {},
    figures: [],
    checks: [],
    series: {},
  };
  if (
    needsNamespaces &&
    spawnSync('unshare', [...NAMESPACES, 'sh', '-c', TRIAL, session.folder]).status !== 0
  ) {
    const whyNotRun = 'It needs the right to make network and mount namespaces, and ip, unshare and nsenter.';
    return { ...blank, result: 'not run', whyNotRun };
  }
  const start = performance.now();
  await using row = new Remote<RowMethods>('soak/row', {}, needsNamespaces ? ['unshare', ...NAMESPACES] : []);
  const found = await row
    .call('run', { name, session })
    .catch((error: unknown) => ({ checks: [{ claim: messageOf(error), held: false, timing: false }] }));
  const held = found.checks.length > 0 && found.checks.every((check) => check.held);
  return {
    ...blank,
    ...found,
    seconds: (performance.now() - start) / 1000,
    result: held ? 'held' : 'FAILED',
  };
}
