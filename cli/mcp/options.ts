import { join } from 'node:path';
import { DEFAULT_TIMEOUT_MS, DEFAULT_URL } from '../../api/client/client.ts';
import { readGuide } from '../../api/guides.ts';
import { VERSION } from '../../engine/package.ts';
import { LOG_LEVELS, TOOLSETS, type McpOptions } from '../../mcp/options.ts';
import { engineOrigin, Failure } from '../arguments.ts';
import { dataFolder } from '../data-folder.ts';

export interface McpFlags {
  url?: string;
  timeoutMs?: string;
  readOnly?: string | true;
  toolsets?: string;
  http?: true;
  host?: string;
  port?: string;
  exitWithParent?: true;
  logLevel?: string;
}

/** What a text means, or undefined if it breaks the rule. */
type Rule<Value> = [must: string, parse: (text: string) => Value | undefined];

const oneOf = <Choice extends string>(choices: readonly Choice[]): Rule<Choice> => [
  `be one of ${choices.join(', ')}`,
  (text) => choices.find((choice) => choice === text.toLowerCase()),
];

const between = (least: number, most: number): Rule<number> => [
  `be a whole number from ${least} to ${most}`,
  (text) => (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most ? Number(text) : undefined),
];

const secret = (least: number): Rule<string> => [
  `have ${least} to 512 characters, all of them printable ASCII`,
  (text) => (new RegExp(`^[ -~]{${least},512}$`).test(text) ? text : undefined),
];

const engineUrl: Rule<string> = [
  'be an http or https address with a path of / or /api/v1, and no user name, query or fragment',
  engineOrigin,
];

const toolsets: Rule<McpOptions['toolsets']> = [
  `list some of ${TOOLSETS.join(', ')}`,
  (text) => {
    const names = (text.match(/[^\s,]+/g) ?? []).map(oneOf(TOOLSETS)[1]);
    return names.every((name) => name !== undefined) ? names : undefined;
  },
];

const hostName: Rule<string> = ['be an address or a host name', (text) => /^[\w.:-]+$/.exec(text)?.[0]];

/** A flag beats its variable, which beats the default. */
export function readMcpOptions(
  flags: McpFlags,
  env: NodeJS.ProcessEnv,
  data?: string,
): McpOptions & { http: boolean } {
  function read<Value>(flag: keyof McpFlags | null, variable: string, rule: Rule<Value>): Value | undefined {
    const fromFlag = flag ? flags[flag] : undefined;
    const text = fromFlag ?? env[`LEDLOOM_${variable}`];
    // A client's settings form passes the fields left blank as empty variables.
    if (text === undefined || (text === '' && fromFlag === undefined && flag !== 'toolsets'))
      return undefined;
    const value = rule[1](String(text).replace(/^ +| +$/g, ''));
    if (value !== undefined) return value;
    const dashed = flag?.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    // The value is not repeated, as it may be a secret put in the wrong place.
    throw new Failure(`${fromFlag === undefined ? `LEDLOOM_${variable}` : `--${dashed}`} must ${rule[0]}.`);
  }

  const http = flags.http ?? read(null, 'MCP_TRANSPORT', oneOf(['stdio', 'http'])) === 'http';
  const apiKey = read(null, 'API_KEY', secret(1));
  const readOnly = read('readOnly', 'MCP_READ_ONLY', oneOf(['1', 'true', '0', 'false']));
  return {
    http,
    apiKey,
    url: read('url', 'API_URL', engineUrl) ?? DEFAULT_URL,
    timeoutMs: read('timeoutMs', 'REQUEST_TIMEOUT_MS', between(1000, 120_000)) ?? DEFAULT_TIMEOUT_MS,
    readOnly: readOnly === '1' || readOnly === 'true',
    toolsets: read('toolsets', 'MCP_TOOLSETS', toolsets) ?? TOOLSETS,
    host: read('host', 'MCP_HTTP_HOST', hostName) ?? '127.0.0.1',
    port: read('port', 'MCP_HTTP_PORT', between(1024, 65_535)) ?? 8790,
    httpToken:
      read(null, 'MCP_HTTP_TOKEN', secret(16)) ?? (http ? read(null, 'API_KEY', secret(16)) : undefined),
    logLevel: read('logLevel', 'MCP_LOG', oneOf(LOG_LEVELS)) ?? 'warn',
    feedbackFile: join(dataFolder(data), 'feedback.jsonl'),
    version: VERSION,
    readGuide,
  };
}
