import type { Shader } from '../formats/isf/shader.ts';
import { GENERATED_LINE } from './compiler-log.ts';
import type { Draw, Graph, Pass } from './graph.ts';
import { INPUT_IMAGE } from './input-reads.ts';
import type { Variant } from './lanes.ts';
import { canvasMain, lanesOf, lookMain, mixerFor, packedCanvasMain, quadMains } from './main-glsl.ts';
import { withPrelude } from './prelude-glsl.ts';
import { programSource } from './program-source.ts';
import { BLACK, type Entry, entryOf, imagesOf, type Link, linkGlsl, named, numbered } from './stage-glsl.ts';
import { parameterOffset } from './stage-values.ts';
import type { Structure } from './structure.ts';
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

/**
 * Fuses as much of each layer as keeps its meaning; with `fuse` off, every stage is a pass of its own. Stages
 * of the structure that are not in `stages` are left out. All variants of a look use the same buffers.
 */
export function buildGraph(stages: Stage[], structure: Structure, fuse: boolean): Graph {
  const { layers, variant, leds } = structure;
  const passes: Pass[] = [];
  const chainOf = (from: number, to = Infinity) => {
    const own = stages.filter(({ stage }) => stage >= from && stage < to);
    return buildChain(own, variant, fuse, passes);
  };
  const base = chainOf(0, layers[0]?.firstStage);
  const over = layers.flatMap(({ firstStage, blend }, index) => {
    // The source's mix is the layer's opacity.
    const source = stages.find(({ stage }) => stage === firstStage);
    return source ? { source, blend, chain: chainOf(firstStage, layers[index + 1]?.firstStage) } : [];
  });
  const overEntries = over.map(({ source, blend, chain }) => ({
    ...endOf(chain),
    blend,
    source: source.stage,
  }));
  const main = lookMain(endOf(base), overEntries, structure);
  const chains = [base, ...over.map(({ chain }) => chain)];
  return {
    passes,
    last: drawOf(
      chains,
      main,
      lanesOf(variant),
      variant,
      over.map(({ source }) => source),
    ),
    mixer: leds === 'any' ? undefined : mixerFor(leds),
  };
}

/** Adds the passes that one layer needs, and returns the links that are left for the last draw. */
function buildChain(stages: Stage[], variant: Variant, fuse: boolean, passes: Pass[]): Link[] {
  let chain: Link[] = [];
  for (const { stage, shader, code } of stages) {
    const lastPass = shader.passes.length - 1;
    const output = shader.passes[lastPass]!.target ?? (code.needsGrid ? OWN_OUTPUT : undefined);
    const fusable = fuse && lastPass === 0 && !output && canJoin(chain, code);
    const input = shader.kind !== 'effect' ? 'none' : fusable ? 'fused' : 'texture';
    if (input === 'texture') {
      // Lanes pay on a run of arithmetic, and not on passes that mostly read textures.
      const packed =
        variant !== 'quick' && chain.length > 0 && chain.every((link) => imagesOf(link).length === 0);
      const main = (packed ? packedCanvasMain : canvasMain)(endOf(chain));
      const draw = drawOf([chain], main, packed ? lanesOf(variant) : 1, variant);
      passes.push({ ...draw, shape: packed ? 'packed' : 'whole', target: { stage, name: INPUT_IMAGE } });
    }
    if (input !== 'fused') chain = [];

    shader.passes.forEach(({ target }, pass) => {
      const name = pass === lastPass ? output : target;
      if (name === undefined) return;
      const link: Link = { stage, shader, code, pass, input };
      passes.push({ ...ownPassOf(link, variant), target: { stage, name } });
    });
    chain.push({ stage, shader, code, pass: lastPass, input, drawnInto: output });
  }
  return chain;
}

function ownPassOf(link: Link, variant: Variant): Omit<Pass, 'target'> {
  const entry = entryOf(link, 'raw');
  const { vertex } = link.code;
  if (!vertex) return { ...drawOf([[link]], canvasMain(entry), 1, variant), shape: 'whole' };
  const corner = vertex.uses.has('isf_FragNormCoord') ? named('$uisf_FragNormCoord', link.stage) : undefined;
  const mains = quadMains(entry, corner);
  const vertexLink = { ...link, code: { ...vertex, needsGrid: true } };
  return {
    ...drawOf([[link]], '', 1, variant),
    vertex: textOf([[vertexLink]], mains.vertex, 1, variant, [link]),
    fragment: textOf([[link]], mains.fragment, 1, variant, [link]),
    shape: 'quad',
  };
}

function canJoin(chain: Link[], { inputReads }: Translation): boolean {
  const warps = chain.filter((link) => link.input === 'fused' && link.code.inputReads === 'once').length;
  return inputReads === 'here' || (inputReads === 'once' && warps < MAX_FUSED_WARPS);
}

function endOf(chain: Link[]): Entry {
  const last = chain.at(-1);
  return last ? entryOf(last, 'out') : BLACK;
}

/** `alsoReads` are stages whose values `main` needs. */
function drawOf(
  chains: Link[][],
  main: string,
  lanes: number,
  variant: Variant,
  alsoReads: Stage[] = [],
): Draw {
  const links = chains.flat();
  const stages = [...new Map([...links, ...alsoReads].map((one) => [one.stage, one])).values()];
  const uniform = (name: string, stage: number) => numbered(named(name, stage), stages);
  return {
    ...programSource(textOf(chains, main, lanes, variant, stages)),
    values: stages.map(({ stage }) => ({ uniform: uniform('$$values', stage), stage })),
    images: links.flatMap((link) =>
      imagesOf(link).map((name) => ({ uniform: uniform(`$$u${name}`, link.stage), stage: link.stage, name })),
    ),
  };
}

function textOf(chains: Link[][], main: string, lanes: number, variant: Variant, stages: Stage[]): string {
  const uniforms = stages.map(({ stage, shader }) =>
    named(`uniform vec4 $$values[${parameterOffset(shader.parameters.length) / 4}];`, stage),
  );
  const code = chains.flatMap((chain) =>
    chain.map((link, index) => linkGlsl(link, endOf(chain.slice(0, index)), lanes, variant === 'plain')),
  );
  return `#line ${GENERATED_LINE}\n${withPrelude(numbered([...uniforms, ...code, main].join('\n'), stages))}`;
}
