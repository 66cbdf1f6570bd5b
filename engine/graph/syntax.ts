import { parse } from '@shaderfrog/glsl-parser/index.js';
import type {
  AstNode,
  FunctionCallNode,
  LocationObject,
  Program,
} from '@shaderfrog/glsl-parser/ast/index.js';
import preprocess, { preprocessComments } from '@shaderfrog/glsl-parser/preprocessor/index.js';
import { shaderRejected } from '../formats/isf/rejection.ts';
import { messageOf } from '../refusal.ts';

/** A comment that carries a line's number in the user's file through preprocessing, parsing and rewriting. */
export const LINE_MARK = /\/\*@(\d+)\*\//g;

/** Words that newer GLSL reserves and older shaders use as names. They pass the parser in disguise. */
const NEWER_KEYWORDS =
  /\b(sample|patch|buffer|shared|precise|subroutine|coherent|volatile|restrict|readonly|writeonly|noperspective|double)\b/g;
const DISGUISE = '_asAName';
/** The host chooses the version and the extensions. */
const HOST_DIRECTIVES = /^[ \t]*#[ \t]*(version|extension|pragma|line)\b.*/gm;

export function asWritten(identifier: string): string {
  return identifier.replace(DISGUISE, '');
}

export function parseGlsl(source: string, { before, after } = { before: '', after: '' }): Program {
  let text = '';
  try {
    const defines = { __VERSION__: '300', GL_ES: '1' };
    const whole = `${before}\n${markLines(source)}${after}\n`.replace(NEWER_KEYWORDS, `$1${DISGUISE}`);
    text = preprocess(whole, { defines, preserveComments: true }).replace(
      /\bgl_FragData\s*\[\s*0\s*\]/g,
      'gl_FragColor',
    );
    return parse(text, { quiet: true }) as Program;
  } catch (error) {
    // The parser's error class cannot be told by instanceof.
    const offset = (error as { location?: LocationObject }).location?.start.offset;
    if (offset === undefined || !text) throw shaderRejected(messageOf(error).split('\n')[0]!);
    const line = [...text.slice(0, offset).matchAll(LINE_MARK)].at(-1)?.[1] ?? 1;
    const found = /^(\w+|\S)/.exec(text.slice(offset))?.[0];
    throw shaderRejected(`Line ${line}: syntax error at ${found ? `"${found}"` : 'the end of the file'}.`);
  }
}

function markLines(source: string): string {
  const lines = preprocessComments(source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'))
    .replace(HOST_DIRECTIVES, '')
    .split('\n');
  const needsMark = (line: string, index: number) =>
    /^\s*[^\s#]/.test(line) && !lines[index - 1]?.endsWith('\\');
  return (
    lines.map((line, index) => (needsMark(line, index) ? `/*@${index + 1}*/${line}` : line)).join('\n') + '\n'
  );
}

/** The node that holds the name of the function or struct being called; none for `vec2(…)` and its kin. */
export function calleeOf(call: FunctionCallNode): { identifier: string } | undefined {
  const callee = call.identifier;
  if (callee.type === 'identifier') return callee;
  return callee.type === 'type_specifier' && callee.specifier.type === 'type_name'
    ? callee.specifier
    : undefined;
}

export function argumentsOf(call: FunctionCallNode): AstNode[] {
  return call.args.filter((node) => node.type !== 'literal');
}

export function childrenOf(node: AstNode): AstNode[] {
  // What follows the dot is no name of the shader's own.
  if (node.type === 'field_selection') return [];
  return Object.values(node)
    .flat()
    .filter((value): value is AstNode => typeof value === 'object' && value !== null && 'type' in value);
}

/** Generated code that stands in for a node. */
export function verbatim(text: string): AstNode {
  return { type: 'literal', literal: text, whitespace: '' };
}

export function zeroOf(type: string | undefined): string | undefined {
  return /^(float|int|uint|bool|[biu]?vec[234]|mat[234])$/.test(type ?? '') ? `${type}(0)` : undefined;
}
