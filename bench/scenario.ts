import type { Timing } from './paced-run.ts';

/** What the scenarios of one run of the benchmark share. */
export interface Session {
  quick: boolean;
  software: boolean;
  /** Temporary, and removed at the end. */
  folder: string;
  /** A folder of shader files, for the scenario of that name. */
  collection?: string;
  /** The GL renderer that Ledloom reports, once one has started. */
  renderer?: string;
}

/** One line of the table. Less is better, unless the target is `atLeast`. */
export interface Row {
  work: string;
  unit: string;
  ledloom: number;
  baseline?: number;
  target: { timesLess: number } | { under: number } | { atMost: number } | { atLeast: number };
  /** Packets that never reached the receiver, where they were counted. */
  lost?: { ledloom: number; baseline?: number };
}

export interface Outcome {
  rows: Row[];
  /** Whatever else was measured, for the JSON file. */
  details: object;
}

export type Scenario = (session: Session) => Promise<Outcome>;

/** V8 tidies its heaps once, some 8 s after start-up, which is no part of what a frame costs. */
const WARM_UP_SECONDS = 12;

export function timingFor({ quick }: Session, seconds: number): Timing {
  return quick ? { warmUpSeconds: 1, seconds: 2 } : { warmUpSeconds: WARM_UP_SECONDS, seconds };
}
