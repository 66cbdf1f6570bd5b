import type { JsonSchema } from '../api/contract/json-schema.ts';
import { code } from './markdown.ts';

const choicesOf = (schema: JsonSchema) => schema.anyOf ?? schema.oneOf;
const literal = (value: unknown) => code(typeof value === 'string' ? value : JSON.stringify(value));

/** A field's type and range in a few words. */
export function typeOf(schema: JsonSchema): string {
  const choices = choicesOf(schema);
  if (choices) return [...new Set(choices.map(typeOf))].join(' or ');
  if ('const' in schema) return literal(schema.const);
  if (schema.enum) return schema.enum.map(literal).join(', ');
  switch (schema.type) {
    case 'number':
    case 'integer':
      return schema.type + rangeOf(schema);
    case 'array':
      return arrayOf(schema);
    case 'string':
      return 'text';
    default:
      return [schema.type ?? 'any'].flat().join(' or ');
  }
}

/** The objects with named fields that a value may be, or be a list of. */
export function objectsIn(schema: JsonSchema): JsonSchema[] {
  if (schema.properties) return [schema];
  return (choicesOf(schema) ?? (schema.items ? [schema.items as JsonSchema] : [])).flatMap(objectsIn);
}

function arrayOf({ prefixItems, items = {}, minItems, maxItems }: JsonSchema): string {
  if (prefixItems) return `\\[${prefixItems.map((item) => typeOf(item as JsonSchema)).join(', ')}]`;
  const count = maxItems ? `${minItems === maxItems ? '' : 'up to '}${maxItems} × ` : '';
  return `list of ${count}${typeOf(items as JsonSchema)}`;
}

function rangeOf({ minimum, exclusiveMinimum, maximum }: JsonSchema): string {
  // Zod bounds every integer by what a double can hold.
  const isStated = (bound: unknown) => typeof bound === 'number' && Math.abs(bound) < Number.MAX_SAFE_INTEGER;
  if (isStated(minimum)) return isStated(maximum) ? ` ${minimum} to ${maximum}` : ` from ${minimum}`;
  return (
    (isStated(exclusiveMinimum) ? ` over ${exclusiveMinimum}` : '') +
    (isStated(maximum) ? ` up to ${maximum}` : '')
  );
}
