import type {
  AstNode,
  DeclaratorListNode,
  FunctionCallNode,
  Program,
} from '@shaderfrog/glsl-parser/ast/index.js';
import { generate } from '@shaderfrog/glsl-parser/index.js';
import { readKindOf } from './input-reads.ts';
import { signaturesOf } from './overloads.ts';
import { asWritten, LINE_MARK } from './preprocess.ts';
import { PROVIDED_FUNCTIONS, WHOLE_POWER } from './provided-names.ts';
import { QUICK_FUNCTIONS } from './quick-glsl.ts';
import { argumentsOf, calleeOf, childrenOf, verbatim, zeroOf } from './syntax.ts';

/** Laps of all open-ended loops together, for one pixel. */
export const LOOP_LIMIT = 65_535;
const ALIASES = new Map([
  ['gl_FragColor', '$color'],
  ['gl_FragCoord', '$pixel'],
]);

/**
 * Renames a shader's names in place, makes `discard` and endless loops harmless, and returns the names met.
 * Every variable is renamed, local or global, so shadowing needs no thought and reserved words are fair names.
 * With `lapLimit`, every loop is counted.
 */
export function rewrite(program: Program, lapLimit?: number): Set<string> {
  const capped = (condition: AstNode | undefined) =>
    verbatim(`$laps++ < ${lapLimit ?? LOOP_LIMIT} && (${condition ? generate(condition) : 'true'})`);
  const uses = new Set<string>();
  const types = new Set(
    program.scopes.flatMap((scope) =>
      Object.keys(scope.types).filter((name) => scope.types[name]!.declaration),
    ),
  );
  const signatures = new Set(signaturesOf(program).map(({ name, types }) => `${name}/${types.length}`));

  let inConstant = false;

  function rename(node: { identifier: string }, own: boolean): void {
    const name = asWritten(node.identifier).replace('vv_FragNormCoord', 'isf_FragNormCoord');
    uses.add(name);
    node.identifier = ALIASES.get(name) ?? (own ? `$u${name}` : name);
  }

  function walkCall(call: FunctionCallNode, inFunction: boolean): void {
    const callee = calleeOf(call);
    if (callee) {
      if (!inConstant && !signatures.has('pow/2') && isWholePower(call)) callee.identifier = WHOLE_POWER;
      const name = callee.identifier;
      // A shader may add to a built-in function and still call the original, with another number of arguments.
      const defined = signatures.has(`${name}/${argumentsOf(call).length}`);
      const inputRead = defined ? undefined : redirectInputRead(call);
      if (!defined && name.startsWith('IMG_')) call.args = call.args.slice(0, name.includes('THIS') ? 1 : 3);
      rename(callee, defined || types.has(name) || PROVIDED_FUNCTIONS.has(name));
      const quick = inFunction && !inConstant ? QUICK_FUNCTIONS.get(callee.identifier) : undefined;
      callee.identifier =
        inputRead ?? quick ?? callee.identifier.replace(/^texture2D(Lod|Grad|Proj)?\w*$/, 'texture$1');
    }
    // The callee may hold an array's length, or the array whose length() is asked for.
    for (const child of childrenOf(call)) walk(child, inFunction, callee);
  }

  function walk(node: AstNode, inFunction: boolean, renamed?: object): void {
    if (node === renamed) return;
    switch (node.type) {
      case 'function_call':
        return walkCall(node, inFunction);
      case 'identifier':
        return rename(node, !node.identifier.startsWith('gl_'));
      case 'type_name':
        return rename(node, types.has(node.identifier));
      case 'postfix': {
        // The parser takes the array in `array.length()` for a type.
        const { expression } = node;
        if (expression.type === 'type_specifier' && expression.specifier.type === 'type_name')
          Object.assign(node, { expression: { ...expression.specifier, type: 'identifier' } });
        break;
      }
      // A struct's members keep their names.
      case 'quantified_identifier':
        return node.quantifier?.forEach((size) => walk(size, inFunction));
      case 'discard_statement':
        return void Object.assign(node.discard, { token: '$gone = true' });
      case 'keyword':
        // Shaders from the web count on an `out` parameter starting as what was passed, which is usually zero.
        if (inFunction && node.token === 'out') node.token = 'inout';
        if (node.token === 'samplerCube') node.token = 'sampler2D';
    }
    const wasInConstant = inConstant;
    inConstant ||= needsConstants(node);
    for (const child of childrenOf(node)) walk(child, inFunction || /^function/.test(node.type), renamed);
    inConstant = wasInConstant;
    if (node.type === 'declarator_list' && inFunction) startAtZero(node);
    if (node.type === 'while_statement') node.condition = capped(node.condition);
    if (node.type === 'do_statement') Object.assign(node, { expression: capped(node.expression) });
    if (node.type === 'for_statement' && (lapLimit || !node.operation || !countsToLiteral(node.condition))) {
      Object.assign(node, { condition: capped(node.condition) });
    }
  }

  for (const node of program.program) walk(node, false);
  return uses;
}

function needsConstants(node: AstNode): boolean {
  if (node.type === 'declarator_list') return /\bconst\b/.test(generate(node.specified_type));
  return node.type === 'array_specifier';
}

/** GLSL leaves powers of negative numbers undefined, but shaders count on small whole ones. */
function isWholePower(call: FunctionCallNode): boolean {
  const exponent = calleeOf(call)?.identifier === 'pow' ? argumentsOf(call)[1] : undefined;
  const text = exponent && generate(exponent).replace(LINE_MARK, '').replace(/\s/g, '');
  return /^(vec[234]\()?[2-7](\.0*)?\)?$/.test(text ?? '');
}

/** WebGL zeroes variables that have no first value, and many shaders rely on it. */
function startAtZero({ specified_type: { specifier }, declarations }: DeclaratorListNode): void {
  const zero =
    specifier.specifier.type === 'keyword' && !specifier.quantifier && zeroOf(specifier.specifier.token);
  for (const declaration of declarations) {
    if (!zero || declaration.initializer || declaration.quantifier) continue;
    Object.assign(declaration, { equal: verbatim(' = '), initializer: verbatim(zero) });
  }
}

/** Such a loop is left as it is, for the driver to unroll. */
function countsToLiteral(condition: AstNode | undefined): boolean {
  const bound = condition?.type === 'binary' ? condition.right : undefined;
  const isLiteral = bound?.type === 'int_constant' || bound?.type === 'float_constant';
  return isLiteral && parseFloat(bound.token) <= LOOP_LIMIT;
}

/** Turns a read of the input image into a call that linking can fuse, and returns that call's name. */
function redirectInputRead(call: FunctionCallNode): string | undefined {
  const kind = readKindOf(call);
  if (!kind) return undefined;
  const inPixels = calleeOf(call)?.identifier === 'IMG_PIXEL';
  call.args = kind === 'elsewhere' ? argumentsOf(call).slice(1, 2) : [];
  return { here: '$readHere', size: '$inputSize', elsewhere: inPixels ? '$readPixel' : '$read' }[kind];
}
