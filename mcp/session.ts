import { ApiError, createClient, type Client, type OutputOf } from '../api/client/client.ts';
import type { McpOptions } from './options.ts';

/** One caller's way to the engine: a stdio connection, or one HTTP request. */
export interface Session {
  options: McpOptions;
  engine: Client;
}

export type Access = OutputOf<'get_access'>;

export function openSession(options: McpOptions, token: string | undefined): Session {
  const { url, timeoutMs } = options;
  return { options, engine: createClient({ url, token, timeoutMs, surface: 'mcp' }) };
}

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
