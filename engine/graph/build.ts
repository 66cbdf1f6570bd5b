import type { Shader } from '../formats/isf/shader.ts';
import { GENERATED_LINE } from './compiler-log.ts';
import { canvasMain, lookMain, PRELUDE } from './frame-glsl.ts';
import type { Draw, Graph, Pass } from './graph.ts';
import { INPUT_IMAGE } from './input-reads.ts';
import { programSource } from './program-source.ts';
import { imagesOf, type Link, linkGlsl, prefixOf } from './stage-glsl.ts';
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

/** Fuses as much of a chain as keeps its meaning. With `fuse` off, every stage is a pass of its own. */
export function buildGraph(stages: Stage[], { radial, fuse }: { radial: boolean; fuse: boolean }): Graph {
  const passes: Pass[] = [];
  let chain: Link[] = [];

  for (const { stage, shader, code } of stages) {
    const lastPass = shader.passes.length - 1;
    const output = shader.passes[lastPass]!.target ?? (code.needsGrid ? OWN_OUTPUT : undefined);
    const fusable = fuse && lastPass === 0 && !output && canJoin(chain, code);
    const input = shader.kind !== 'effect' ? 'none' : fusable ? 'fused' : 'texture';
    if (input === 'texture') {
      passes.push({ ...drawOf(chain, canvasMain(outputOf(chain))), target: { stage, name: INPUT_IMAGE } });
    }
    if (input !== 'fused') chain = [];

    shader.passes.forEach(({ target }, pass) => {
      const name = pass === lastPass ? output : target;
      if (name === undefined) return;
      const draw = drawOf([{ stage, shader, code, pass, input }], canvasMain(`${prefixOf(stage)}raw`));
      passes.push({ ...draw, target: { stage, name } });
    });
    chain.push({ stage, shader, code, pass: lastPass, input, drawnInto: output });
  }
  return { passes, last: drawOf(chain, lookMain(outputOf(chain), radial)) };
}

function canJoin(chain: Link[], { inputReads }: Translation): boolean {
  const warps = chain.filter((link) => link.input === 'fused' && link.code.inputReads === 'once').length;
  return inputReads === 'here' || (inputReads === 'once' && warps < MAX_FUSED_WARPS);
}

function outputOf(chain: Link[]): string {
  const last = chain.at(-1);
  return last ? `${prefixOf(last.stage)}out` : 'nothing';
}

function drawOf(chain: Link[], main: string): Draw {
  const links = chain.map((link, index) => linkGlsl(link, outputOf(chain.slice(0, index))));
  return {
    ...programSource([`#line ${GENERATED_LINE}`, PRELUDE, ...links, main].join('\n')),
    values: chain.map(({ stage }) => ({ uniform: `${prefixOf(stage)}values`, stage })),
    images: chain.flatMap((link) =>
      imagesOf(link).map((name) => ({ uniform: `${prefixOf(link.stage)}u${name}`, stage: link.stage, name })),
    ),
  };
}
