import { expect, test } from 'vitest';
import { explainCompilerLog } from '../../../engine/graph/compiler-log.ts';

test("NVIDIA's error is told once, without the linker's complaint", () => {
  const error = '0(3) : error C1503: undefined variable "L0_unothing"';
  const log = [
    error,
    'Fragment info',
    '-------------',
    error,
    '(0) : error C2003: incompatible options for link',
  ];
  expect(explainCompilerLog(log.join('\n'))).toBe('Line 3: undefined variable "nothing"');
});
