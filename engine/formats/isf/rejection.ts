import type { FieldError } from '../../error-schema.ts';
import { Refusal } from '../../refusal.ts';

/** As `placeOf` writes it. Faults come from the audition's process as text, one to a line. */
const PLACED = /^Line (\d+)( of the vertex shader)?: (.*)/;

function faultOf(text: string): FieldError {
  const [, line, inVertex, message = text] = PLACED.exec(text) ?? [];
  return { path: inVertex ? 'vertex' : 'source', message, ...(line && { line: Number(line) }) };
}

export function shaderRejected(detail: string, hint = 'Correct the shader and send it again.'): Refusal {
  return new Refusal('SHADER_REJECTED', detail, hint, detail.split('\n').map(faultOf));
}
