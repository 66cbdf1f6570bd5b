import type { JsonSchema } from '../../api/contract/json-schema.ts';
import { outline } from './slim-schema.ts';

const LONG_FIELD_BYTES = 1000;

/**
 * Shortens the tools of one list, taken in order. A field that an earlier tool spells out refers to that tool, if
 * it is long or if this tool only updates what that one creates.
 */
export function repeatRemover(): (tool: string, schema: JsonSchema) => JsonSchema {
  const toolByField = new Map<string, string>();

  function remember(tool: string, { properties = {}, items }: JsonSchema): void {
    for (const [name, field] of Object.entries(properties) as [string, JsonSchema][]) {
      const key = keyOf(name, field);
      if (key && !toolByField.has(key)) toolByField.set(key, tool);
      if (field.items) remember(tool, field);
    }
    if (items) remember(tool, items as JsonSchema);
  }

  function shortened(tool: string, name: string, field: JsonSchema): JsonSchema {
    const earlier = toolByField.get(keyOf(name, field) ?? '');
    if (!earlier) return field;
    const bytes = JSON.stringify(field).length;
    if (bytes > LONG_FIELD_BYTES) return outline(field, `As in ${earlier}`);
    const brief = outline({ ...field, description: undefined }, `As in ${earlier}`);
    const isItsUpdate = tool.startsWith('update_') && earlier.includes(tool.slice('update'.length));
    return isItsUpdate && JSON.stringify(brief).length < bytes ? brief : field;
  }

  return (tool, schema) => {
    const fields = Object.entries(schema.properties ?? {}).map(
      ([name, field]) => [name, shortened(tool, name, field as JsonSchema)] as const,
    );
    remember(tool, schema);
    return { ...schema, properties: Object.fromEntries(fields) };
  };
}

/** Two fields are the same if they are named and described alike, whether or not one also takes null. */
function keyOf(name: string, field: JsonSchema): string | undefined {
  const description = field.description ?? field.anyOf?.[0]?.description;
  return description && `${name}: ${description}`;
}
