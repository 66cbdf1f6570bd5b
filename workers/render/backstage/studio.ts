import { CUT } from '../../../engine/fades/curves.ts';
import { shaderRejected } from '../../../engine/formats/isf/rejection.ts';
import type { Shader } from '../../../engine/formats/isf/shader.ts';
import { buildGraph, type Stage } from '../../../engine/graph/build.ts';
import type { Graph } from '../../../engine/graph/graph.ts';
import { type Structure, structureFrom, structureOf } from '../../../engine/graph/structure.ts';
import { translate, type Translation } from '../../../engine/graph/translate.ts';
import { type LookPlan, NEUTRAL_COMPOSITION, type Plan, type Size } from '../../../engine/plan/plan.ts';
import { Playback } from '../../../engine/playback/playback.ts';
import { messageOf } from '../../../engine/refusal.ts';
import type { LookPreview, Picture } from '../contract.ts';
import type { Gl } from '../gl/context.ts';
import { LookCache } from '../look-cache.ts';
import { pictureSize } from '../picture-size.ts';
import { PictureSamples } from '../samples.ts';

const KEPT_TRANSLATIONS = 256;
/** A look that remembers is run for this many frames before each moment that is asked for. */
const RUN_UP_FRAMES = 24;
const RUN_UP_FRAME_SECONDS = 1 / 44;
const AUDITION_CANVAS = { width: 64, height: 64 };
/** Far beyond anything usable: at this cost a 64 × 64 panel would run at ten frames a second. */
const SLOWEST_AUDITION_MS = 100;

export interface Compiled {
  graph: Graph;
  /** Why each shader that had to be left out was. */
  omissions: string[];
}

/** Compiles and draws away from the live output, where taking long or crashing harms nobody. */
export class Studio {
  private readonly cache: LookCache;
  private readonly samples: PictureSamples;
  private readonly translations = new Map<string, Translation>();

  /** `fuse` is off only to hold the fused picture against the plain one. */
  constructor(
    gl: Gl,
    private readonly fuse = true,
  ) {
    this.samples = new PictureSamples(gl);
    this.cache = new LookCache(gl, () => undefined);
  }

  /** Builds a look's graph and draws it once, which leaves its machine code in the driver's disk cache. */
  compile(structure: Structure, canvas: Size): Compiled {
    try {
      return { graph: this.link(structure, canvas), omissions: [] };
    } catch {
      // A broken shader must not take the rest of its look with it.
      const faults = structure.shaders.map((shader) => this.faultOf(shader, canvas));
      const graph = this.link(
        structure,
        canvas,
        (stage) => !faults[stage],
        faults.some(Boolean) && this.fuse,
      );
      return { graph, omissions: faults.filter((fault) => fault !== undefined) };
    }
  }

  audition(shader: Shader, canvas: Size): void {
    this.link(structureFrom({ shaders: [shader] }), canvas);
    const stage = { shader, values: {} };
    const look: LookPlan = {
      ...(shader.kind === 'effect'
        ? { effects: [{ ...stage, id: '', mix: 1 }] }
        : { source: stage, effects: [] }),
      layers: [],
      composition: NEUTRAL_COMPOSITION,
      palette: { colors: ['black', 'white'], fade: CUT },
    };
    const cost = () => {
      const started = performance.now();
      this.drawLook({ look, canvas: AUDITION_CANVAS, width: AUDITION_CANVAS.width, bpm: 120, moments: [0] });
      return performance.now() - started;
    };
    // The first draw at a new size may compile, and any one draw may have waited for the processor.
    let least = cost();
    for (let tries = 1; tries < 3 && least > SLOWEST_AUDITION_MS; tries++) least = Math.min(least, cost());
    if (least > SLOWEST_AUDITION_MS) {
      throw shaderRejected(
        `The shader is too slow: it took ${Math.round(least)} ms to draw 64 × 64 pixels, and the limit is ${SLOWEST_AUDITION_MS} ms.`,
      );
    }
  }

  drawLook({ look, canvas, width, bpm, moments }: LookPreview): Picture[] {
    const structure = structureOf(look);
    if (this.cache.readiness(structure) !== 'ready') this.compile(structure, canvas);
    const playback = new Playback({ readiness: () => 'ready', onTakeStarted: () => undefined });
    const tempo = { bpm, beat: 0, time: 0 };
    const plan: Plan = {
      canvas,
      takes: [{ id: 0, look, fade: CUT }],
      dimmer: 1,
      blackout: false,
      speed: 1,
      tempo,
    };
    const frameAt = (time: number) => {
      playback.advance(plan, time, new Date());
      const frame = { canvas, dimmer: 1, looks: playback.looks.entries };
      this.cache.painter.drawPasses(frame);
      return frame;
    };
    const runUp = structure.shaders.some((shader) => shader.remembers) ? RUN_UP_FRAMES : 0;
    const size = pictureSize(canvas, width);
    const samples = this.samples.of(size);
    let reached = 0;
    let frame = frameAt(0);
    const pictures = moments.map((moment) => {
      for (let before = runUp; before >= 0; before--) {
        const time = moment - before * RUN_UP_FRAME_SECONDS;
        if (time > reached) frame = frameAt((reached = time));
      }
      const pixels = new Uint8Array(size.width * size.height * 4);
      this.cache.painter.sample(frame, samples, pixels);
      return { ...size, pixels };
    });
    return pictures;
  }

  private faultOf(shader: Shader, canvas: Size): string | undefined {
    try {
      this.link(structureFrom({ shaders: [shader] }), canvas);
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  }

  private link(
    structure: Structure,
    canvas: Size,
    includes = (_stage: number) => true,
    fuse = this.fuse,
  ): Graph {
    const stages = structure.shaders.flatMap((shader, stage): Stage[] =>
      includes(stage) ? [{ stage, shader, code: this.translation(shader) }] : [],
    );
    const graph = buildGraph(stages, structure, fuse);
    this.cache.forget(structure.key);
    this.cache.readiness(structure);
    this.cache.receive(structure.key, graph);
    while (this.cache.hasWork) this.cache.linkNext(canvas);
    return graph;
  }

  private translation(shader: Shader): Translation {
    const code = this.translations.get(shader.id) ?? translate(shader);
    if (this.translations.size >= KEPT_TRANSLATIONS) this.translations.clear();
    this.translations.set(shader.id, code);
    return code;
  }
}
