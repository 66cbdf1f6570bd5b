import type { LocationObject } from '@shaderfrog/glsl-parser/ast/index.js';
import expand, { preprocessComments } from '@shaderfrog/glsl-parser/preprocessor/index.js';
import { shaderRejected } from '../formats/isf/rejection.ts';
import { messageOf } from '../refusal.ts';
import { placeOf } from './compiler-log.ts';
import { checkMacroSizes } from './macro-sizes.ts';

/** A comment that carries a line's number in the user's file through preprocessing, parsing and rewriting. */
export const LINE_MARK = /\/\*@(\d+)\*\//g;

const DISGUISE = '_asAName';
const ALWAYS_NAMES =
  /\b(?:sample|patch|buffer|shared|precise|subroutine|coherent|volatile|restrict|readonly|writeonly|noperspective|double)\b/g;
/** The parser looks names up in plain objects, where it would find these. */
const OBJECT_KEYS = RegExp(`\\b(?:${Object.getOwnPropertyNames(Object.prototype).join('|')})\\b`, 'g');
const QUALIFIERS_AS_NAMES = /\b(?:smooth|flat|centroid)\b(?!\s+(?:in|out|varying|centroid)\b)/g;
const DECLARED_NAMES =
  /\b(?:float|int|bool|void|[ib]?vec[234]|mat[234])[ \t]+(case|default|switch|layout|uint|uvec[234]|mat[234]x[234])\b/g;
/** The host chooses the version and the extensions, and a lone `#` means nothing. */
const IDLE_DIRECTIVE = /^#(?:(?:version|extension|pragma|line)\b|$)/;
const KNOWN_DIRECTIVE = /^#(?:define|undef|if|ifdef|ifndef|elif|else|endif|error)\b/;
const UNREADABLE = 'the preprocessor cannot read this directive';

export function asWritten(identifier: string): string {
  return identifier.replace(DISGUISE, '');
}

/** The line of the user's file that `offset` of preprocessed text came from. */
export function lineAt(text: string, offset: number): number | undefined {
  const mark = [...text.slice(0, offset).matchAll(LINE_MARK)].at(-1);
  return mark && Number(mark[1]);
}

/** Expands macros and conditions, and marks each line with its number, counting from `firstLine`. */
export function preprocess(source: string, firstLine: number, { before, after } = { before: '', after: '' }) {
  const lines = linesOf(source).map((line, index) => prepared(line, firstLine + index));
  checkMacroSizes(lines, firstLine);
  const whole = (own: string[], end: string) =>
    `${before.replaceAll('\n', ' ')}\n${own.join('\n')}\n${end}\n`;
  try {
    return expanded(whole(lines, after));
  } catch (error) {
    if (error instanceof RangeError)
      throw shaderRejected('The macros are nested too deeply, or grow too long.');
    const { location } = error as { location?: LocationObject & { source: string } };
    if (location && location.source !== 'expression') {
      const index = location.start.line - 2;
      const fault = openConditions(lines).includes(index) ? 'this has no #endif' : UNREADABLE;
      throw shaderRejected(`${placeOf(firstLine + index)}: ${fault}.`);
    }
    // The preprocessor gives no place for these, so the shortest start of the file that fails alike is sought.
    const failsAlike = (count: number) => {
      const start = lines.slice(0, count);
      try {
        return !expanded(whole(start, '#endif\n'.repeat(openConditions(start).length)));
      } catch (other) {
        return messageOf(other) === messageOf(error);
      }
    };
    let [passing, failing] = [0, lines.length];
    while (failing - passing > 1) {
      const middle = (passing + failing) >> 1;
      if (failsAlike(middle)) failing = middle;
      else passing = middle;
    }
    const fault = location ? `${UNREADABLE}.` : asWritten(messageOf(error).trim());
    throw shaderRejected(`${placeOf(firstLine + passing)}: ${fault}`);
  }
}

function expanded(text: string): string {
  return expand(disguised(text), {
    defines: { __VERSION__: '300', GL_ES: '1' },
    preserveComments: true,
    stopOnError: true,
  })
    .replace(/\bgl_FragData\s*\[\s*0\s*\]/g, 'gl_FragColor')
    .replace(/\b__LINE__\b/g, (_name, offset: number, all: string) => String(lineAt(all, offset) ?? 0));
}

/** Words that newer GLSL reserves and older shaders use as names pass the parser in disguise. */
function disguised(text: string): string {
  const declared = new Set(Array.from(text.matchAll(DECLARED_NAMES), ([, name]) => name));
  return [
    ALWAYS_NAMES,
    OBJECT_KEYS,
    QUALIFIERS_AS_NAMES,
    ...[...declared].map((name) => RegExp(`\\b${name}\\b`, 'g')),
  ].reduce((result, words) => result.replace(words, `$&${DISGUISE}`), text);
}

/** Without comments. A continued line is joined, and empty lines after it keep the count. */
function linesOf(source: string): string[] {
  const plain = source.replace(/\r\n?/g, '\n').replace(/[^\S\n]/g, ' ');
  const lines = preprocessComments(plain)
    .split('\n')
    .map((line) => line.trimEnd());
  for (let index = lines.length - 2; index >= 0; index--) {
    if (lines[index]!.endsWith('\\'))
      lines.splice(index, 2, lines[index]!.slice(0, -1) + lines[index + 1], '');
  }
  return lines;
}

function prepared(text: string, number: number): string {
  const line = text.trim().replace(/^# +/, '#');
  if (line === '' || IDLE_DIRECTIVE.test(line)) return '';
  if (!line.startsWith('#')) return `/*@${number}*/ ${line}`;
  // The preprocessor pastes only where `##` has space around it. An unknown directive counts only if it is reached.
  if (KNOWN_DIRECTIVE.test(line)) return line.replaceAll('##', ' ## ');
  return `#error ${/^#\w*/.exec(line)![0]} is not supported.`;
}

/** The indexes of the `#if` lines that have not ended. */
function openConditions(lines: string[]): number[] {
  const open: number[] = [];
  lines.forEach((line, index) => {
    if (line.startsWith('#if')) open.push(index);
    if (line.startsWith('#endif')) open.pop();
  });
  return open;
}
