import type { JsonSchema } from '../../api/contract/json-schema.ts';

/** Past this, a tool's schema loses its deepest levels. */
const MOST_BYTES = 8000;
const DEEPEST = 8;
/** A bound this large guards the engine, and guides nobody. */
const FAR_BOUND = 100_000;
const UNSAID = ['minLength', 'maxLength', 'pattern', 'format', 'contentEncoding', 'propertyNames'];

/** A schema for the tool list, which every agent reads whole. The engine still checks all that is left out. */
export function slimSchema(schema: JsonSchema): JsonSchema {
  for (let depth = DEEPEST; ; depth--) {
    const slim = slimmed(schema, depth, new Set());
    if (depth === 1 || JSON.stringify(slim).length <= MOST_BYTES) return slim;
  }
}

/** Only what kind of value it is, and where to read the rest. */
export function outline(schema: JsonSchema, seeAlso: string): JsonSchema {
  const types = [...new Set(typesOf(schema))].map((type) => ({
    type,
    ...(type === 'array' && { items: {} }),
  }));
  const description = schema.description ? `${schema.description.replace(/\.$/, '')}. ${seeAlso}` : seeAlso;
  return { ...(types.length > 1 ? { anyOf: types } : types[0]), description };
}

function typesOf({ type, anyOf, oneOf }: JsonSchema): JsonSchema['type'][] {
  return (anyOf ?? oneOf)?.flatMap(typesOf) ?? [type];
}

function slimmed(schema: JsonSchema, depth: number, said: Set<string>): JsonSchema {
  const { properties, items, prefixItems, anyOf, oneOf, additionalProperties, ...rest } = schema;
  const choices = anyOf ?? oneOf;
  if (depth === 0 && (properties || choices?.some((choice) => choice.properties))) {
    return outline(schema, 'Its fields: describe_api_operation');
  }
  const inner = (part: unknown, deeper = 0) => slimmed(part as JsonSchema, depth - deeper, said);
  const slim: JsonSchema = Object.fromEntries(
    Object.entries(rest).filter((field) => isWorthSaying(...field)),
  );
  // A short one, such as a unit, belongs to its own field. A long one need be read only once.
  if (rest.description && rest.description.length > 30) {
    if (said.has(rest.description)) delete slim.description;
    said.add(rest.description);
  }
  if (choices) slim.anyOf = choices.map((choice) => inner(choice));
  if (properties) {
    slim.properties = Object.fromEntries(
      Object.entries(properties).map(([name, part]) => [name, inner(part, 1)]),
    );
  }
  // Some clients refuse an array that has no `items`, as a tuple does not.
  if (prefixItems) {
    const { length } = prefixItems;
    Object.assign(slim, {
      items: length > 0 ? inner(prefixItems[0]) : {},
      minItems: length,
      maxItems: length,
    });
  } else if (items) slim.items = inner(items);
  // The values of a record are told in its description, more briefly.
  if (additionalProperties && !rest.description) slim.additionalProperties = inner(additionalProperties);
  return slim;
}

function isWorthSaying(keyword: string, value: unknown): boolean {
  if (keyword === 'minimum' || keyword === 'maximum') return Math.abs(value as number) < FAR_BOUND;
  if (keyword === 'maxItems') return (value as number) < 100;
  return !UNSAID.includes(keyword);
}
