import { operations } from '../../api/contract/operations.ts';
import { TOOLSETS } from '../../mcp/options.ts';
import { PROMPTS } from '../../mcp/prompts.ts';
import { listTools } from '../../mcp/tools/catalogue.ts';

const tools = listTools({ toolsets: TOOLSETS, readOnly: false });
const known = new Set([...tools, ...operations, ...PROMPTS].map(({ name }) => name));

/** The snake_case words of a text that are no operation, MCP tool or prompt. */
export const unknownNamesIn = (text: string) =>
  (text.match(/\b[a-z]+(_[a-z]+)+\b/g) ?? []).filter((name) => !known.has(name));
