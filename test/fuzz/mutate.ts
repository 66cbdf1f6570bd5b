import AdmZip from 'adm-zip';
import { zipOf } from '../support/fixture-files.ts';
import type { Dice } from './runs.ts';

const NUMBERS = [0, 1, -1, 2, 3, 0.5, 255, 256, 512, 513, 65_536, 2 ** 31, 2 ** 53, 1e-320, 1e308, -1e308];
export const WORDS = [
  '',
  ' ',
  'x',
  '__proto__',
  'constructor',
  'toString',
  'length',
  '\0',
  '\ud800',
  'é💡',
  '$&',
  '%',
  '../x',
];
const VALUES = [
  ...NUMBERS,
  ...WORDS,
  null,
  true,
  false,
  [],
  {},
  [[]],
  [null],
  [{}],
  { toString: 1 },
  [{ toString: 1 }],
];
const TOKENS = [...NUMBERS.map(String), ...WORDS, 'NaN', 'Infinity', '1e999', ...'"\',;:/\\(){}[]<>#-.\n\t'];

const isContainer = (value) => typeof value === 'object' && value !== null;

function placesIn(holder) {
  return Object.keys(holder).flatMap((key) => [
    { holder, key },
    ...(isContainer(holder[key]) ? placesIn(holder[key]) : []),
  ]);
}

function put(holder, key, value) {
  const copy = structuredClone(value);
  Object.defineProperty(holder, key, { value: copy, enumerable: true, writable: true, configurable: true });
}

/** Replaces, drops, repeats or renames one or two parts. */
export function mutateJson(original, dice: Dice) {
  const root = { value: structuredClone(original) };
  for (let edits = 1 + dice.below(2); edits > 0; edits--) {
    const places = placesIn(root);
    const { holder, key } = dice.pick(places.length > 1 ? places.slice(1) : places);
    const value = holder[key];
    const list = Array.isArray(holder);
    const alike = places.map((place) => place.holder[place.key]).filter((v) => typeof v === typeof value);
    dice.pick([
      () => put(holder, key, dice.pick(VALUES)),
      () => put(holder, key, dice.pick(typeof value === 'string' ? WORDS : NUMBERS)),
      () => put(holder, key, dice.pick(alike)),
      () => put(holder, key, typeof value === 'string' ? mutateText(value, dice) : dice.pick(VALUES)),
      () => (list ? holder.splice(Number(key), 1) : holder === root || delete holder[key]),
      () => put(holder, list ? holder.length : dice.pick(WORDS), value),
    ])();
  }
  return root.value;
}

/** Whole numbers, words, attributes, tags and lines are changed, so that most of the text still parses. */
const PARTS = [
  /-?\d+(\.\d+)?/g,
  /\d+/g,
  /\w+/g,
  /(?<==")[^"]*/g,
  / \w+="[^"]*"/g,
  /<\w[^<>]*\/>|<(\w+)[^<>]*>[^<]*<\/\1>/g,
  /(?<=>)[^<>\s][^<>]*/g,
  /.*\n/g,
  /[^\w\s]/g,
];

export function mutateText(original: string, dice: Dice): string {
  let text = original;
  for (let edits = 1 + dice.below(3); edits > 0; edits--) {
    const found = PARTS.map((pattern) => [...text.matchAll(pattern)]).filter((parts) => parts.length > 0);
    if (found.length === 0) return dice.pick(TOKENS);
    const parts = dice.pick(found);
    const { 0: part, index } = dice.pick(parts);
    const other = dice.pick(parts)[0];
    const replacement = dice.pick([
      dice.pick(TOKENS),
      String(dice.pick(NUMBERS)),
      other,
      other,
      '',
      part + other,
    ]);
    text = text.slice(0, index) + replacement + (dice.oneIn(40) ? '' : text.slice(index + part.length));
  }
  return text;
}

export function mutateBytes(original: Uint8Array, dice: Dice): Buffer {
  const bytes = Buffer.from(original);
  for (let edits = 1 + dice.below(4); edits > 0; edits--) {
    const at = dice.below(bytes.length);
    const end = Math.min(bytes.length, at + dice.pick([1, 1, 2, 4]));
    bytes.fill(dice.pick([0, 1, 0x7f, 0x80, 0xff, dice.below(256)]), at, end);
  }
  if (dice.oneIn(5)) return bytes.subarray(0, dice.below(bytes.length));
  return dice.oneIn(8) ? Buffer.concat([bytes, bytes.subarray(dice.below(bytes.length))]) : bytes;
}

/** By what the file is: a file inside an archive, a value inside JSON, or else its text. */
export function mutateFile(bytes: Buffer, dice: Dice): Buffer {
  if (dice.oneIn(12)) return mutateBytes(bytes, dice);
  if (bytes.toString('latin1', 0, 2) === 'PK') {
    const entries = new AdmZip(bytes).getEntries().filter(({ name }) => /\.(xml|gdtf|qxf|json)$/.test(name));
    const files = Object.fromEntries(entries.map((entry) => [entry.entryName, entry.getData()]));
    const name = dice.pick(Object.keys(files));
    return zipOf({ ...files, [name]: mutateFile(files[name], dice) });
  }
  const text = String(bytes);
  const isJson = /^(\{\s*"|\[\[)/.test(text);
  return Buffer.from(isJson ? JSON.stringify(mutateJson(JSON.parse(text), dice)) : mutateText(text, dice));
}
