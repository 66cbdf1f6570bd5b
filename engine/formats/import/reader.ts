import type { FixtureType } from '../../fixture-types/schema.ts';
import type { ImportFile } from './file.ts';
import type { Unmapped } from './schema.ts';

/** A fixture as its file describes it, before it has a place in the rig. */
export interface ReadFixture {
  name: string;
  /** The id of one of the file's own types, or of one in the library. */
  type?: string;
  mode?: string;
}

export interface ReadOutput {
  name: string;
}

/** Plain data, as it crosses from the task pool to the main thread. */
export interface Reading<Type = FixtureType> {
  fixtureTypes: Type[];
  fixtures: ReadFixture[];
  outputs?: ReadOutput[];
  unmapped: Unmapped[];
}

export interface Reader {
  /** As users know it, such as "QLC+ .qxf". */
  format: string;
  accepts(file: ImportFile): boolean;
  /** Throws a `Refusal` if nothing of the file can be used. */
  read(file: ImportFile): Reading;
}
