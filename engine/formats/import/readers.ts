import { csvReader } from '../csv/reader.ts';
import { TYPE_READERS } from '../fixture-types/readers.ts';
import { mvrReader } from '../setups/mvr.ts';
import { pixelblazeReader } from '../setups/pixelblaze.ts';
import { qlcWorkspaceReader } from '../setups/qlc-workspace.ts';
import { wledReader } from '../setups/wled.ts';
import { xlightsReader } from '../xlights/reader.ts';
import type { Reader } from './reader.ts';

/** One line per format. The first that accepts a file reads it. */
// prettier-ignore
export const READERS: readonly Reader[] = [
  pixelblazeReader,
  csvReader,
  mvrReader,
  xlightsReader,
  qlcWorkspaceReader,
  wledReader,
  ...TYPE_READERS,
];
