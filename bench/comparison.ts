import { runBaseline } from './baseline/handle.ts';
import { runLedloom } from './ledloom/start.ts';
import type { Figures, PacedRun } from './paced-run.ts';
import { checkSamePicture } from './picture-check.ts';
import { type Row, type Scenario, type Session, timingFor } from './scenario.ts';
import type { Workload } from './workload.ts';

const SECONDS = 15;

export type Comparison = Awaited<ReturnType<typeof compareWithBaseline>>;

/** Gives the baseline the work that Ledloom has just done, and fails unless both sent the same picture. */
export async function compareWithBaseline(session: Session, workload: Workload, ledloom: PacedRun) {
  const baseline = await runBaseline(workload, timingFor(session, SECONDS));
  const meanLevelDifference = checkSamePicture(ledloom.stillPicture, baseline.stillPicture);
  return { ledloom: ledloom.figures, baseline: baseline.figures, meanLevelDifference };
}

/** A row with the same figure from both sides. */
export function comparedRow(
  { ledloom, baseline }: Comparison,
  figure: keyof Figures,
  row: Pick<Row, 'work' | 'unit' | 'target'>,
): Row {
  const lost = { ledloom: ledloom.lost, baseline: baseline.lost };
  return { ...row, ledloom: ledloom[figure], baseline: baseline[figure], lost };
}

export function cpuScenario(work: string, workload: Workload, timesLess: number): Scenario {
  return async (session) => {
    const run = await runLedloom(session, workload, timingFor(session, SECONDS));
    const details = await compareWithBaseline(session, workload, run);
    const row = { work: `${work}: CPU a frame`, unit: 'ms', target: { timesLess } };
    return { rows: [comparedRow(details, 'cpuMsPerFrame', row)], details };
  };
}
