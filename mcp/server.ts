import { ProtocolError, ProtocolErrorCode, Server, type CallToolResult } from '@modelcontextprotocol/server';
import { ApiError } from '../api/client/client.ts';
import { log } from './options.ts';
import { PROMPTS } from './prompts.ts';
import { readResource, RESOURCES } from './resources.ts';
import { errorResult } from './result.ts';
import { accessOf, attempt, type Session } from './session.ts';
import type { Subscriptions } from './subscriptions.ts';
import { listTools, toolsOf } from './tools/catalogue.ts';

const CAPABILITIES = { tools: {}, prompts: {}, resources: { subscribe: true }, completions: {}, logging: {} };

/**
 * The server for one stdio connection or one HTTP request. It is the SDK's low-level one, because the high-level
 * one registers every tool again for each request, and checks input with errors that are not the engine's.
 */
export function createServer(
  session: Session,
  instructions: string,
  subscriptions?: () => Subscriptions,
): Server {
  const { options } = session;
  const info = { name: 'ledloom', title: 'Ledloom', version: options.version };
  const server = new Server(info, { capabilities: CAPABILITIES, instructions });

  server.setRequestHandler('tools/list', async () => ({ tools: await offeredTools(session) }));
  server.setRequestHandler('tools/call', ({ params }) =>
    callTool(params.name, params.arguments ?? {}, session),
  );

  server.setRequestHandler('resources/list', () => ({ resources: RESOURCES }));
  server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [] }));
  server.setRequestHandler('resources/read', async ({ params }) => ({
    contents: [await readResource(params.uri, session)],
  }));
  server.setRequestHandler('resources/subscribe', async ({ params }) => {
    await subscriptions?.().add(params.uri);
    return {};
  });
  server.setRequestHandler('resources/unsubscribe', ({ params }) => {
    subscriptions?.().delete(params.uri);
    return {};
  });

  server.setRequestHandler('prompts/list', async () => ({
    prompts: (await offeredPrompts(session)).map(
      ({ name, description, argument: { suggestions, ...argument } }) => ({
        name,
        description,
        arguments: [argument],
      }),
    ),
  }));
  server.setRequestHandler('prompts/get', async ({ params }) => {
    const prompt = (await offeredPrompts(session)).find(({ name }) => name === params.name);
    if (!prompt)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `No prompt "${params.name}" is on offer.`);
    const given = Object.entries(params.arguments ?? {}).map(([name, value]) => `${name}: ${value}`);
    const text = [prompt.task, ...given, await options.readGuide(prompt.guide)].join('\n\n');
    return { description: prompt.description, messages: [{ role: 'user', content: { type: 'text', text } }] };
  });
  server.setRequestHandler('completion/complete', ({ params: { ref, argument } }) => {
    const prompt = PROMPTS.find(({ name }) => ref.type === 'ref/prompt' && name === ref.name);
    const typed = argument.value.toLowerCase();
    const values = prompt?.argument.suggestions?.filter((each) => each.toLowerCase().startsWith(typed));
    return { completion: { values: values ?? [] } };
  });
  return server;
}

async function offeredTools(session: Session) {
  const access = await accessOf(session);
  return listTools(session.options, access instanceof ApiError ? undefined : access.scopes);
}

async function offeredPrompts(session: Session) {
  const names = (await offeredTools(session)).map(({ name }) => name);
  return PROMPTS.filter(({ tools }) => tools.every((name) => names.includes(name)));
}

/** A tool that the list leaves out for its scope is still run, so that the refusal says what is lacking. */
async function callTool(
  name: string,
  input: Record<string, unknown>,
  session: Session,
): Promise<CallToolResult> {
  const { options } = session;
  const tool = toolsOf(options).find((each) => each.name === name);
  if (!tool) {
    const hint = options.toolsets.includes('generic') ? ' call_api_operation runs any operation.' : '';
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `No tool "${name}" is on offer.${hint}`);
  }
  log(options, 'debug', `${name} was called`);
  const result = await attempt(tool.run(input, session));
  if (!(result instanceof ApiError)) return result;
  log(options, 'info', `${name} failed with ${result.code}`);
  return errorResult(result);
}
