import {
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  type Resource,
} from '@modelcontextprotocol/server';
import { ApiError } from '../api/client/client.ts';
import { GUIDES, type GuideName } from '../api/contract/mcp.ts';
import { fitted } from './result.ts';
import { attempt, type Session } from './session.ts';

interface StateResource {
  uri: string;
  name: string;
  description: string;
  /** By the field that each fills; a lone `data` is the whole resource. */
  reads: Record<string, [operation: string, input?: { limit: number; compact?: boolean }]>;
}

export const STATE_RESOURCES: StateResource[] = [
  {
    uri: 'ledloom://live',
    name: 'live-state',
    description: 'What is on the wall, as get_live_state gives it',
    reads: { data: ['get_live_state'] },
  },
  {
    uri: 'ledloom://cues',
    name: 'cues',
    description: 'The first 100 cues, without their contents',
    reads: { data: ['list_cues', { limit: 100, compact: true }] },
  },
  {
    uri: 'ledloom://rig',
    name: 'rig',
    description: 'The canvas, and the first 25 outputs and fixtures',
    reads: {
      canvas: ['get_canvas'],
      outputs: ['list_dmx_outputs', { limit: 25 }],
      fixtures: ['list_fixtures', { limit: 25 }],
    },
  },
];

const guideUri = (name: string) => `ledloom://skills/${name}`;

export const RESOURCES: Resource[] = [
  ...Object.entries(GUIDES).map(([name, description]) => ({
    uri: guideUri(name),
    name,
    description,
    mimeType: 'text/markdown',
  })),
  ...STATE_RESOURCES.map(({ reads, ...resource }) => ({ ...resource, mimeType: 'application/json' })),
];

export async function readResource(uri: string, { engine, options }: Session) {
  const guide = (Object.keys(GUIDES) as GuideName[]).find((name) => guideUri(name) === uri);
  if (guide) return { uri, mimeType: 'text/markdown', text: await options.readGuide(guide) };

  const resource = STATE_RESOURCES.find((each) => each.uri === uri);
  if (!resource) throw new ResourceNotFoundError(uri);
  const reads = Object.entries(resource.reads);
  const fields = await attempt(
    Promise.all(reads.map(async ([field, read]) => [field, (await engine.call(...read)).data] as const)),
  );
  if (fields instanceof ApiError) {
    const { code, message, hint } = fields;
    throw new ProtocolError(ProtocolErrorCode.InternalError, `${code}: ${message} ${hint}`, fields.toJSON());
  }
  const advice = `Use ${reads.map(([, [operation]]) => operation).join(', ')} for the rest.`;
  return {
    uri,
    mimeType: 'application/json',
    text: JSON.stringify(fitted(Object.fromEntries(fields), advice)),
  };
}
