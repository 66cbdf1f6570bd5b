import type { FixtureType } from '../../fixture-types/schema.ts';
import type { ReadFixture, SetupDetails } from '../setups/setup.ts';
import type { ImportFile } from './file.ts';
import type { Unmapped } from './schema.ts';

/** Plain data, as it crosses from the task pool to the main thread. */
export interface Reading<Type = FixtureType> extends SetupDetails {
  fixtureTypes: Type[];
  fixtures: ReadFixture[];
  unmapped: Unmapped[];
}

export interface Reader {
  /** As users know it, such as "QLC+ .qxf". */
  format: string;
  accepts(file: ImportFile): boolean;
  /** Throws a `Refusal` if nothing of the file can be used. */
  read(file: ImportFile): Reading;
}
