import type { Shader } from '../formats/isf/shader.ts';
import { GENERATED_LINE } from './compiler-log.ts';
import type { Draw, Graph, Pass } from './graph.ts';
import { INPUT_IMAGE } from './input-reads.ts';
import type { Variant } from './lanes.ts';
import { canvasMain, lanesOf, lookMain } from './main-glsl.ts';
import { PRELUDE } from './prelude-glsl.ts';
import { programSource } from './program-source.ts';
import { BLACK, type Entry, entryOf, imagesOf, type Link, linkGlsl, named } from './stage-glsl.ts';
import type { Translation } from './translate.ts';

/** A partly mixed effect that moves the picture doubles the work before it, so only so many share a pass. */
const MAX_FUSED_WARPS = 4;
const OWN_OUTPUT = 'gl_output';

export interface Stage {
  /** The shader's place in the look. */
  stage: number;
  shader: Shader;
  code: Translation;
}

export interface GraphOptions {
  radial: boolean;
  variant: Variant;
  /** When off, every stage is a pass of its own. */
  fuse: boolean;
}

/** Fuses as much of a chain as keeps its meaning. All variants of a look use the same buffers. */
export function buildGraph(stages: Stage[], { radial, variant, fuse }: GraphOptions): Graph {
  const passes: Pass[] = [];
  const addPass = (links: Link[], entry: Entry, stage: number, name: string) =>
    passes.push({ ...drawOf(links, canvasMain(entry), 1, variant), target: { stage, name } });
  let chain: Link[] = [];

  for (const { stage, shader, code } of stages) {
    const lastPass = shader.passes.length - 1;
    const output = shader.passes[lastPass]!.target ?? (code.needsGrid ? OWN_OUTPUT : undefined);
    const fusable = fuse && lastPass === 0 && !output && canJoin(chain, code);
    const input = shader.kind !== 'effect' ? 'none' : fusable ? 'fused' : 'texture';
    if (input === 'texture') addPass(chain, endOf(chain), stage, INPUT_IMAGE);
    if (input !== 'fused') chain = [];

    shader.passes.forEach(({ target }, pass) => {
      const name = pass === lastPass ? output : target;
      const link: Link = { stage, shader, code, pass, input };
      if (name !== undefined) addPass([link], entryOf(link, 'raw'), stage, name);
    });
    chain.push({ stage, shader, code, pass: lastPass, input, drawnInto: output });
  }
  return { passes, last: drawOf(chain, lookMain(endOf(chain), radial, variant), lanesOf(variant), variant) };
}

function canJoin(chain: Link[], { inputReads }: Translation): boolean {
  const warps = chain.filter((link) => link.input === 'fused' && link.code.inputReads === 'once').length;
  return inputReads === 'here' || (inputReads === 'once' && warps < MAX_FUSED_WARPS);
}

function endOf(chain: Link[]): Entry {
  const last = chain.at(-1);
  return last ? entryOf(last, 'out') : BLACK;
}

function drawOf(chain: Link[], main: string, lanes: number, variant: Variant): Draw {
  const links = chain.map((link, index) =>
    linkGlsl(link, endOf(chain.slice(0, index)), lanes, variant === 'plain'),
  );
  return {
    ...programSource([`#line ${GENERATED_LINE}`, PRELUDE, ...links, main].join('\n')),
    values: chain.map(({ stage }) => ({ uniform: named('$$values', stage), stage })),
    images: chain.flatMap((link) =>
      imagesOf(link).map((name) => ({ uniform: named(`$$u${name}`, link.stage), stage: link.stage, name })),
    ),
  };
}
