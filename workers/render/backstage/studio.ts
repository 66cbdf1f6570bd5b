import type { Workload } from '../../../engine/content/workload.ts';
import { CUT } from '../../../engine/fades/curves.ts';
import type { Shader, SuppliedImage } from '../../../engine/formats/isf/shader.ts';
import { buildGraph, type Stage } from '../../../engine/graph/build.ts';
import type { Graph } from '../../../engine/graph/graph.ts';
import { type Structure, structureFrom, structureOf } from '../../../engine/graph/structure.ts';
import { translate, type Translation } from '../../../engine/graph/translate.ts';
import { detailOf } from '../../../engine/media/detail.ts';
import type { Plan, Size } from '../../../engine/plan/plan.ts';
import { showcase } from '../../../engine/plan/showcase.ts';
import { Playback } from '../../../engine/playback/playback.ts';
import { messageOf } from '../../../engine/refusal.ts';
import { blockingFeeds } from '../../media/blocking.ts';
import type { LookPreview, Picture } from '../contract.ts';
import type { Gl } from '../gl/context.ts';
import { LookCache } from '../look-cache.ts';
import { pictureSize } from '../picture-size.ts';
import { PictureSamples } from '../samples.ts';
import { checkSpeed } from './audition.ts';
import { checkLoops } from './endless-loops.ts';

const KEPT_TRANSLATIONS = 256;
/** A look that remembers is run for this many frames before each moment that is asked for. */
const RUN_UP_FRAMES = 24;
const RUN_UP_FRAME_SECONDS = 1 / 44;
/** Any small size whose sides are no powers of two, like those that an audition then draws at. */
const LINKING_CANVAS = { width: 3, height: 3 };

export interface Compiled {
  graph: Graph;
  /** Why each shader that had to be left out was. */
  omissions: string[];
}

/** Compiles and draws away from the live output, where taking long or crashing harms nobody. */
export class Studio {
  readonly cache: LookCache;
  private readonly samples: PictureSamples;
  private readonly translations = new Map<string, Translation>();

  /** `fuse` is off only to hold the fused picture against the plain one. */
  constructor(
    private readonly gl: Gl,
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
      const graph = this.graphOf(structure, (stage) => !faults[stage], faults.some(Boolean) && this.fuse);
      this.link(structure, canvas, graph);
      return { graph, omissions: faults.filter((fault) => fault !== undefined) };
    }
  }

  audition(shader: Shader, workload: Workload): void {
    const structure = structureOf(showcase({ shader, values: {} }));
    const cost = checkSpeed(
      this.gl,
      this.cache.painter,
      structure,
      this.link(structure, LINKING_CANVAS),
      workload,
    );
    checkLoops(shader, cost, this.gl.isSoftware, (preview) => this.drawLook(preview));
  }

  /** The decoder is loaded on first use, since few shaders import pictures. */
  async decodePicture(files: Uint8Array[]): Promise<SuppliedImage> {
    return (await import('./decode-picture.ts')).decodePicture(files);
  }

  drawLook({ look, canvas, width, bpm, moments, controls, audio, detail }: LookPreview): Picture[] {
    const structure = structureOf(look);
    if (this.cache.readiness(structure) !== 'ready') this.compile(structure, canvas);
    using feeds = blockingFeeds(detail ?? detailOf(canvas));
    const playback = new Playback({
      readiness: () => 'ready',
      onTakeStarted: () => undefined,
      openReel: feeds.openReel,
    });
    const started = Date.now();
    const tempo = { bpm, beat: 0, time: 0 };
    const plan: Plan = {
      canvas,
      takes: [{ id: 0, look, fade: CUT }],
      dimmer: 1,
      blackout: false,
      speed: 1,
      tempo,
      controls,
    };
    if (audio) playback.audio.set(audio);
    const frameAt = (time: number) => {
      playback.advance(plan, time, new Date(started + time * 1000));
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
      // Envelopes, smoothers and a modulated speed depend on the way there, which needs no drawing.
      while (look.modulation && reached < moment - (runUp + 1.5) * RUN_UP_FRAME_SECONDS)
        playback.advance(plan, (reached += RUN_UP_FRAME_SECONDS), new Date());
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

  graphOf(structure: Structure, includes = (_stage: number) => true, fuse = this.fuse): Graph {
    const stages = structure.shaders.flatMap((shader, stage): Stage[] =>
      includes(stage) ? [{ stage, shader, code: this.translation(shader) }] : [],
    );
    return buildGraph(stages, structure, fuse);
  }

  private faultOf(shader: Shader, canvas: Size): string | undefined {
    try {
      this.link(structureFrom({ shaders: [shader] }), canvas);
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  }

  private link(structure: Structure, canvas: Size, graph = this.graphOf(structure)): Graph {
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
