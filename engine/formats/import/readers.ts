import { TYPE_READERS } from '../fixture-types/readers.ts';
import type { Reader } from './reader.ts';

/** One line per format. The first that accepts a file reads it. */
// prettier-ignore
export const READERS: readonly Reader[] = [
  ...TYPE_READERS,
];
