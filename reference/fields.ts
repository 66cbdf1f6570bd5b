import { isDeepStrictEqual } from 'node:util';
import type { JsonSchema } from '../api/contract/json-schema.ts';
import { code, plain } from './markdown.ts';
import { objectsIn, typeOf } from './types.ts';

/** A shape of fewer lines is quicker read again than looked up. */
const WORTH_A_LINK = 4;

/** Writes inputs as nested Markdown lists. A shape that has been written out before becomes a link to that place. */
export class FieldLists {
  private readonly places = new Map<string, string>();

  of({ properties = {}, required = [] }: JsonSchema, operation: string): string[] {
    return runsOf(properties as Record<string, JsonSchema>).flatMap(({ names, schema }) => {
      const label = names
        .map((name) => (required.includes(name) ? `**${code(name)}**` : code(name)))
        .join(', ');
      const fallback = 'default' in schema ? `; by default ${code(JSON.stringify(schema.default))}` : '';
      const head = `- ${label} (${typeOf(schema)}${fallback})`;
      const meaning = schema.description && plain(schema.description.replace(/\.$/, ''));
      const shapes = objectsIn(schema);
      const key = JSON.stringify(shapes.map(({ properties, required }) => [properties, required]));
      const place = this.places.get(key);
      if (place) return [`${head}: ${meaning ? `${meaning}. ` : ''}As ${place}`];

      const inside = this.alternatives(shapes, operation);
      if (inside.length >= WORTH_A_LINK)
        this.places.set(key, `${code(names[0]!)} in [${operation}](#${operation})`);
      return [meaning ? `${head}: ${meaning}` : head, ...indented(inside)];
    });
  }

  private alternatives(shapes: JsonSchema[], operation: string): string[] {
    return shapes.flatMap((shape, index) => {
      const lines = this.of(shape, operation);
      return shapes.length === 1 ? lines : [index === 0 ? '- either' : '- or', ...indented(lines)];
    });
  }
}

/** Neighbours that are alike in all but name share a line. */
function runsOf(properties: Record<string, JsonSchema>) {
  const runs: { names: string[]; schema: JsonSchema }[] = [];
  for (const [name, schema] of Object.entries(properties)) {
    const last = runs.at(-1);
    if (last && isDeepStrictEqual(last.schema, schema)) last.names.push(name);
    else runs.push({ names: [name], schema });
  }
  return runs;
}

const indented = (lines: string[]) => lines.map((line) => `  ${line}`);
