import { runBaseline } from '../baseline/handle.ts';
import type { Engine } from '../ledloom/engine.ts';
import { withLedloom } from '../ledloom/start.ts';
import { type Figures, runPaced } from '../paced-run.ts';
import { type Row, type Scenario, type Session, timingFor } from '../scenario.ts';
import { scatteredOverFullHd } from '../workload.ts';

/** Far less than the picture asks for, so that every frame is limited. */
const AMPS_PER_LED = 0.002;

/** The headline figures again, on GRB and RGBW fixtures with gamma and a power budget that is limiting. */
export const mixed: Scenario = async (session) => {
  const small = await runLimited(session, 100_000, 30);
  const { figures: baseline } = await runBaseline(scatteredOverFullHd(100_000), timingFor(session, 15));
  const large = await runLimited(session, 500_000, 60);
  const row = (
    figures: Figures,
    figure: keyof Figures,
    what: string,
    unit: string,
    target: Row['target'],
  ) => ({
    work: `Mixed and limited, ${figures === small ? '100,000' : '500,000'} LEDs: ${what}`,
    unit,
    ledloom: figures[figure],
    target,
    lost: { ledloom: figures.lost },
  });
  const rows: Row[] = [
    {
      ...row(small, 'cpuMsPerFrame', 'CPU a frame, against plain RGB', 'ms', { timesLess: 25 }),
      baseline: baseline.cpuMsPerFrame,
    },
    row(small, 'p99IntervalErrorMs', 'p99 interval error', 'ms', { under: 1 }),
    row(large, 'repeatedPercent', 'frames repeated or missed', '%', { under: 1 }),
    row(large, 'residentMb', 'resident memory', 'MB', { under: 500 }),
  ];
  return { rows, details: { small, large, baseline } };
};

function runLimited(session: Session, leds: number, seconds: number): Promise<Figures> {
  return withLedloom(session, { ...scatteredOverFullHd(leds), mixed: true }, async (setup) => {
    const engine = setup.player;
    const { id } = await firstOf<{ id: string }>(engine, '/dmx-outputs');
    await engine.call('POST', '/power-budgets', {
      name: 'Supply',
      maxAmps: leds * AMPS_PER_LED,
      outputs: [id],
    });
    const { figures } = await runPaced(setup, timingFor(session, seconds));
    const { limiting } = await firstOf<{ limiting: boolean }>(engine, '/power-budgets');
    if (!limiting) throw new Error('The power budget was not limiting.');
    return figures;
  });
}

async function firstOf<Item>(engine: Engine, route: string): Promise<Item> {
  return (await engine.call<{ items: Item[] }>('GET', route)).items[0]!;
}
