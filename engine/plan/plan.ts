import type { Fade } from '../fades/curves.ts';
import type { Shader } from '../formats/isf/shader.ts';
import type { BlendMode } from '../looks/blend-schema.ts';
import type { Composition } from '../looks/schema.ts';
import type { Feed } from '../media/feed.ts';
import type { ModulationPlan } from '../modulation/program.ts';
import type { ControlValues } from '../parameters/schema.ts';
import type { BeatGrid } from '../tempo/beat-grid.ts';
import type { Timing } from '../timelines/position.ts';

/**
 * Everything the renderer needs, as plain data. It states the target, and playback works out the way there
 * from what is showing. Times are seconds on the engine's monotonic clock.
 */
export interface Plan {
  canvas: Size;
  /**
   * What should be showing, then what follows by itself. Playback stays on its take while the id is in this
   * list, and otherwise goes to the first. So a queued take must keep its id from plan to plan.
   */
  takes: [Take, ...Take[]];
  dimmer: number;
  blackout: boolean;
  speed: number;
  tempo: BeatGrid;
  controls?: ControlValues;
  /** Those that play or are paused. Where two drive one address, the later wins. */
  timelines?: TimelinePlan[];
}

export interface TimelinePlan {
  timing: Timing;
  /** `keys` is a table from `packKeyframes`. */
  tracks: { address: string; keys: Float64Array }[];
}

export interface Size {
  width: number;
  height: number;
}

/** One showing of a look. A new id fades to a fresh instance; a changed look under the same id is an edit. */
export interface Take {
  id: number;
  look: LookPlan;
  fade: Fade;
  /** Draws the fade in place of a plain crossfade. */
  transition?: StagePlan;
  /** The take waits for the next beat or bar before it starts. */
  quantize?: 'beat' | 'bar';
  /** For a queued take: how long after the take before it started, or after `since` if that is later. */
  after?: { amount: number; unit: 'seconds' | 'beats'; since?: number };
  /** When it started, or when a timeline or chase has it start. If it starts late, its fade still counts from then. */
  at?: number;
}

export interface LookPlan {
  /** Without a source the effects work on black. */
  source?: StagePlan;
  effects: EffectPlan[];
  /** Over the source and its effects, lowest first. */
  layers: LayerPlan[];
  composition: Composition;
  modulation?: ModulationPlan;
  /** The colours as CSS strings, and the crossfade to use when they differ from what this take shows. */
  palette: { colors: readonly string[]; fade: Fade };
}

export interface StagePlan {
  shader: Shader;
  /** Where it is in the library, to name it by. */
  path?: string;
  /** Values by parameter name, as the shader takes them. One that is left out has its default. */
  values: Record<string, readonly number[]>;
  /** The stage's clock runs at bpm / 120. */
  followBeat?: boolean;
  /** The clip, image, input or text that the shader reads. */
  feed?: Feed;
}

export interface EffectPlan extends StagePlan {
  /** Keeps the effect's clock and feedback buffers when the chain is edited. */
  id: string;
  /** From 0, which is off, to 1. */
  mix: number;
}

export interface LayerPlan {
  /** Its `id` is the layer's, and its `mix` the layer's opacity. */
  source: EffectPlan;
  effects: EffectPlan[];
  blend: BlendMode;
}
