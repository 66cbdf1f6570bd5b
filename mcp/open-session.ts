import { createClient } from '../api/client/client.ts';
import type { McpOptions } from './options.ts';
import type { Session } from './session.ts';

export function openSession(options: McpOptions, token: string | undefined): Session {
  const { url, timeoutMs } = options;
  const engine = createClient({ url, token, timeoutMs, surface: 'mcp' });
  return { options, engine, toBase64: (bytes) => Buffer.from(bytes).toString('base64') };
}
