import type { AstNode, DeclaratorListNode, Program } from '@shaderfrog/glsl-parser/ast/index.js';
import { generate } from '@shaderfrog/glsl-parser/index.js';
import { childrenOf, zeroOf } from './syntax.ts';

/** What becomes of a shader's global variables. All names are as rewritten. */
export interface Globals {
  /** Statements for before the stage hands over its values. */
  defaults: string[];
  /** Statements for after that. Globals are set anew for every pixel, and may depend on uniforms. */
  initialisers: string[];
  /** The shader's own variables. */
  own: string[];
  /** What it declared as a uniform or varying and is now a plain variable, with its type unless it is an array. */
  hosted: Map<string, string | undefined>;
  /** The variable that it draws into in place of `gl_FragColor`. */
  output?: string;
}

/** `varyings` says what `varying` means, where a vertex shader exists to link with. */
export function hoistGlobals(
  program: Program,
  images: Set<string>,
  varyings: 'in' | 'out' | undefined,
): Globals {
  const globals: Globals = { defaults: [], initialisers: [], own: [], hosted: new Map() };
  const constants = new Set<string>();
  const isConstant = (node: AstNode): boolean =>
    node.type === 'identifier' && node.identifier.startsWith('$')
      ? constants.has(node.identifier)
      : !isCallOfOwnFunction(node, program) && childrenOf(node).every(isConstant);

  program.program = program.program.filter((node) => {
    if (node.type !== 'declaration_statement') return true;
    if (node.declaration.type !== 'declarator_list') return node.declaration.type !== 'precision';
    const list = node.declaration;
    const names = list.declarations.map(({ identifier }) => identifier.identifier);
    const storage = storageOf(list);
    if (typeOf(list)?.includes('sampler')) {
      // The stage declares those that it has a picture for.
      list.declarations = list.declarations.filter((_, index) => !images.has(names[index]!));
      list.commas = list.commas.slice(0, Math.max(0, list.declarations.length - 1));
      return list.declarations.length > 0;
    }
    if (
      storage === 'const' &&
      list.declarations.every(({ initializer }) => !initializer || isConstant(initializer))
    ) {
      for (const name of names) constants.add(name);
      globals.own.push(...names);
    } else if (varyings && /varying|in|out/.test(storage ?? '') && isVarying(storage, varyings, names)) {
      for (const part of list.specified_type.qualifiers ?? [])
        if (part.type === 'keyword' && part.token === storage) part.token = varyings;
      globals.own.push(...names);
    } else {
      makePlain(list, storage, globals);
    }
    return true;
  });
  return globals;
}

function isVarying(storage: string | undefined, direction: 'in' | 'out', names: string[]): boolean {
  return (storage === 'varying' || storage === direction) && !names.includes('$uisf_FragNormCoord');
}

function makePlain(list: DeclaratorListNode, storage: string | undefined, globals: Globals): void {
  const isHosted = storage !== undefined && storage !== 'const' && storage !== 'out';
  list.specified_type.qualifiers = [];
  for (const declaration of list.declarations) {
    const name = declaration.identifier.identifier;
    const sizes = declaration.quantifier ?? list.specified_type.specifier.quantifier;
    const type = sizes ? undefined : typeOf(list);
    if (isHosted) globals.hosted.set(name, type);
    else globals.own.push(name);
    if (storage === 'out') globals.output = name;
    // An array may take its length from its initialiser, which must then stay.
    if (sizes?.some((size) => !size.expression)) continue;
    // Without a vertex shader, the one varying that other hosts give is the coordinate.
    const fallback = isHosted && storage !== 'uniform' && type === 'vec2' ? '$at' : zeroOf(type);
    const value = declaration.initializer ? generate(declaration.initializer) : fallback;
    Object.assign(declaration, { equal: undefined, initializer: undefined });
    if (value) (isHosted ? globals.defaults : globals.initialisers).push(`${name} = ${value};`);
  }
}

function storageOf(list: DeclaratorListNode): string | undefined {
  const words = list.specified_type.qualifiers?.map((node) => (node.type === 'keyword' ? node.token : ''));
  return words?.find((word) => /^(const|uniform|varying|attribute|in|out)$/.test(word));
}

function typeOf(list: DeclaratorListNode): string | undefined {
  const { specifier } = list.specified_type.specifier;
  return specifier.type === 'keyword' ? specifier.token : undefined;
}

function isCallOfOwnFunction(node: AstNode, program: Program): boolean {
  if (node.type !== 'type_name') return false;
  return program.program.some(
    (other) => other.type === 'function' && other.prototype.header.name.identifier === node.identifier,
  );
}
