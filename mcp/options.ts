import type { GuideName } from '../api/contract/mcp.ts';

export const TOOLSETS = ['setup', 'palettes', 'live', 'generic'] as const;
export const LOG_LEVELS = ['error', 'warn', 'info', 'debug'] as const;
type LogLevel = (typeof LOG_LEVELS)[number];

export interface McpOptions {
  /** The engine's origin. */
  url: string;
  apiKey?: string;
  timeoutMs: number;
  readOnly: boolean;
  toolsets: readonly (typeof TOOLSETS)[number][];
  host: string;
  port: number;
  /** Over HTTP, it stands for `apiKey`, and no request gets in without a token. */
  httpToken?: string;
  logLevel: LogLevel;
  feedbackFile: string;
  version: string;
  readGuide(name: GuideName | 'briefing'): Promise<string>;
}

/** On standard error, as standard output may carry the protocol. */
export function log({ logLevel }: McpOptions, level: LogLevel, message: string): void {
  if (LOG_LEVELS.indexOf(level) <= LOG_LEVELS.indexOf(logLevel)) console.error(`mcp ${level}: ${message}`);
}
