import { z } from 'zod';
import { Refusal, messageOf } from '../refusal.ts';
import { parseOrRefuse } from '../validate.ts';
import { encodeJsonLines, encodeJsonLinesInSlices } from './json-lines.ts';

export const FORMAT_VERSION = 1;

export class NewerFormat extends Refusal {
  constructor(label: string, version: number) {
    super(
      'VALIDATION_FAILED',
      `${label} was saved by a newer Ledloom (format version ${version}; this one reads ${FORMAT_VERSION}).`,
      'Update Ledloom to open it. The file has not been changed.',
    );
  }
}

export function encodeDocument(content: object): Buffer {
  return encodeJsonLines({ formatVersion: FORMAT_VERSION, ...content });
}

export function encodeDocumentInSlices(content: object): Promise<Buffer> {
  return encodeJsonLinesInSlices({ formatVersion: FORMAT_VERSION, ...content });
}

export function parseJson(bytes: Uint8Array, label: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    const hint = 'Check its quotes, commas and brackets, and that it is complete.';
    throw new Refusal('VALIDATION_FAILED', `${label} is not valid JSON: ${messageOf(error)}`, hint);
  }
}

const versionedSchema = z.looseObject({ formatVersion: z.int().min(1) });

/** The version comes first, so that a newer file is not mistaken for a damaged one. */
export function decodeDocument<Content>(json: unknown, schema: z.ZodType<Content>, label: string): Content {
  const hint = `${label} must be as Ledloom saved it.`;
  const { formatVersion, ...content } = parseOrRefuse(versionedSchema, json, hint);
  if (formatVersion > FORMAT_VERSION) throw new NewerFormat(label, formatVersion);
  return parseOrRefuse(schema, content, hint);
}
