import { generate } from '@shaderfrog/glsl-parser/index.js';
import type { AstNode, FunctionCallNode, Program } from '@shaderfrog/glsl-parser/ast/index.js';
import { LINE_MARK } from './preprocess.ts';
import { argumentsOf, calleeOf, childrenOf } from './syntax.ts';

export const INPUT_IMAGE = 'inputImage';

/**
 * How one run of a shader reads its input: only under the pixel being drawn, once somewhere else, or in a way
 * that needs the whole picture in a texture.
 */
export type InputReads = 'here' | 'once' | 'freely';

export type ReadKind = 'here' | 'elsewhere' | 'size';

const LOOPS = ['for_statement', 'while_statement', 'do_statement'];

/** What a call does with the input image, if it is one of ISF's functions applied to it. */
export function readKindOf(call: FunctionCallNode): ReadKind | undefined {
  const [image, place] = argumentsOf(call);
  if (image?.type !== 'identifier' || image.identifier !== INPUT_IMAGE) return undefined;
  const placeText = place && generate(place).replace(LINE_MARK, '').replace(/\s/g, '');
  switch (calleeOf(call)?.identifier) {
    case 'IMG_THIS_PIXEL':
    case 'IMG_THIS_NORM_PIXEL':
      return 'here';
    case 'IMG_NORM_PIXEL':
      return /^(isf|vv)_FragNormCoord(\.xy)?$/.test(placeText ?? '') ? 'here' : 'elsewhere';
    case 'IMG_PIXEL':
      return placeText === 'gl_FragCoord.xy' ? 'here' : 'elsewhere';
    case 'IMG_SIZE':
      return 'size';
    default:
      return undefined;
  }
}

export function analyseInputReads(program: Program): InputReads {
  const readsByFunction = new Map<string, number>();
  const kinds = new Set<ReadKind>();
  const total = (nodes: AstNode[]) => nodes.reduce((sum, node) => sum + mostReads(node), 0);

  /** The most reads elsewhere that any path through `node` makes. */
  function mostReads(node: AstNode): number {
    if (node.type === 'identifier') return node.identifier === INPUT_IMAGE ? Infinity : 0;
    if (node.type === 'if_statement') {
      return mostReads(node.condition) + Math.max(mostReads(node.body), total([node.else ?? []].flat()));
    }
    if (node.type === 'ternary') {
      return mostReads(node.expression) + Math.max(mostReads(node.left), mostReads(node.right));
    }
    if (node.type === 'function_call') {
      const kind = readKindOf(node);
      if (kind) kinds.add(kind);
      return kind
        ? Number(kind === 'elsewhere') + total(node.args.slice(1))
        : readsOfCall(node) + total(node.args);
    }
    const reads = total(childrenOf(node));
    return reads > 0 && LOOPS.includes(node.type) ? Infinity : reads;
  }

  function readsOfCall(call: FunctionCallNode): number {
    return readsOfFunction(calleeOf(call)?.identifier ?? '');
  }

  function readsOfFunction(name: string): number {
    if (!readsByFunction.has(name)) {
      // Overloads share a name and may call one another, so a call met on the way assumes the worst.
      readsByFunction.set(name, Infinity);
      const overloads = program.program.flatMap((node) =>
        node.type === 'function' && node.prototype.header.name.identifier === name ? [node.body] : [],
      );
      readsByFunction.set(name, Math.max(0, ...overloads.map(mostReads)));
    }
    return readsByFunction.get(name)!;
  }

  const globals = program.program.filter((node) => node.type !== 'function');
  const reads = total(globals) + readsOfFunction('main');
  // A helper that is never called must still compile, which it cannot if it names a sampler that is not there.
  const namesSampler = program.program.some(usesInputAsSampler);
  if (namesSampler || reads > 1 || (reads === 1 && kinds.has('here'))) return 'freely';
  return reads === 1 ? 'once' : 'here';
}

function usesInputAsSampler(node: AstNode): boolean {
  if (node.type === 'identifier') return node.identifier === INPUT_IMAGE;
  const parts = node.type === 'function_call' && readKindOf(node) ? node.args.slice(1) : childrenOf(node);
  return parts.some(usesInputAsSampler);
}
