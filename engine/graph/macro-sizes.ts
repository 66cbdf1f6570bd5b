import { MAX_SOURCE_LENGTH } from '../content/schema.ts';
import { shaderRejected } from '../formats/isf/rejection.ts';
import { placeOf } from './compiler-log.ts';

const DEFINITION = /^#define\s+(\w+)(?:\([^)]*\))?(.*)/;
const DEEPEST = 200;

/** Macros that each name the last twice would fill the memory in forty lines, so they are measured first. */
export function checkMacroSizes(lines: readonly string[], firstLine: number): void {
  const macros = new Map<string, { body: string; line: number; size?: number }>();
  lines.forEach((text, index) => {
    const [, name, body = ''] = DEFINITION.exec(text) ?? [];
    if (name) macros.set(name, { body, line: firstLine + index });
  });

  function sizeOf(name: string, depth: number): number {
    const macro = macros.get(name);
    if (!macro) return 0;
    if (macro.size !== undefined) return macro.size;
    const refuse = (fault: string) => shaderRejected(`${placeOf(macro.line)}: the macro ${name} ${fault}.`);
    if (depth > DEEPEST) throw refuse(`is nested over ${DEEPEST} deep`);
    // A macro is not expanded within itself.
    macro.size = 0;
    const names: string[] = macro.body.match(/\w+/g) ?? [];
    const size = names.reduce((sum, inner) => sum + sizeOf(inner, depth + 1), macro.body.length);
    if (size > MAX_SOURCE_LENGTH) throw refuse(`grows to over ${MAX_SOURCE_LENGTH} characters`);
    return (macro.size = size);
  }

  for (const name of macros.keys()) sizeOf(name, 0);
}
