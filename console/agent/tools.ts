import { z } from 'zod';
import { ApiError, createClient, DEFAULT_TIMEOUT_MS } from '../../api/client/client.ts';
import { jsonSchemaOf } from '../../api/contract/json-schema.ts';
import { errorResult, jsonResult } from '../../mcp/result.ts';
import type { Reach } from '../../mcp/session.ts';
import { genericTools } from '../../mcp/tools/generic.ts';
import { operationTools } from '../../mcp/tools/operation-tools.ts';
import { ownTool, type Tool } from '../../mcp/tools/tool.ts';
import { SECTIONS } from '../shell/all-sections.ts';
import { VIEWS } from '../shell/views.ts';
import { offer } from '../ui/notices.ts';
import { goTo } from '../ui/route.ts';
import type { PageTool } from './offer.ts';

const PAGES = new Map(
  VIEWS.flatMap((view) =>
    SECTIONS[view.id].map(({ id, label }) => [
      `${view.id}/${id}`,
      label === view.label ? label : `${view.label} › ${label}`,
    ]),
  ),
);

const showTool: Tool<Reach> = ownTool({
  name: 'show_console_page',
  description: 'Asks the operator to look at a page of the console. Their screen changes only if they agree.',
  writes: true,
  input: z.strictObject({ page: z.enum([...PAGES.keys()]) }),
  async run({ page }) {
    const shown = await offer(`This browser’s agent asks to open ${PAGES.get(page)}.`, 'Open');
    if (shown) goTo(...page.split('/'));
    return jsonResult({ data: { shown } }, '');
  },
});

/** Its calls are an agent's: the audit log says so, and show mode and read-only mode hold for them. */
const engine = createClient({ url: location.origin, surface: 'mcp' });

const toBase64 = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

function onPage(tool: Tool<Reach>): PageTool {
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: jsonSchemaOf(tool.input, 'input'),
    // Names and shaders may come from anyone's files.
    annotations: { readOnlyHint: tool.writes === false, untrustedContentHint: true },
    async execute(input) {
      try {
        const { readOnly } = (await engine.call('get_settings')).data.mcp;
        const { content } = await tool.run(input, {
          engine,
          toBase64,
          options: { readOnly, timeoutMs: DEFAULT_TIMEOUT_MS },
        });
        return { content };
      } catch (error) {
        if (error instanceof ApiError) return { content: errorResult(error).content, isError: true };
        throw error;
      }
    },
  };
}

const previewTool = operationTools.find(({ name }) => name === 'get_preview_image')!;

export const PAGE_TOOLS = [...genericTools, previewTool, showTool].map(onPage);
