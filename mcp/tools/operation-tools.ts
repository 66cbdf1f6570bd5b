import { z } from 'zod';
import type { Operation } from '../../api/contract/operation.ts';
import type { Reach } from '../session.ts';
import { waitSchema } from './pictures.ts';
import { isDelete, operations, runOperation, shorterPage, writeOptionsSchema } from './run-operation.ts';
import { parseInput, type Tool } from './tool.ts';

/** The operation's input, with the fields whose range or default is another over MCP. */
export function agentInput(operation: Operation): z.ZodObject {
  const { shape } = operation.input;
  const limit = shorterPage(operation);
  return z.object({
    ...shape,
    ...(limit && { limit: (shape.limit as z.ZodDefault<z.ZodNumber>).unwrap().default(limit) }),
    ...(operation.name === 'get_preview_image' && waitSchema.shape),
  });
}

function optionsOf(operation: Operation) {
  if (operation.scope === 'read') return z.object({});
  if (isDelete(operation)) return writeOptionsSchema;
  if (operation.name !== 'batch') return writeOptionsSchema.omit({ confirm: true });
  return writeOptionsSchema.extend({
    confirm: z.boolean().optional().describe('Needed if it holds a delete'),
  });
}

function toolOf(operation: Operation): Tool<Reach> {
  const { name, description, scope, destructive, idempotent, toolset = [] } = operation;
  const options = optionsOf(operation);
  return {
    name,
    description,
    scope,
    destructive,
    idempotent,
    toolsets: [toolset].flat(),
    writes: scope !== 'read',
    input: agentInput(operation).extend(options.shape),
    async run(all, session) {
      // The rest is the engine's to check, so that its errors are the same on every surface.
      const input = Object.entries(all).filter(([field]) => !Object.hasOwn(options.shape, field));
      return runOperation(operation, Object.fromEntries(input), parseInput(options, all), session);
    },
  };
}

export const operationTools = operations.filter(({ toolset }) => toolset).map(toolOf);
