import { Refusal } from '../../refusal.ts';
import { countIn } from '../count.ts';
import { parseSentJson } from '../sent-json.ts';
import type { Reader } from '../import/reader.ts';
import { checkSize } from './setup.ts';

const SCRIPT = /^\s*(\(\s*)?(function\b[\s\w]*\(|\(?\s*pixelCount\s*\)?\s*=>)/;
const COMMENT = /\/\/.*|\/\*[^]*?(\*\/|$)/g;
/** The mapper takes JavaScript, so people leave comments, and commas before a closing bracket. */
const withoutComments = (text: string) => text.replace(COMMENT, '');

const isPoint = (point: unknown): point is number[] =>
  Array.isArray(point) && point.length >= 1 && point.length <= 3 && point.every(Number.isFinite);

export const pixelblazeReader: Reader = {
  format: 'Pixelblaze maps',
  accepts({ bytes }) {
    const start = withoutComments(new TextDecoder().decode(bytes.subarray(0, 16_384)));
    return /^\s*\[\s*\[/.test(start) || SCRIPT.test(start);
  },
  read(file) {
    const map = parseMap(withoutComments(file.text));
    checkSize(1, map.length);
    const points = new Float64Array(map.length * 3);
    map.forEach((point, index) => {
      if (!isPoint(point) || point.length !== (map[0] as number[]).length) {
        const detail = `Point ${index + 1} of the map is ${JSON.stringify(point).slice(0, 60)}.`;
        throw new Refusal('VALIDATION_FAILED', detail, 'Write all points as [x, y], or all as [x, y, z].');
      }
      points.set(point, index * 3);
    });
    const name = file.stem || 'Pixel map';
    return { fixtureTypes: [], fixtures: [{ name, type: {}, points, address: 'next' }], unmapped: [] };
  },
};

function parseMap(text: string): unknown[] {
  if (SCRIPT.test(text)) {
    throw new Refusal(
      'VALIDATION_FAILED',
      'This Pixelblaze map is a JavaScript function, and Ledloom never runs code from a file.',
      'Import the points that it returns. If you trust it, run copy(JSON.stringify((THE_FUNCTION)(PIXEL_COUNT))) ' +
        "in a browser's console and paste the result into a file.",
    );
  }
  checkSize(1, countIn(text, '[') - 1);
  const json = text.replace(/,(?=\s*\])|;\s*$/g, '').replace(/(?<!\d)\.(?=\d)/g, '0.');
  return parseSentJson(Buffer.from(json), 'The map') as unknown[];
}
