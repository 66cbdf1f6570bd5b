import type { z } from 'zod';
import { byNumber, type Cue, cueSchema, MAX_CUES } from '../cues/schema.ts';
import { pacer } from '../pacer.ts';
import { checkShow } from '../show/check.ts';
import type { Show } from '../show/schema.ts';
import { schemaFor } from '../validate.ts';
import { decodeDocument } from './document.ts';

/** Validates and checks a show's document. Its cues are nearly all of it, and are taken with pauses for live controls. */
export async function decodeShowAs<File extends Show>(schema: z.ZodType<File>, json: unknown, label: string) {
  const cues = await soundCues((json as { cues?: unknown } | null)?.cues);
  const file = cues
    ? { ...decodeDocument({ ...(json as object), cues: [] }, schema, label), cues }
    : decodeDocument(json, schema, label);
  checkShow(file);
  return file;
}

/** Undefined if anything is wrong with them, which the whole document's schema then names. */
async function soundCues(list: unknown): Promise<Cue[] | undefined> {
  if (!Array.isArray(list) || list.length > MAX_CUES) return undefined;
  const cues: Cue[] = [];
  const schema = schemaFor(cueSchema, list.length);
  const pace = pacer();
  for (const item of list) {
    const { data } = schema.safeParse(item);
    if (!data) return undefined;
    cues.push(data);
    await pace();
  }
  return cues.sort(byNumber);
}
