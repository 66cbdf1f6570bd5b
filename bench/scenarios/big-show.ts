import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../../workers/shared/clock.ts';
import { Engine } from '../ledloom/engine.ts';
import { CUES, recordCues } from '../ledloom/fill.ts';
import { type LedloomSetup, withLedloom } from '../ledloom/start.ts';
import { receiveUntil } from '../paced-run.ts';
import type { Row, Scenario } from '../scenario.ts';
import { percentile } from '../statistics.ts';
import { scatteredOverFullHd, universeCount } from '../workload.ts';

const CHANGES_A_SECOND = 500;
const WARM_UP_ROUNDS = 20;

type Request = (engine: Engine, round: number) => Promise<unknown>;
const cueOf = (round: number) => ((round * 37) % CUES) + 1;

const REQUESTS: { work: string; underMs: number; request: Request }[] = [
  { work: 'Reading the live state', underMs: 10, request: (engine) => engine.call('GET', '/live') },
  {
    work: 'Reading a page of cues',
    underMs: 10,
    request: (engine, round) => engine.call('GET', `/cues?offset=${cueOf(round)}`),
  },
  {
    work: 'Searching the cues',
    underMs: 10,
    request: (engine, round) => engine.call('GET', `/cues?search=${cueOf(round)}`),
  },
  {
    work: 'Setting the dimmer',
    underMs: 10,
    request: (engine, round) => engine.setGlobals({ dimmer: 1 - (round % 2) / 2 }),
  },
  {
    work: 'Firing a cue',
    underMs: 10,
    request: (engine, round) => engine.call('POST', '/live/cue', { number: cueOf(round) }),
  },
  {
    work: 'A durable edit of a cue',
    underMs: 50,
    request: (engine, round) => engine.call('PATCH', `/cues/${cueOf(round)}`, { name: `Take ${round}` }),
  },
];

/** The API and a restart, with 100,000 LEDs running and 2,000 cues stored. */
export const bigShow: Scenario = (session) =>
  withLedloom(session, scatteredOverFullHd(100_000), async (setup) => {
    await recordCues(setup.player);
    await setup.player.play();

    const rows: Row[] = [];
    const medianMs: Record<string, number> = {};
    for (const { work, underMs, request } of REQUESTS) {
      const { result: ms, lost } = await watching(setup, () =>
        timeRequests(setup.player, request, session.quick ? 100 : 1000),
      );
      medianMs[work] = percentile(ms, 0.5);
      rows.push({
        work: `${work}, 2,000 cues: p99`,
        unit: 'ms',
        ledloom: percentile(ms, 0.99),
        target: { under: underMs },
        lost,
      });
    }
    const fader = await watching(setup, () => moveFader(setup.player, session.quick ? 2 : 20));
    rows.push({
      work: `Repeated under ${Math.round(fader.result.changesASecond)} dimmer changes a second`,
      unit: 'frames',
      ledloom: fader.result.repeated,
      target: { atMost: 0 },
      lost: fader.lost,
    });
    // No repeat would prove little if the changes had been taken more slowly than they were due.
    rows.push({
      work: `Shortfall from ${CHANGES_A_SECOND} dimmer changes a second`,
      unit: '%',
      ledloom: Math.max(0, 100 * (1 - fader.result.changesASecond / CHANGES_A_SECOND)),
      target: { under: 2 },
      lost: fader.lost,
    });
    const start = await restart(setup);
    rows.push({
      work: 'Start to first lit packet, 2,000 cues',
      unit: 's',
      ledloom: start.seconds,
      target: { under: 1.5 },
      lost: start.lost,
    });
    return { rows, details: { medianMs, fader: fader.result } };
  });

async function watching<Result>({ receiver, workload }: LedloomSetup, work: () => Promise<Result>) {
  await receiver.call('begin', { universes: universeCount(workload) });
  const result = await work();
  return { result, lost: { ledloom: (await receiver.read()).lost } };
}

async function timeRequests(engine: Engine, request: Request, rounds: number): Promise<number[]> {
  const ms = [];
  for (let round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
    // Requests meet every phase of the frame.
    await sleep(Math.random() * 10);
    const start = performance.now();
    await request(engine, round);
    ms.push(performance.now() - start);
  }
  return ms.slice(WARM_UP_ROUNDS);
}

/** Over REST, the costlier way. The changes keep to the clock, and do not wait for their answers. */
async function moveFader(engine: Engine, seconds: number) {
  const before = await engine.counts();
  const start = now();
  const answers = [];
  for (let change = 0; change < seconds * CHANGES_A_SECOND; change++) {
    const early = start + change / CHANGES_A_SECOND - now();
    if (early > 0) await sleep(early * 1000);
    answers.push(engine.setGlobals({ dimmer: 0.75 + Math.sin(change / 50) / 4 }));
  }
  await Promise.all(answers);
  const changesASecond = answers.length / (now() - start);
  return { changesASecond, repeated: (await engine.counts()).repeated - before.repeated };
}

async function restart({ player, receiver, workload }: LedloomSetup) {
  await player[Symbol.asyncDispose]();
  await receiver.call('begin', { universes: universeCount(workload) });
  const start = now();
  await using again = new Engine(player.folder, [], player.serveOptions);
  const { frames, lost } = await again.whileAlive(
    receiveUntil(receiver, (seen) => seen.frames.some(({ dark }) => !dark)),
  );
  return { seconds: frames.find(({ dark }) => !dark)!.time - start, lost: { ledloom: lost } };
}
