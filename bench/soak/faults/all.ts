import type { Fault } from '../fault.ts';
import { heavyLook } from './heavy-look.ts';
import { renderer } from './renderer.ts';
import { stalledClients } from './stalled-clients.ts';

/** By the name that `--only` takes, in the order that they run. */
export const FAULTS: Record<string, Fault> = {
  renderer,
  'heavy-look': heavyLook,
  'stalled-clients': stalledClients,
};
