import { setTimeout as sleep } from 'node:timers/promises';
import { withLedloom } from '../ledloom/start.ts';
import type { Row, Scenario } from '../scenario.ts';
import { scatteredOverFullHd } from '../workload.ts';

const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

const patchList = (count: number) =>
  'Name,Type,Address,Pixels,X,Y\n' +
  lines(
    count,
    (n) => `Bar ${n},RGB,${Math.floor(n / 17) + 1}/${(n % 17) * 30 + 1},10,${n % 100},${Math.floor(n / 100)}`,
  );

const pointList = (count: number) =>
  `X,Y\n${lines(count, (n) => `${((n % 1250) * 0.016).toFixed(3)},${(Math.floor(n / 1250) * 0.016).toFixed(3)}`)}`;

/** Into a rig that is playing. The new output has no destination, so what repeats is the import's doing. */
export const importing: Scenario = async (session) => {
  const scale = session.quick ? 0.1 : 1;
  const files = { fixtures: [10_000 * scale, patchList], points: [1_000_000 * scale, pointList] } as const;
  const rows: Row[] = [];
  for (const [things, [count, write]] of Object.entries(files)) {
    const text = write(count);
    await withLedloom(session, scatteredOverFullHd(10_000), async ({ player: engine }) => {
      const output = { name: 'Imported', protocol: 'sacn' };
      const { id } = await engine.call<{ id: string }>('POST', '/dmx-outputs', output);
      await engine.play();
      await sleep(500);
      const before = await engine.counts();
      const start = performance.now();
      const { fixtures } = await engine.call<{ fixtures: { patch?: object }[] }>('POST', '/imports', {
        text,
        output: id,
      });
      const ms = performance.now() - start;
      if (!fixtures[0] || fixtures.some(({ patch }) => !patch))
        throw new Error(`Not all ${things} were patched.`);
      // The rig reaches the renderer after the reply.
      await engine.settled();
      await sleep(300);
      const repeated = (await engine.counts()).repeated - before.repeated;
      const work = `Importing ${count.toLocaleString('en')} ${things} from CSV`;
      rows.push(
        { work, unit: 'ms', ledloom: ms, target: { under: 2000 } },
        { work: `${work}: repeated`, unit: 'frames', ledloom: repeated, target: { atMost: 2 } },
      );
    });
  }
  return { rows, details: {} };
};
