import { comparedRow, compareWithBaseline } from '../comparison.ts';
import { runLedloom } from '../ledloom/start.ts';
import { type Scenario, timingFor } from '../scenario.ts';
import { scatteredOverFullHd } from '../workload.ts';

export const capacity: Scenario = async (session) => {
  const workload = scatteredOverFullHd(500_000);
  const timing = timingFor(session, 60);
  const details = await compareWithBaseline(session, workload, await runLedloom(session, workload, timing));
  const work = `500,000 LEDs for ${timing.seconds} s`;
  const rows = [
    comparedRow(details, 'repeatedPercent', {
      work: `${work}: frames repeated or missed`,
      unit: '%',
      target: { under: 1 },
    }),
    comparedRow(details, 'residentMb', {
      work: `${work}: resident memory`,
      unit: 'MB',
      target: { under: 500 },
    }),
  ];
  return { rows, details };
};
