import { isPointList, unpackPoints } from '../rig/points-schema.ts';

const itemBytes = new WeakMap<object, Buffer>();

/**
 * JSON with one line for each field, and for each item of a field that is a list of objects. An item's bytes are
 * kept for as long as the item lives, so saving a show after one edit encodes one cue.
 */
export function encodeJsonLines(document: object): Buffer {
  const parts: Buffer[] = [];
  let separator = '{\n  ';
  for (const [key, value] of definedEntries(document)) {
    parts.push(Buffer.from(`${separator}${JSON.stringify(key)}: `));
    separator = ',\n  ';
    if (Array.isArray(value) && value.length > 0 && value.every(isObject)) {
      parts.push(Buffer.from('['));
      value.forEach((item, index) => parts.push(index ? lineOf(item) : lineOf(item).subarray(1)));
      parts.push(Buffer.from('\n  ]'));
    } else {
      parts.push(Buffer.from(textOf(value)));
    }
  }
  parts.push(Buffer.from('\n}\n'));
  return Buffer.concat(parts);
}

/** With the comma that goes before it. */
function lineOf(item: object): Buffer {
  const known = itemBytes.get(item);
  if (known) return known;
  const bytes = Buffer.from(`,\n    ${textOf(item)}`);
  // A file of point lists is written only once.
  if (!isPointList(item)) itemBytes.set(item, bytes);
  return bytes;
}

function textOf(value: unknown): string {
  if (!isObject(value) || Array.isArray(value)) return JSON.stringify(value);
  if (isPointList(value)) return JSON.stringify(unpackPoints(value));
  const fields = definedEntries(value).map(([key, field]) => `${JSON.stringify(key)}: ${textOf(field)}`);
  return `{${fields.join(', ')}}`;
}

function definedEntries(object: object): [string, unknown][] {
  return Object.entries(object).filter(([, value]) => value !== undefined);
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}
