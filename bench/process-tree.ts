import { readdirSync, readFileSync } from 'node:fs';

// The unit of the times in /proc, which Linux fixes whatever its own tick is.
const TICK_MS = 10;

/** User and system CPU time so far, and resident memory, of a process with its threads and descendants. */
export function treeUsage(root: number): { cpuMs: number; residentMb: number } {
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
  let cpuMs = 0;
  let residentMb = 0;
  for (const { pid, ticks } of tree) {
    tree.push(...all.filter(({ parent }) => parent === pid));
    for (const count of ticks) cpuMs += count * TICK_MS;
    residentMb += (Number(/VmRSS:\s*(\d+)/.exec(readProc(pid, 'status'))?.[1] ?? 0) * 1024) / 1e6;
  }
  return { cpuMs, residentMb };
}

/** Empty for a process that has just ended. */
function readProc(pid: string | number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}
