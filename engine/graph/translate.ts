import type { AstNode, Program } from '@shaderfrog/glsl-parser/ast/index.js';
import { generate } from '@shaderfrog/glsl-parser/index.js';
import { shaderRejected } from '../formats/isf/rejection.ts';
import type { Shader } from '../formats/isf/shader.ts';
import { GENERATED_LINE, VERTEX_LINE } from './compiler-log.ts';
import { hoistGlobals } from './globals.ts';
import { analyseInputReads, type InputReads } from './input-reads.ts';
import { forwardedBuiltIns } from './overloads.ts';
import { LINE_MARK, preprocess } from './preprocess.ts';
import { rewrite } from './rewrite.ts';
import { childrenOf, parseGlsl } from './syntax.ts';

/**
 * One GLSL file, made fit to share a program with others. Each name of its own is written `$u` + name and
 * each name that the stage provides begins with `$`; linking replaces `$` with the stage's prefix.
 */
export interface Code {
  declarations: string;
  /** See `Globals`. */
  defaults: string;
  initialisers: string;
  hosted: ReadonlyMap<string, string | undefined>;
  /** The body of `main`, split so that several lanes can take turns. */
  statements: string[];
  /** The globals and functions that the shader defines itself, as rewritten. */
  defines: ReadonlySet<string>;
  /** Every name that it mentions, as written. */
  uses: ReadonlySet<string>;
  inputReads: InputReads;
}

export interface Translation extends Code {
  vertex?: Code;
  /** It has a vertex shader or takes derivatives, which only mean something on the canvas's own grid. */
  needsGrid: boolean;
}

const DERIVATIVES = ['dFdx', 'dFdy', 'fwidth'];

export function translate(shader: Shader): Translation {
  const images = new Set(
    [...shader.images, ...shader.passes.map(({ target }) => target)].map((name) => `$u${name}`),
  );
  const text = withMouseButtons(preprocess(shader.source, 1, shader.wrapping), shader);
  const vertex =
    shader.vertex === undefined
      ? undefined
      : translateFile(preprocess(shader.vertex, VERTEX_LINE + 1), images, 'out');
  const code = translateFile(text, images, vertex && 'in', shader.lapLimit);
  const uses = new Set([...code.uses, ...(vertex?.uses ?? [])]);
  return {
    ...code,
    uses,
    vertex,
    inputReads: shader.inputCopies.some((name) => uses.has(name)) ? 'freely' : code.inputReads,
    needsGrid: vertex !== undefined || DERIVATIVES.some((name) => uses.has(name)),
  };
}

/** Converters from Shadertoy make `iMouse` a point, and leave the code that asks for its buttons. */
function withMouseButtons(text: string, { parameters }: Shader): string {
  const isPoint = parameters.some(({ name, type }) => name === 'iMouse' && type === 'point2D');
  return isPoint ? text.replace(/\biMouse(?=\.[xy]*[zw])/g, 'vec4(iMouse, 0.0, 0.0)') : text;
}

function translateFile(text: string, images: Set<string>, varyings?: 'in' | 'out', lapLimit?: number): Code {
  const program = parseGlsl(text);
  const forwards = forwardedBuiltIns(program);
  const inputReads = analyseInputReads(program);
  const uses = rewrite(program, lapLimit);
  const functions = program.program.flatMap((node) =>
    node.type === 'function' ? node.prototype.header.name.identifier : [],
  );
  if (!functions.includes('$umain')) throw shaderRejected('The shader has no main().');
  const { defaults, initialisers, own, hosted, output } = hoistGlobals(program, images, varyings);
  const statements = [...takeMain(program, text), ...(output ? [`$color = vec4(${output});`] : [])];
  return {
    declarations: forwards + withLineNumbers(generate(program).trimStart()),
    defaults: withLineNumbers(defaults.join('\n')),
    initialisers: withLineNumbers(initialisers.join('\n')),
    hosted,
    statements: statements.map(withLineNumbers),
    defines: new Set([...functions, ...own]),
    uses,
    inputReads,
  };
}

/** A `main` that returns early has to stay a function. */
function takeMain(program: Program, source: string): string[] {
  const main = program.program.find(
    (node) => node.type === 'function' && node.prototype.header.name.identifier === '$umain',
  );
  const returns = (node: AstNode): boolean =>
    node.type === 'return_statement' || childrenOf(node).some(returns);
  if (main?.type !== 'function' || returns(main)) return ['$umain();'];
  program.program = program.program.filter((node) => node !== main);
  // A line's mark trails the token before it, so each statement is given the last one met.
  const opening = /^.*\bmain *\([\w ]*\) *\{/m.exec(source)?.[0] ?? '';
  let mark = (opening + generate([main.prototype, main.body.lb])).match(LINE_MARK)?.at(-1) ?? '';
  return main.body.statements.map((statement) => {
    const text = mark + generate(statement);
    mark = text.match(LINE_MARK)?.at(-1) ?? mark;
    return text;
  });
}

function withLineNumbers(text: string): string {
  return `${text.replace(LINE_MARK, '\n#line $1\n')}\n#line ${GENERATED_LINE}\n`;
}
