import type { Fault } from '../fault.ts';
import { stalledClients } from './stalled-clients.ts';

/** By the name that `--only` takes, in the order that they run. */
export const FAULTS: Record<string, Fault> = {
  'stalled-clients': stalledClients,
};
