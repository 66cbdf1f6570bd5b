import { execFileSync } from 'node:child_process';
import { messageOf } from '../../../engine/refusal.ts';
import { answerParent } from '../../child.ts';
import type { SoakSession } from '../fault.ts';
import { FAULTS } from '../faults/all.ts';
import { Findings } from '../findings.ts';

// Leaving through `exit` ends the child processes too.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const methods = {
  async run({ name, session }: { name: string; session: SoakSession }) {
    const fault = FAULTS[name]!;
    const findings = new Findings();
    try {
      if (fault.needsNamespaces) execFileSync('ip', ['link', 'set', 'lo', 'up']);
      await fault.run(session, findings);
    } catch (error) {
      findings.check(`It runs to its end (${messageOf(error)})`, false);
    }
    const { longestGapMs, lost, figures, checks, series } = findings;
    return { longestGapMs, lost, figures, checks, series };
  },
};
answerParent(methods);

export type RowMethods = typeof methods;
