import { INPUT_IMAGE } from '../../engine/graph/input-reads.ts';
import type { BufferName } from '../../engine/graph/graph.ts';
import { valuesRead } from '../../engine/graph/program-source.ts';
import { STAGE_VALUE } from '../../engine/graph/stage-values.ts';
import { memoize } from '../../engine/memoize.ts';
import { COMPOSITION_SLOTS } from '../../engine/parameters/slots.ts';
import type { Size } from '../../engine/plan/plan.ts';
import type { LookFrame } from '../../engine/playback/look-frame.ts';
import type { Frame, LookPrograms } from './painter.ts';
import type { Samples } from './samples.ts';

/** In place of the first stage that has moved. */
export const ALL_MOVED = -1;

/** Compares a run of values with those it was given the time before. */
class Trace {
  private readonly values: unknown[] = [];
  private next = 0;
  differs = false;

  begin(): void {
    this.next = 0;
    this.differs = false;
  }

  note(value: unknown): void {
    if (this.values[this.next] !== value) {
      this.values[this.next] = value;
      this.differs = true;
    }
    this.next++;
  }
}

/** By stage: the clocks that its code reads, and whether it reads what it drew in the frame before. */
const motionOf = memoize(({ passes, last }: LookPrograms) => {
  const clocks: Set<number>[] = [];
  for (const { draw } of [...passes, last]) {
    for (const { uniform, stage } of draw.values)
      clocks[stage] = new Set([...(clocks[stage] ?? []), ...valuesRead(draw, uniform)]);
  }
  const isDrawnFrom = (pass: number, { stage, name }: BufferName) =>
    passes.slice(pass).some(({ draw: { target } }) => target.stage === stage && target.name === name);
  const fedBack = passes.flatMap(({ imagesRead }, pass) =>
    imagesRead.filter((image) => isDrawnFrom(pass, image)),
  );
  return { clocks, firstFeedback: Math.min(...fedBack.map(({ stage }) => stage)) };
});

/** Finds what has not changed since the last frame, and so need not be drawn again. */
export class Stillness {
  private readonly looks = new WeakMap<LookFrame, { trace: Trace; frame: number }>();
  private readonly leds = new Trace();
  private frame = 0;
  private hasMoved = false;

  beginFrame(): void {
    this.frame++;
    this.hasMoved = false;
  }

  /** The first stage of a look that would draw something else than it last did. Ask before drawing its passes. */
  firstMoved(look: LookFrame, programs: LookPrograms, canvas: Size): number {
    if (!this.looks.has(look)) this.looks.set(look, { trace: new Trace(), frame: NaN });
    const seen = this.looks.get(look)!;
    const { trace } = seen;
    const { clocks, firstFeedback } = motionOf(programs);
    trace.begin();
    trace.note(programs);
    trace.note(canvas.width);
    trace.note(canvas.height);
    trace.note(look.palette.version);
    // The textures of a look that has missed a frame are gone.
    let first = trace.differs || look.between || seen.frame < this.frame - 1 ? ALL_MOVED : firstFeedback;
    seen.frame = this.frame;
    for (let index = 0; index < look.stages.length; index++) {
      const stage = look.stages[index]!;
      trace.note(stage);
      trace.note(look.structure.shaders[index]);
      for (let at = 0; at < stage.values.length; at++)
        if (at >= STAGE_VALUE.mix || clocks[index]?.has(at)) trace.note(stage.values[at]);
      trace.note(stage.images?.size);
      for (const image of stage.images?.values() ?? []) {
        trace.note(image);
        trace.note(image.version);
      }
      if (trace.differs) first = Math.min(first, index);
    }
    for (const { name } of COMPOSITION_SLOTS) trace.note(look.composition[name]);
    this.hasMoved ||= trace.differs || first !== Infinity;
    return first;
  }

  /** Whether the samples hold this frame already. Ask once in every frame, after its passes. */
  isSampled({ looks, dimmer }: Frame, samples: Samples): boolean {
    const { leds } = this;
    leds.begin();
    leds.note(samples);
    leds.note(dimmer);
    leds.note(looks.length);
    for (const { value, weight } of looks) {
      leds.note(value);
      leds.note(weight);
    }
    return !this.hasMoved && !leds.differs && !samples.traits.dithers;
  }
}

/** A stage's input is drawn by the stages before it, and its other buffers by itself. */
export function isStale({ stage, name }: BufferName, firstMoved: number): boolean {
  return name === INPUT_IMAGE ? stage > firstMoved : stage >= firstMoved;
}
