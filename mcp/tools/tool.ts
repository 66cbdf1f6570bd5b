import type { CallToolResult } from '@modelcontextprotocol/server';
import type { z } from 'zod';
import { ApiError } from '../../api/client/client.ts';
import type { Operation } from '../../api/contract/operation.ts';
import type { McpOptions } from '../options.ts';
import type { Session } from '../session.ts';

export interface Tool<Needs = Session> extends Pick<
  Operation,
  'name' | 'description' | 'destructive' | 'idempotent'
> {
  /** With none it is always on. */
  toolsets: McpOptions['toolsets'];
  /** `any`: it depends on the call. */
  scope: Operation['scope'] | 'any';
  /** `some`: it depends on the call, so where nothing may be written the tool stays and is read-only. */
  writes: boolean | 'some';
  input: z.ZodObject;
  /** Rejects with an `ApiError`. */
  run(input: Record<string, unknown>, session: Needs): Promise<CallToolResult>;
}

type OwnTool<Input extends z.ZodObject, Needs> = Pick<Tool, 'name' | 'description'> &
  Partial<Omit<Tool, 'run'>> & {
    input: Input;
    run(input: z.output<Input>, session: Needs): CallToolResult | Promise<CallToolResult>;
  };

/** A tool that is no operation. Unless it says otherwise, it is generic and only reads. */
export function ownTool<Input extends z.ZodObject, Needs = Session>(
  tool: OwnTool<Input, Needs>,
): Tool<Needs> {
  return {
    toolsets: ['generic'],
    scope: 'read',
    writes: false,
    destructive: false,
    idempotent: true,
    ...tool,
    run: async (input, session) => tool.run(parseInput(tool.input, input), session),
  };
}

export function parseInput<Schema extends z.ZodObject>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const errors = parsed.error.issues.map(({ path, message }) => ({ path: path.join('.'), message }));
  throw new ApiError(
    'VALIDATION_FAILED',
    errors.map(({ path, message }) => `${path || 'input'}: ${message}`).join('; '),
    `Correct the input and try again. Its fields are ${Object.keys(schema.shape).join(', ') || 'none'}.`,
    errors,
  );
}
