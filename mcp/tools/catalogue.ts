import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import { jsonSchemaOf, type JsonSchema } from '../../api/contract/json-schema.ts';
import { SCOPES, type Scope } from '../../api/contract/operation.ts';
import type { McpOptions } from '../options.ts';
import { feedbackTool } from './feedback.ts';
import { genericTools } from './generic.ts';
import { operationTools } from './operation-tools.ts';
import { repeatRemover } from './repeats.ts';
import { slimSchema } from './slim-schema.ts';
import { statusTool } from './status.ts';
import type { Tool } from './tool.ts';
import { troubleshootTool } from './troubleshoot.ts';

const TOOLS = [statusTool, ...operationTools, ...genericTools, troubleshootTool, feedbackTool];

type Mode = Pick<McpOptions, 'toolsets' | 'readOnly'>;

/** The tools of the toolsets that are on, whoever may call them. */
export function toolsOf({ toolsets }: Mode): Tool[] {
  return TOOLS.filter(
    (tool) => tool.toolsets.length === 0 || tool.toolsets.some((set) => toolsets.includes(set)),
  );
}

/** What a caller is offered. While its scopes are not known it is offered all, and a call then says what is wrong. */
export function listTools(mode: Mode, scopes: readonly Scope[] = SCOPES): ListedTool[] {
  const mayWrite = !mode.readOnly && (scopes.includes('control') || scopes.includes('configure'));
  const withoutRepeats = repeatRemover();
  return toolsOf(mode)
    .filter(({ scope }) => scope === 'any' || scopes.includes(scope))
    .filter(({ writes }) => mayWrite || writes !== true)
    .map((tool) => {
      const writes = mayWrite && tool.writes !== false;
      return {
        name: tool.name,
        description: tool.scope === 'any' ? tool.description : `${tool.description} Scope: ${tool.scope}.`,
        inputSchema: withoutRepeats(tool.name, inputSchemaOf(tool)) as ListedTool['inputSchema'],
        annotations: {
          readOnlyHint: !writes,
          destructiveHint: writes && tool.destructive,
          idempotentHint: !writes || tool.idempotent,
          openWorldHint: false,
        },
      };
    });
}

const schemas = new Map<Tool, JsonSchema>();

function inputSchemaOf(tool: Tool): JsonSchema {
  if (!schemas.has(tool)) schemas.set(tool, slimSchema(jsonSchemaOf(tool.input, 'input')));
  return schemas.get(tool)!;
}
