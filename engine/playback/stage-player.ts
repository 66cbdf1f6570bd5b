import { type Fade, fadeProgress } from '../fades/curves.ts';
import type { Shader } from '../formats/isf/shader.ts';
import { parameterOffset, STAGE_VALUE } from '../graph/stage-values.ts';
import type { StagePlan } from '../plan/plan.ts';

const GLIDE: Fade = { seconds: 0.15, curve: 'linear' };
const FOLLOW_BEAT_BPM = 120;

/** What all stages of a look share in one frame. */
export interface Moment {
  previousTime: number;
  time: number;
  speed: number;
  bpm: number;
  beat: number;
  /** ISF's `DATE`. */
  date: Float32Array;
}

/** A source or effect while it shows: its own clock, and its parameters gliding to their planned values. */
export class StagePlayer {
  readonly values: Float32Array;
  /** The shader's `TIME`, integrated in double precision so that a change of speed never jumps. */
  seconds = 0;
  frames = 0;
  gliding = false;
  private readonly from: Float32Array;
  private readonly to: Float32Array;
  private readonly speedOffset: number | undefined;
  private plan: StagePlan | undefined;
  private glideStart = -Infinity;

  constructor(readonly shader: Shader) {
    const length = parameterOffset(shader.parameters.length);
    this.values = new Float32Array(length);
    this.from = new Float32Array(length);
    this.to = new Float32Array(length);
    const speedIndex = shader.parameters.findIndex(({ name }) => name === shader.speedParameter);
    this.speedOffset = speedIndex < 0 ? undefined : parameterOffset(speedIndex);
  }

  /** Without a plan the stage carries on as it was. */
  advance(plan: (StagePlan & { mix?: number }) | undefined, moment: Moment): void {
    const { values, from, to } = this;
    const pressed = plan && plan !== this.plan ? this.aimAt(plan, moment.previousTime) : undefined;
    const progress = fadeProgress(GLIDE, this.glideStart, moment.time);
    this.gliding = progress < 1;
    for (let i = STAGE_VALUE.mix; i < values.length; i++) {
      values[i] = this.gliding ? from[i]! + (to[i]! - from[i]!) * progress : to[i]!;
    }
    if (pressed) for (const offset of pressed) values[offset] = 1;

    const ownRate = this.speedOffset === undefined ? 1 : values[this.speedOffset]!;
    const beatRate = this.plan?.followBeat ? moment.bpm / FOLLOW_BEAT_BPM : 1;
    const delta =
      this.frames > 0 ? (moment.time - moment.previousTime) * moment.speed * ownRate * beatRate : 0;
    this.seconds += delta;
    values[STAGE_VALUE.time] = this.seconds;
    values[STAGE_VALUE.timeDelta] = delta;
    values[STAGE_VALUE.frameIndex] = this.frames++;
    values[STAGE_VALUE.beat] = moment.beat;
    values.set(moment.date, STAGE_VALUE.date);
  }

  /** Takes up a plan's values, and returns the offsets of the events that it fires. */
  private aimAt(plan: StagePlan & { mix?: number }, time: number): number[] {
    const { from, to } = this;
    const before = this.plan;
    const earlierTarget = to.slice();
    const pressed: number[] = [];
    to[STAGE_VALUE.mix] = plan.mix ?? 1;
    this.shader.parameters.forEach(({ name, type, default: standard }, index) => {
      const valueIn = ({ values }: StagePlan) => (Object.hasOwn(values, name) ? values[name]! : standard);
      const offset = parameterOffset(index);
      if (type === 'event') {
        if (before && valueIn(before)[0] !== valueIn(plan)[0]) pressed.push(offset);
        return;
      }
      to.set(valueIn(plan), offset);
      // Switches and menus have no values in between.
      if (type === 'bool' || type === 'long') {
        earlierTarget[offset] = this.values[offset] = from[offset] = to[offset]!;
      }
    });
    if (before && to.some((value, i) => value !== earlierTarget[i])) {
      from.set(this.values);
      this.glideStart = time;
    }
    this.plan = plan;
    return pressed;
  }
}
