import { pacer } from '../pacer.ts';
import { isPointList, type PointList, unpackPoints } from '../rig/points-schema.ts';

const BYTES_BETWEEN_PAUSES = 50_000;
const POINTS_AT_ONCE = 5000;

const itemBytes = new WeakMap<object, Buffer>();

/**
 * JSON with one line for each field, and for each item of a field that is a list of objects. An item's bytes are
 * kept for as long as the item lives, so saving a show after one edit encodes one cue.
 */
export function encodeJsonLines(document: object): Buffer {
  return Buffer.concat([...partsOf(document)]);
}

/** The same, with pauses for live controls. */
export function encodeJsonLinesInSlices(document: object): Promise<Buffer> {
  return joinInSlices(partsOf(document));
}

/** A reply whose `data` is such a document. */
export function encodeReplyInSlices({ data, ...envelope }: { data: unknown }): Promise<Buffer> {
  const opening = JSON.stringify({ ...envelope, data: null }).slice(0, -'null}'.length);
  const pieces = [[Buffer.from(opening)], partsOf(data as object), [Buffer.from('}')]];
  return joinInSlices(pieces.values().flatMap((piece) => piece));
}

async function joinInSlices(pieces: Iterable<Buffer>): Promise<Buffer> {
  const parts: Buffer[] = [];
  let size = 0;
  await eachPart(pieces, (part) => {
    parts.push(part);
    size += part.length;
  });
  const whole = Buffer.allocUnsafe(size);
  let at = 0;
  await eachPart(parts, (part) => {
    whole.set(part, at);
    at += part.length;
  });
  return whole;
}

/** A look at the clock for each line would cost more than the line. */
async function eachPart(parts: Iterable<Buffer>, use: (part: Buffer) => void): Promise<void> {
  const pace = pacer();
  let bytes = 0;
  for (const part of parts) {
    use(part);
    if ((bytes += part.length) < BYTES_BETWEEN_PAUSES) continue;
    bytes = 0;
    await pace();
  }
}

function* partsOf(document: object): Generator<Buffer> {
  let separator = '{\n  ';
  for (const [key, value] of definedEntries(document)) {
    yield Buffer.from(`${separator}${JSON.stringify(key)}: `);
    separator = ',\n  ';
    if (Array.isArray(value) && value.length > 0 && value.every(isObject)) {
      yield Buffer.from('[');
      for (const [index, item] of value.entries()) {
        if (isPointList(item)) yield* partsOfPoints(item, index ? ',' : '');
        else yield index ? lineOf(item) : lineOf(item).subarray(1);
      }
      yield Buffer.from('\n  ]');
    } else {
      yield Buffer.from(textOf(value));
    }
  }
  yield Buffer.from('\n}\n');
}

/** With the comma that goes before it. */
function lineOf(item: object): Buffer {
  let bytes = itemBytes.get(item);
  if (!bytes) itemBytes.set(item, (bytes = Buffer.from(`,\n    ${textOf(item)}`)));
  return bytes;
}

/** They are not kept, as a file of point lists is written only once. */
function* partsOfPoints({ dimensions, coordinates }: PointList, comma: string): Generator<Buffer> {
  const step = POINTS_AT_ONCE * dimensions;
  yield Buffer.from(`${comma}\n    [`);
  for (let at = 0; at < coordinates.length; at += step) {
    const text = textOf({ dimensions, coordinates: coordinates.subarray(at, at + step) });
    yield Buffer.from((at ? ',' : '') + text.slice(1, -1));
  }
  yield Buffer.from(']');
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
