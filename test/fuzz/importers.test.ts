import { expect, test } from 'vitest';
import { compileRig } from '../../engine/rig/compile.ts';
import { imported } from '../engine/importing/importing.ts';
import { importFiles } from './import-files.ts';
import { mutateFile } from './mutate.ts';
import { Dice, Findings, SCALE, TIMEOUT } from './runs.ts';

test.for(importFiles())('%s, damaged, gives a rig that loads or a refusal', TIMEOUT, ([name, original]) => {
  const [dice, findings] = [new Dice(name), new Findings()];
  expect(imported(original).rig).toBeDefined();
  let accepted = 0;
  for (let run = 0; run < 60 * SCALE; run++) {
    const bytes = mutateFile(original, dice);
    const output = dice.pick([undefined, 'artnet', 'sacn', 'ddp']);
    const input = { run, output, file: bytes.toString(/^PK/.test(bytes) ? 'base64' : 'utf8') };
    const read = () => {
      const { rig, unmapped } = imported(bytes, { output });
      compileRig(rig);
      for (const { reason } of unmapped) findings.checkMessage(reason, input);
    };
    if (findings.attempt(input, read)) accepted++;
  }
  expect(findings.all).toEqual([]);
  expect(accepted).toBeGreaterThan(0);
});
