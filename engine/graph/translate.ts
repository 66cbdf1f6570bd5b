import { generate } from '@shaderfrog/glsl-parser/index.js';
import type { AstNode, DeclaratorListNode, Program } from '@shaderfrog/glsl-parser/ast/index.js';
import { shaderRejected } from '../formats/isf/rejection.ts';
import type { Shader } from '../formats/isf/shader.ts';
import { GENERATED_LINE } from './compiler-log.ts';
import { analyseInputReads, type InputReads } from './input-reads.ts';
import { rewrite } from './rewrite.ts';
import { childrenOf, LINE_MARK, parseGlsl } from './syntax.ts';

/**
 * A shader's GLSL, made fit to share a program with others. Each name of its own is written `$u` + name and
 * each name that the stage provides begins with `$`; linking replaces `$` with the stage's prefix.
 */
export interface Translation {
  declarations: string;
  /** Statements that give the globals their first values, since a stage may run more than once for a pixel. */
  initialisers: string;
  /** The body of `main`, split so that several lanes can take turns. */
  statements: string[];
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
  const statements = takeMain(program);
  return {
    statements: statements.map(withLineNumbers),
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

/** A `main` that returns early has to stay a function. */
function takeMain(program: Program): string[] {
  const main = program.program.find(
    (node) => node.type === 'function' && node.prototype.header.name.identifier === '$umain',
  );
  const returns = (node: AstNode): boolean =>
    node.type === 'return_statement' || childrenOf(node).some(returns);
  if (main?.type !== 'function' || returns(main)) return ['$umain();'];
  program.program = program.program.filter((node) => node !== main);
  // A line's mark trails the token before it, so each statement is given the last one met.
  let mark = generate([main.prototype, main.body.lb]).match(LINE_MARK)?.at(-1) ?? '';
  return main.body.statements.map((statement) => {
    const text = mark + generate(statement);
    mark = text.match(LINE_MARK)?.at(-1) ?? mark;
    return text;
  });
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
