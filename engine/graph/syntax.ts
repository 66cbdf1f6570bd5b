import { parse } from '@shaderfrog/glsl-parser/index.js';
import type {
  AstNode,
  FunctionCallNode,
  LocationObject,
  Program,
} from '@shaderfrog/glsl-parser/ast/index.js';
import { shaderRejected } from '../formats/isf/rejection.ts';
import { messageOf } from '../refusal.ts';
import { placeOf } from './compiler-log.ts';
import { asWritten, lineAt } from './preprocess.ts';

/**
 * The parser remembers results in an object keyed by position, which V8 turns into an array and back again and
 * again. Blank space in front keeps it sparse, and halves the time.
 */
const BLANKS_PER_CHARACTER = 4;

/** Parses what `preprocess` gave. */
export function parseGlsl(glsl: string): Program {
  const text = ' '.repeat(glsl.length * BLANKS_PER_CHARACTER) + glsl;
  try {
    return parse(text, { quiet: true }) as Program;
  } catch (error) {
    if (error instanceof RangeError) throw shaderRejected('The code is nested too deeply.');
    // The parser's error class cannot be told by instanceof.
    const offset = (error as { location?: LocationObject }).location?.start.offset;
    if (offset === undefined) throw shaderRejected(messageOf(error).split('\n')[0]!);
    const found = /^(\w+|\S)/.exec(text.slice(offset))?.[0];
    const where = found ? `"${asWritten(found)}"` : 'the end of the file';
    throw shaderRejected(`${placeOf(lineAt(text, offset) ?? 1)}: syntax error at ${where}.`);
  }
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
