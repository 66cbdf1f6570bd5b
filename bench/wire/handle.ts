import { Remote } from '../child.ts';
import type { Line } from './line.ts';
import type { WireMethods } from './main.ts';

export type Seen = ReturnType<Line['read']>;

/** Stands in for the controllers of any rig, in a process of its own: a port for each, in any protocol. */
export class Wire extends Remote<WireMethods> {
  constructor(within: string[] = []) {
    super('wire', {}, within);
  }
}
