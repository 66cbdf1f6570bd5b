import { Refusal } from '../refusal.ts';
import { parseJson } from '../storage/document.ts';

const MAX_DEPTH = 100;
/** Both leave room for the largest point list, with three numbers a point. */
const MAX_CONTAINERS = 4_100_000;
const MAX_VALUES = 4 * MAX_CONTAINERS;

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** JSON from outside is measured first: an upload of nothing but `{},` would parse to over a gigabyte. */
export function parseSentJson(bytes: Uint8Array, label: string): unknown {
  const refuse = (cause: string) =>
    new Refusal('LIMIT_EXCEEDED', `${label} ${cause}.`, 'Send a smaller part of it.');
  let [depth, containers, values] = [0, 0, 1];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (++depth > MAX_DEPTH) throw refuse(`is nested over ${MAX_DEPTH} deep`);
      if (++containers > MAX_CONTAINERS) throw refuse(`has over ${MAX_CONTAINERS} lists and objects`);
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if (byte === COMMA && ++values > MAX_VALUES) throw refuse(`has over ${MAX_VALUES} values`);
  }
  return parseJson(bytes, label);
}
