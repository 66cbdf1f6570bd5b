import type { z } from 'zod';
import type { operations } from '../contract/operations.ts';

type Definition = (typeof operations)[number];
type Named<Name> = Extract<Definition, { name: Name }>;

export type OperationName = Definition['name'];

/** A name that is only known at run time takes any object and gives `unknown`. */
export type InputOf<Name extends string> = Name extends OperationName
  ? z.input<Named<Name>['input']>
  : object;
export type OutputOf<Name extends string> = Name extends OperationName
  ? z.output<Named<Name>['output']>
  : unknown;

export interface WriteOptions {
  dryRun?: boolean;
  ifMatch?: string;
}

export interface Reply<Data> {
  /** Of a picture: `png` as bytes, and its other fields. */
  data: Data;
  etag: string;
  /** Set if this was a write, and nothing was changed. */
  dryRun?: true;
}
