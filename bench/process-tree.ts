import { readdirSync, readFileSync } from 'node:fs';

// The unit of the times in /proc, which Linux fixes whatever its own tick is.
const TICK_MS = 10;

/** A process, and then its descendants. */
export function processTree(root: number) {
  const all = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => {
      // The fields after the command's name, which may itself hold spaces and brackets.
      const fields = readProc(pid, 'stat').split(') ').at(-1)!.split(' ').map(Number);
      // Its own user and system time, then those of its children that have ended.
      return { pid: Number(pid), parent: fields[1], ticks: fields.slice(11, 15) };
    });
  const tree = all.filter(({ pid }) => pid === root);
  if (tree.length === 0) throw new Error(`Process ${root} has ended.`);
  for (const { pid } of tree) tree.push(...all.filter(({ parent }) => parent === pid));
  return tree;
}

/**
 * User and system CPU time so far, and resident memory, of a process with its threads and descendants. They all
 * map the same Node and driver files, which `residentMb` counts once and `summedResidentMb` once for each.
 */
export function treeUsage(root: number): { cpuMs: number; residentMb: number; summedResidentMb: number } {
  let cpuMs = 0;
  let summedResidentMb = 0;
  const mappedFilesMb: number[] = [];
  for (const { pid, ticks } of processTree(root)) {
    for (const count of ticks) cpuMs += count * TICK_MS;
    const status = readProc(pid, 'status');
    summedResidentMb += megabytes(status, 'VmRSS');
    mappedFilesMb.push(megabytes(status, 'RssFile'));
  }
  const countedAgain = mappedFilesMb.reduce((sum, size) => sum + size) - Math.max(...mappedFilesMb);
  return { cpuMs, residentMb: summedResidentMb - countedAgain, summedResidentMb };
}

export function residentMbOf(pid: number): number {
  return megabytes(readProc(pid, 'status'), 'VmRSS');
}

function megabytes(status: string, field: string): number {
  return (Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1] ?? 0) * 1024) / 1e6;
}

/** Empty for a process that has just ended. */
export function readProc(pid: string | number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}
