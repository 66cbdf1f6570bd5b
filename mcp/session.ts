import { ApiError, type Client, type OutputOf } from '../api/client/client.ts';
import type { McpOptions } from './options.ts';

/** All that the tools need which the console offers too. */
export interface Reach {
  options: Pick<McpOptions, 'readOnly' | 'timeoutMs'>;
  engine: Client;
  /** Node and browsers have no quick way in common. */
  toBase64: (bytes: Uint8Array) => string;
}

/** One caller's way to the engine: a stdio connection, or one HTTP request. */
export interface Session extends Reach {
  options: McpOptions;
}

export type Access = OutputOf<'get_access'>;

/** What the work gives, or the error with which the engine, or the way to it, failed. */
export function attempt<Value>(work: Promise<Value>): Promise<Value | ApiError> {
  return work.catch((error: unknown) => {
    if (error instanceof ApiError) return error;
    throw error;
  });
}

export function accessOf({ engine }: Session): Promise<Access | ApiError> {
  return attempt(engine.call('get_access').then(({ data }) => data));
}
