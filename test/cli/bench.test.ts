import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { searchWalls } from '../../bench/own-show/measure.ts';
import { reportOf } from '../../bench/own-show/report.ts';
import { decodePng, runCli, startEngine, temporaryFolder } from '../support/engine.ts';
import { startReceiver } from '../support/udp-receiver.ts';
import { addWall } from '../support/wall.ts';

const figures = {
  renderP99Ms: 4,
  outputMs: 1,
  outputP99Ms: 1,
  jitterP99Ms: 0,
  corePercent: 9,
  residentMb: 99,
};
const trial = (name, leds, renderMs, latePercent = 0) => ({ ...figures, name, leds, renderMs, latePercent });
const resultOf = (looks, walls = []) => ({
  version: 1,
  date: '2027-01-01',
  machine: 'A',
  fps: 44,
  looks,
  walls,
  warnings: [],
});

test('closes in on the largest wall that holds, and compares with a saved run', async () => {
  const walls = await searchWalls(100_000, async (leds) => trial(`${leds}`, leds, 9, leds > 700_000 ? 5 : 0));
  expect(walls.map(({ leds }) => leds)).toEqual([125_000, 250_000, 500_000, 625_000, 750_000, 1_000_000]);
  const looks = [trial('Light', 100_000, 1), trial('Heavy', 100_000, 5)];
  const report = reportOf(resultOf(looks, walls), resultOf([trial('Heavy', 100_000, 7, 2)]));
  expect(report.find((line) => line.startsWith('| Heavy'))).toContain('−25% on 8.00 ms');
  expect(report.at(-2)).toContain('The heaviest, “Heavy”, holds on about 625,000.');
  expect(report.at(-1)).toMatch(/^Saved: 1 of 1 looks do not hold/);
});

test("times a copy of a show, and sends nothing to the show's own outputs", async () => {
  const [engine, receiver, folder] = [await startEngine(), await startReceiver(), temporaryFolder()];
  const [saved, plot] = [join(folder, 'run.json'), join(folder, 'run.png')];
  const bench = (...flags) =>
    runCli(['bench', '--data', engine.data, '--seconds', '1', '--no-headroom', ...flags]).ended;
  await addWall(engine, receiver);
  await engine.call('record_cue', { name: 'Calm', contents: { source: { path: '/sources/plasma' } } });
  await engine.stop();

  writeFileSync(saved, '{}');
  expect((await bench('--save', saved)).stderr).toContain('--force');
  expect((await bench('--compare', saved)).stderr).toContain('is not a result');
  const sent = receiver.packets.length;
  const { stdout } = await bench('--save', saved, '--plot', plot, '--force');
  expect(stdout).toContain('| Cue 1, Calm |');
  const [look] = JSON.parse(readFileSync(saved, 'utf8')).looks;
  expect([look.leds, look.outputMs > 0, receiver.packets.length]).toEqual([2, true, sent]);
  // The start of the first bar.
  expect(decodePng(readFileSync(plot)).at(540, 140)).toEqual([0x8a, 0xa4, 0xff]);
  rmSync(folder, { recursive: true });
  await Promise.all([engine.close(), receiver.close()]);
});
