import { ApiError, createClient, type OutputOf } from '../api/client/client.ts';
import { MAX_IMPORT_SECONDS } from '../engine/formats/import/schema.ts';
import { messageOf } from '../engine/refusal.ts';
import { uploadsOf } from './import-uploads.ts';
import { printable } from './print.ts';

export interface ImportFlags {
  url?: string;
  output?: string;
  useHosts?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

/** Sends files to the engine, which never opens a path for a client. Gives the exit code. */
export async function importPaths(
  paths: string[],
  { url, output, useHosts, dryRun, json }: ImportFlags,
): Promise<number> {
  const client = createClient({
    url: url ?? (process.env.LEDLOOM_API_URL || undefined),
    token: process.env.LEDLOOM_API_KEY,
    surface: 'cli',
    timeoutMs: 2 * MAX_IMPORT_SECONDS * 1000,
  });
  const all: OutputOf<'import_file'> = {
    fixtureTypes: [],
    fixtures: [],
    outputs: [],
    unmapped: [],
    notes: [],
  };
  let failed = false;
  for (const path of paths) {
    try {
      for (const { name, bytes } of uploadsOf(path, all.unmapped)) {
        const { data } = await client.call(
          'import_file',
          { name, output, useHosts },
          { upload: bytes, dryRun },
        );
        all.fixtureTypes = all.fixtureTypes.concat(data.fixtureTypes);
        all.fixtures = all.fixtures.concat(data.fixtures);
        all.outputs.push(...data.outputs);
        all.notes.push(...data.notes);
        for (const each of data.unmapped) all.unmapped.push(each);
      }
    } catch (error) {
      failed = true;
      console.error(
        printable(
          `ledloom: ${path}: ${messageOf(error)}${error instanceof ApiError ? ` ${error.hint}` : ''}`,
        ),
      );
    }
  }
  const { fixtureTypes, fixtures, unmapped } = all;
  const lines = [
    ...unmapped.map(({ item, reason }) => printable(`${item}: ${reason}`)),
    ...all.outputs.flatMap(({ name, hostInFile }) =>
      hostInFile ? [printable(`The file sends output "${name}" to ${hostInFile}.`)] : [],
    ),
    ...all.notes,
    `Fixture types: ${fixtureTypes.length}. Fixtures: ${fixtures.length}. Unmapped: ${unmapped.length}.`,
    ...(dryRun ? ['This was a dry run: nothing was changed.'] : []),
  ];
  console.log(json ? JSON.stringify(all) : lines.join('\n'));
  return failed || fixtureTypes.length + fixtures.length === 0 ? 1 : 0;
}
