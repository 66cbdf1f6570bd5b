import { z } from 'zod';
import { ApiError } from '../../api/client/client.ts';
import { jsonResult } from '../result.ts';
import { accessOf, attempt } from '../session.ts';
import { ownTool } from './tool.ts';

const NEWEST_WARNINGS = 10;

export const statusTool = ownTool({
  name: 'get_status',
  toolsets: [],
  scope: 'any',
  description:
    'Call this first. It says whether the engine is reachable and healthy, whether the key works and what it may ' +
    'do, whether the versions differ and whether this server is read-only. Scope: none; read for the health.',
  input: z.strictObject({}),
  async run(_input, session) {
    const { engine, options } = session;
    const [status, access] = await Promise.all([attempt(engine.call('get_status')), accessOf(session)]);
    const problem = status instanceof ApiError ? status : undefined;
    const health = status instanceof ApiError ? undefined : status.data;
    const reachable = problem?.code !== 'ENGINE_UNREACHABLE' && problem?.code !== 'NOT_LEDLOOM';
    const data = {
      reachable,
      keyWorks: reachable ? problem?.code !== 'UNAUTHORIZED' : null,
      versionMismatch: health ? health.version !== options.version : null,
      readOnly: options.readOnly,
      engineUrl: engine.origin,
      serverVersion: options.version,
      toolsets: options.toolsets,
      problem: problem?.toJSON(),
      access: access instanceof ApiError ? undefined : access,
      ...health,
      warnings: health?.warnings?.slice(-NEWEST_WARNINGS),
    };
    return jsonResult({ data }, "The engine's log holds the warnings in full.");
  },
});
