import type { Fault } from '../fault.ts';
import { heavyLook } from './heavy-look.ts';
import { parts } from './parts.ts';
import { renderer } from './renderer.ts';
import { clocks } from './clocks.ts';
import { disk } from './disk.ts';
import { kill } from './kill.ts';
import { longRun } from './long-run.ts';
import { network } from './network.ts';
import { stalledClients } from './stalled-clients.ts';

/** By the name that `--only` takes, in the order that they run. */
export const FAULTS: Record<string, Fault> = {
  renderer,
  parts,
  'heavy-look': heavyLook,
  kill,
  disk,
  network,
  'stalled-clients': stalledClients,
  clocks,
  'long-run': longRun,
};
