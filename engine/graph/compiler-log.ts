/** Line numbers from here on belong to generated code. */
export const GENERATED_LINE = 1_000_000;
/** Those of a vertex shader count from here. */
export const VERTEX_LINE = 500_000;

export function placeOf(line: number): string {
  return line > VERTEX_LINE ? `Line ${line - VERTEX_LINE} of the vertex shader` : `Line ${line}`;
}

const MOST_ERRORS = 3;
/** Mesa writes `0:12(5): error: …`, ANGLE `ERROR: 0:12: …` and NVIDIA `0(12) : error C1008: …`. */
const PLACE = /^(?:ERROR: )?\d+[:(](\d+)(?:\(\d+\)|\) )?:\s*(?:error[^:]*:)?\s*/;
/** What the linker adds when a shader has not compiled. */
const AFTERMATH = /linking with uncompiled|incompatible options for link/;

/** A driver's complaints, with the lines and names of the user's own file. */
export function explainCompilerLog(log: string): string {
  const told = log
    .split('\n')
    .filter((line) => /error/i.test(line) && !AFTERMATH.test(line))
    .map((line) =>
      line.replace(PLACE, (_, number: string) =>
        Number(number) < GENERATED_LINE ? `${placeOf(Number(number))}: ` : '',
      ),
    );
  // NVIDIA repeats a shader's errors in the program's log.
  const errors = [...new Set(told)].slice(0, MOST_ERRORS);
  return (
    errors.join('\n').replace(/\bL\d+(x\d)?_u/g, '') || 'The driver refused the shader without a reason.'
  );
}
