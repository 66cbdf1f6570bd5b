import { readdirSync, readFileSync } from 'node:fs';
import type { Worker } from 'node:worker_threads';
import koffi from 'koffi';
import { lowerPriority, NICENESS } from '../shared/priority.ts';
import type { Footprint } from './messages.ts';

/** Render threads stuck in a GL call, which nothing can interrupt. Each ends itself if its call ever returns. */
const abandoned = new Map<Worker, Footprint | undefined>();

export function abandon(worker: Worker, footprint: Footprint | undefined): void {
  if (abandoned.size === 0) process.on('exit', exitWithoutThreads);
  abandoned.set(worker, footprint);
  worker.unref();
  worker.once('exit', () => {
    abandoned.delete(worker);
    if (abandoned.size === 0) process.off('exit', exitWithoutThreads);
  });
  if (footprint?.systemThread !== undefined) giveWay(footprint.systemThread);
  // Otherwise Mesa's surfaceless displays lead to the GPU, if there is one, and are no use to the replacement.
  if (footprint?.ownDisplay) process.env.LIBGL_ALWAYS_SOFTWARE = '1';
}

export function stuckDisplays(): bigint[] {
  return [...abandoned.values()].flatMap((footprint) => footprint?.ownDisplay ?? []);
}

/** Until the replacement starts, every llvmpipe thread of this process belongs to a renderer that has been left. */
function giveWay(systemThread: number): void {
  for (const id of readdirSync('/proc/self/task').map(Number)) {
    try {
      const name = readFileSync(`/proc/self/task/${id}/comm`, 'utf8');
      if (id === systemThread || name.startsWith('llvmpipe')) lowerPriority(NICENESS.abandoned, id);
    } catch {
      // It has just ended.
    }
  }
}

/** Node waits for every thread before it lets the process end. */
function exitWithoutThreads(code: number): void {
  koffi.load(process.platform === 'win32' ? 'ucrtbase.dll' : null).func('void _exit(int)')(code);
}
