import { readFile } from 'node:fs/promises';
import { packagePath } from '../engine/package.ts';
import type { GuideName } from './contract/mcp.ts';

/** `briefing` is what every agent is told first, and `connecting` how to reach the engine. */
export function readGuide(name: GuideName | 'briefing' | 'connecting'): Promise<string> {
  return readFile(packagePath(`guides/${name}.md`), 'utf8');
}

/** The page at /agents.md, for an agent that reached the engine at `origin`. */
export async function agentsPage(origin: string): Promise<string> {
  const parts = await Promise.all([readGuide('briefing'), readGuide('connecting')]);
  return parts.join('\n').replaceAll('{origin}', () => origin);
}
