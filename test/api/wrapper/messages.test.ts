import { expect, test } from 'vitest';
import { prepareBatch } from '../../../api/wrapper/batch.ts';
import { ENGINE } from '../../../api/wrapper/caller.ts';
import { findOperation, parseInput } from '../../../api/wrapper/operations.ts';
import { blankState } from '../../../engine/state.ts';

test('a field with a choice of types names them', () => {
  const input = { contents: { palette: { id: 'sunset' } } };
  expect(() => parseInput(findOperation('record_cue'), input)).toThrow(
    'contents.palette: Invalid input: expected string or array',
  );
});

test('a write that cannot take a $ref says so', async () => {
  const steps = [
    { operation: 'new_show', input: { name: 'Tour' } },
    { operation: 'open_show', input: { name: { $ref: '0.name' } } },
  ];
  await expect(prepareBatch(steps, ENGINE, blankState(), {})).rejects.toThrow(
    /operations\.1 .*takes no \$ref/,
  );
});
