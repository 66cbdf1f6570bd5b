import { messageOf } from '../../engine/refusal.ts';
import { MAX_LEDS } from '../../engine/rig/led-table.ts';
import { runLedloom } from '../ledloom/start.ts';
import type { Figures } from '../paced-run.ts';
import { type Row, type Scenario, timingFor } from '../scenario.ts';
import { FPS, scatteredOverFullHd } from '../workload.ts';

const SECONDS = 30;
const MILLIONS = [0.2, 0.3, 0.4, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 3, 3.5];
const STEPS = [...MILLIONS.map((millions) => millions * 1e6), MAX_LEDS];
const GOAL = 1_000_000;
const MOST_REPEATED_PERCENT = 1;

/** Adds LEDs until the frame rate no longer holds. */
export const ceiling: Scenario = async (session) => {
  const timing = timingFor(session, SECONDS);
  const steps: (Figures & { leds: number })[] = [];
  let most = 0;
  let stoppedBy: string | undefined;
  for (const leds of STEPS) {
    const run = await runLedloom(session, scatteredOverFullHd(leds), timing).catch((error: unknown) => {
      // A rig far too large may not even settle, which takes nothing from the steps that held.
      if (most === 0) throw error;
      stoppedBy = `${leds} LEDs could not be measured: ${messageOf(error)}`;
      console.error(stoppedBy);
    });
    if (!run) break;
    const { figures } = run;
    steps.push({ leds, ...figures });
    if (figures.repeatedPercent >= MOST_REPEATED_PERCENT || figures.lost > 0) break;
    most = leds;
  }
  const row: Row = {
    work: `The most LEDs that hold ${FPS} Hz for ${timing.seconds} s, under ${MOST_REPEATED_PERCENT}% repeated`,
    unit: 'LEDs',
    ledloom: most,
    target: { atLeast: GOAL },
  };
  return { rows: [row], details: { steps, stoppedBy } };
};
