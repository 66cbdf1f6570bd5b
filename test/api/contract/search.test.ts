import { expect, test } from 'vitest';
import { operations } from '../../../api/contract/operations.ts';
import { searchOperations } from '../../../api/contract/search.ts';

test.each([
  ['how do I tap the tempo', 'tap_tempo'],
  ['go cue', 'go_cue'],
  ['Show mode', 'set_show_mode'],
  ['delete palettes', 'delete_palette'],
  ['newNumber', 'update_cue'],
  ['record_queue', 'record_cue'],
])('"%s" finds %s first', (query, name) => {
  expect(searchOperations(query)[0].name).toBe(name);
});

test('no words find everything, and unknown words nothing', () => {
  expect(searchOperations(' ')).toHaveLength(operations.length);
  for (const query of ['zq', 'xylophone', '調光']) expect(searchOperations(query)).toEqual([]);
});
