import { generate } from '@shaderfrog/glsl-parser/index.js';
import type { AstNode, DeclaratorListNode } from '@shaderfrog/glsl-parser/ast/index.js';
import { shaderRejected } from '../formats/isf/rejection.ts';
import type { Shader } from '../formats/isf/shader.ts';
import { GENERATED_LINE } from './compiler-log.ts';
import { analyseInputReads, type InputReads } from './input-reads.ts';
import { rewrite } from './rewrite.ts';
import { LINE_MARK, parseGlsl } from './syntax.ts';

/**
 * A shader's GLSL, made fit to share a program with others. Each name of its own is written `$u` + name and
 * each name that the stage provides begins with `$`; linking replaces `$` with the stage's prefix.
 */
export interface Translation {
  declarations: string;
  /** Statements that give the globals their first values, since a stage may run more than once for a pixel. */
  initialisers: string;
  /** The globals and functions that the shader defines itself. */
  defines: ReadonlySet<string>;
  /** Every name that it mentions. */
  uses: ReadonlySet<string>;
  inputReads: InputReads;
  /** It takes derivatives, which only mean something on the canvas's own grid. */
  needsGrid: boolean;
}

const DERIVATIVES = ['dFdx', 'dFdy', 'fwidth'];
const ZEROABLE = /^(float|int|uint|bool|[biu]?vec[234]|mat[234])$/;

export function translate(shader: Shader): Translation {
  const program = parseGlsl(shader.source);
  const inputReads = analyseInputReads(program);
  const functions = new Set(
    program.program.flatMap((node) =>
      node.type === 'function' ? node.prototype.header.name.identifier : [],
    ),
  );
  if (!functions.has('main')) throw shaderRejected('The shader has no main().');
  const inputs = new Set([...shader.images, ...shader.parameters.map(({ name }) => name)]);
  program.program = program.program.filter((node) => !isProvided(node, inputs));
  const globals = program.program.flatMap(globalsOf);
  const variables = globals.flatMap((list) =>
    list.declarations.map(({ identifier }) => identifier.identifier),
  );
  const uses = rewrite(program, functions);
  const initialisers = globals.flatMap(takeInitialisers).join('\n');
  return {
    declarations: withLineNumbers(generate(program)),
    initialisers: withLineNumbers(initialisers),
    defines: new Set([...functions, ...variables]),
    uses,
    inputReads,
    needsGrid: DERIVATIVES.some((name) => uses.has(name)),
  };
}

/** Precision statements and the shader's own declarations of uniforms that the stage declares. */
function isProvided(node: AstNode, inputs: Set<string>): boolean {
  if (node.type === 'declaration_statement' && node.declaration.type === 'precision') return true;
  const provided = (name: string) =>
    inputs.has(name) || /^(TIME|RENDERSIZE|(isf|vv)_FragNormCoord)$/.test(name);
  return globalsOf(node).some(
    (list) =>
      hasQualifier(list, /^(uniform|varying|in)$/) &&
      list.declarations.every(({ identifier }) => provided(identifier.identifier)),
  );
}

function globalsOf(node: AstNode): DeclaratorListNode[] {
  const isList = node.type === 'declaration_statement' && node.declaration.type === 'declarator_list';
  return isList ? [node.declaration as DeclaratorListNode] : [];
}

function hasQualifier(list: DeclaratorListNode, pattern: RegExp): boolean {
  return (
    list.specified_type.qualifiers?.some((node) => node.type === 'keyword' && pattern.test(node.token)) ??
    false
  );
}

function takeInitialisers(list: DeclaratorListNode): string[] {
  if (hasQualifier(list, /^(const|uniform|varying|in|out)$/)) return [];
  const { specifier, quantifier } = list.specified_type.specifier;
  const type = specifier.type === 'keyword' && !quantifier ? specifier.token : '';
  return list.declarations.flatMap((declaration) => {
    const name = declaration.identifier.identifier;
    // An array may take its length from its initialiser, which must then stay.
    if (declaration.quantifier ?? quantifier) return [];
    const zero = ZEROABLE.test(type) ? `${type}(0)` : undefined;
    const value = declaration.initializer ? generate(declaration.initializer) : zero;
    Object.assign(declaration, { equal: undefined, initializer: undefined });
    return value ? [`${name} = ${value};`] : [];
  });
}

function withLineNumbers(text: string): string {
  return `${text.replace(LINE_MARK, '\n#line $1\n')}\n#line ${GENERATED_LINE}\n`;
}
