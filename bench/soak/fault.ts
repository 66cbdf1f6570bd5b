import type { Findings } from './findings.ts';

export interface SoakSession {
  /** For the tests, and for trying things out: seconds, where the full run takes minutes. */
  quick: boolean;
  /** Decides everything that is random, so that a run can be repeated. */
  seed: number;
  /** Of the long run, if not the usual. */
  minutes?: number;
  /** Temporary, the row's own, and removed at the end. */
  folder: string;
  /** A data folder to work on a copy of. */
  data?: string;
}

/** One row of the fault run. It runs in a process of its own, and does not hold if it throws. */
export interface Fault {
  title: string;
  /** It runs as root of its own network and mount namespaces, where only loopback is up. */
  needsNamespaces?: true;
  run(session: SoakSession, findings: Findings): Promise<void>;
}
