import { generate } from '@shaderfrog/glsl-parser/index.js';
import type { AstNode, FunctionCallNode, Program } from '@shaderfrog/glsl-parser/ast/index.js';
import { readKindOf } from './input-reads.ts';
import { argumentsOf, calleeOf, childrenOf, verbatim } from './syntax.ts';

/** Laps of all open-ended loops together, for one pixel. */
const LOOP_LIMIT = 65_535;
const ISF_FUNCTIONS = /^(IMG_\w+|palette)$/;
const VARIABLE_ALIASES = new Map([
  ['gl_FragColor', '$color'],
  ['gl_FragCoord', '$pixel'],
  ['vv_FragNormCoord', '$uisf_FragNormCoord'],
]);

/**
 * Renames a shader's names in place, makes `discard` and endless loops harmless, and returns the names met.
 * Every variable is renamed, local or global, so shadowing needs no thought and reserved words are fair names.
 */
export function rewrite(program: Program, functions: ReadonlySet<string>): Set<string> {
  const uses = new Set<string>();
  const types = new Set(
    program.scopes.flatMap((scope) =>
      Object.keys(scope.types).filter((name) => scope.types[name]!.declaration),
    ),
  );

  function rename(node: { identifier: string }, name: string): void {
    uses.add(node.identifier);
    node.identifier = name;
  }

  function walkCall(call: FunctionCallNode): void {
    const callee = calleeOf(call);
    if (callee) {
      const name = callee.identifier;
      const own = functions.has(name) || types.has(name) || ISF_FUNCTIONS.test(name);
      const inputRead = functions.has(name) ? undefined : redirectInputRead(call);
      rename(callee, inputRead ?? (own ? `$u${name}` : name.replace(/^texture2D/, 'texture')));
    }
    // The callee may hold an array's length, or the array whose length() is asked for.
    for (const child of childrenOf(call)) walk(child, callee);
  }

  function walk(node: AstNode, renamed?: object): void {
    if (node === renamed) return;
    switch (node.type) {
      case 'function_call':
        return walkCall(node);
      case 'identifier': {
        const name = node.identifier;
        return rename(node, VARIABLE_ALIASES.get(name) ?? (name.startsWith('gl_') ? name : `$u${name}`));
      }
      case 'type_name':
        return types.has(node.identifier) ? rename(node, `$u${node.identifier}`) : undefined;
      // A struct's members and a vector's parts keep their names.
      case 'field_selection':
        return;
      case 'quantified_identifier':
        return node.quantifier?.forEach((size) => walk(size));
      case 'discard_statement':
        return void Object.assign(node.discard, { token: '$gone = true' });
    }
    for (const child of childrenOf(node)) walk(child, renamed);
    if (node.type === 'while_statement') node.condition = capped(node.condition);
    if (node.type === 'do_statement') Object.assign(node, { expression: capped(node.expression) });
    if (node.type === 'for_statement' && !(node.operation && countsToLiteral(node.condition))) {
      Object.assign(node, { condition: capped(node.condition) });
    }
  }

  for (const node of program.program) walk(node);
  return uses;
}

function capped(condition: AstNode | undefined): AstNode {
  return verbatim(`$laps++ < ${LOOP_LIMIT} && (${condition ? generate(condition) : 'true'})`);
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
