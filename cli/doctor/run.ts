import { withoutSecrets } from '../../api/access/secrets.ts';
import { listNetworks } from '../../workers/output/networks.ts';
import { lowerPriority, NICENESS } from '../../workers/shared/priority.ts';
import { dataFolder } from '../data-folder.ts';
import { print, printable } from '../print.ts';
import type { ServeFlags } from '../serve.ts';
import { checkFfmpeg } from './ffmpeg.ts';
import type { Finding } from './finding.ts';
import { checkFolders } from './folders.ts';
import { checkNetwork } from './network.ts';
import { checkPorts } from './ports.ts';
import { checkRealTime } from './real-time.ts';
import { checkRenderer } from './renderer.ts';

export type DoctorFlags = Omit<ServeFlags, 'demo' | 'logFormat'> & { json?: true };

const LABELS = { ok: 'ok', warning: 'WARNING', failure: 'FAILED' };

/** Checks this machine for an engine that is started with the same flags. Gives the exit code. */
export async function doctor(flags: DoctorFlags): Promise<number> {
  // A show may be running.
  lowerPriority(NICENESS.backstage);
  const { state, inUse, findings: folders } = await checkFolders(dataFolder(flags.data));
  const networks = listNetworks();
  const [renderer, ...others] = await Promise.all([
    checkRenderer(flags.software ?? false),
    checkFfmpeg(state),
    checkPorts(flags, state, networks, inUse),
    checkNetwork(state.rig, networks),
  ]);
  const checks = [renderer, folders, ...others, checkRealTime()];
  const findings = checks.flat().map((finding) => ({ ...finding, message: withoutSecrets(finding.message) }));
  const ok = findings.every(({ status }) => status !== 'failure');
  print(`${flags.json ? JSON.stringify({ ok, findings }, null, 2) : textOf(findings)}\n`);
  return ok ? 0 : 1;
}

function textOf(findings: Finding[]): string {
  const width = Math.max(...findings.map(({ check }) => check.length));
  const row = (label: string, check: string, text: string) =>
    `${label.padEnd(7)}  ${check.padEnd(width)}  ${printable(text)}`;
  const rows = findings.flatMap(({ check, status, message, hint }) => [
    row(LABELS[status], check, message),
    ...(hint ? [row('', '', `→ ${hint}`)] : []),
  ]);
  const count = (wanted: Finding['status']) => {
    const { length } = findings.filter(({ status }) => status === wanted);
    return `${length} ${wanted}${length === 1 ? '' : 's'}`;
  };
  return [...rows, '', `${count('failure')}, ${count('warning')}.`].join('\n');
}
