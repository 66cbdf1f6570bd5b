import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { completeType } from '../fixture-types/complete.ts';
import { typeDraftSchema, type FixtureType } from '../fixture-types/schema.ts';
import { packagePath } from '../package.ts';

let types: ReadonlyMap<string, FixtureType> | undefined;

/** The types in profiles/, read once. A file's path is its type's id. */
export function builtInTypes(): ReadonlyMap<string, FixtureType> {
  if (types) return types;
  const root = packagePath('profiles');
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.json'),
  );
  const entries = files.sort().map((file) => {
    const id = file.replaceAll('\\', '/').replace(/\.json$/, '');
    const draft = typeDraftSchema.parse(JSON.parse(readFileSync(join(root, file), 'utf8')));
    return [id, completeType(draft, id)] as const;
  });
  return (types = new Map(entries));
}
