import { drawAudio, silentImage } from '../audio/images.ts';
import type { Fade } from '../fades/curves.ts';
import type { Shader, SuppliedImage } from '../formats/isf/shader.ts';
import { parameterOffset, STAGE_VALUE } from '../graph/stage-values.ts';
import { FEED_IMAGE } from '../media/feed.ts';
import type { ControlValues } from '../parameters/schema.ts';
import { type Slot, type StageOwner, stageSlots } from '../parameters/slots.ts';
import type { StagePlan } from '../plan/plan.ts';
import type { FeedPlayer } from './feeds.ts';
import { Resolver, type TimelineValues } from './resolver.ts';

const GLIDE: Fade = { seconds: 0.15, curve: 'linear' };
const FOLLOW_BEAT_BPM = 120;
const NO_PICTURE = [0, 0, 0];

const unaddressed = (slot: Slot) => ({ ...slot, address: '' });

/** What all stages of a look share in one frame. */
export interface Moment {
  previousTime: number;
  time: number;
  speed: number;
  bpm: number;
  beat: number;
  /** ISF's `DATE`. */
  date: Float32Array;
  timeline: TimelineValues;
  controls: ControlValues | undefined;
  /** Laid out as `AUDIO` says. */
  audio: Float32Array;
}

/** A source or effect while it shows: its own clock, and its parameters gliding to their planned values. */
export class StagePlayer {
  readonly values: Float32Array;
  /** The shader's `TIME`, integrated in double precision so that a change of speed never jumps. */
  seconds = 0;
  frames = 0;
  readonly resolver: Resolver;
  readonly images = new Map<string, SuppliedImage>();
  private readonly speedOffset: number | undefined;
  private plan: StagePlan | undefined;

  /** A transition has no owner, and so no address. */
  constructor(
    readonly shader: Shader,
    owner?: StageOwner,
    readonly feed?: FeedPlayer,
  ) {
    const length = parameterOffset(shader.parameters.length);
    this.values = new Float32Array(length);
    this.values[STAGE_VALUE.mix] = 1;
    const slots = stageSlots(owner ?? { kind: 'source' }, shader);
    this.resolver = new Resolver(owner ? slots : slots.map(unaddressed), this.values, GLIDE);
    for (const input of shader.audioInputs) this.images.set(input.name, silentImage(input));
    const speedIndex = shader.parameters.findIndex(({ name }) => name === shader.speedParameter);
    this.speedOffset = speedIndex < 0 ? undefined : parameterOffset(speedIndex);
  }

  /** Without a plan the stage carries on as it was. */
  advance(plan: (StagePlan & { mix?: number }) | undefined, moment: Moment): void {
    const { values } = this;
    const pressed = plan && plan !== this.plan ? this.aimAt(plan) : undefined;
    this.resolver.resolve(moment);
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
    for (const input of this.shader.audioInputs) drawAudio(input, moment.audio, this.images.get(input.name)!);
    if (!this.feed || !this.plan?.feed) return;
    this.feed.advance(this.plan.feed, delta, moment.time - moment.previousTime);
    const { showing } = this.feed;
    values.set(showing?.shape ?? NO_PICTURE, STAGE_VALUE.picture);
    if (showing?.image) this.images.set(FEED_IMAGE, showing.image);
  }

  /** Takes up a plan's values, and returns the offsets of the events that it fires. */
  private aimAt(plan: StagePlan & { mix?: number }): number[] {
    const { base } = this.resolver;
    const before = this.plan;
    const pressed: number[] = [];
    base[STAGE_VALUE.mix] = plan.mix ?? 1;
    this.shader.parameters.forEach(({ name, type, default: standard }, index) => {
      const valueIn = ({ values }: StagePlan) => (Object.hasOwn(values, name) ? values[name]! : standard);
      const offset = parameterOffset(index);
      if (type !== 'event') base.set(valueIn(plan), offset);
      else if (before && valueIn(before)[0] !== valueIn(plan)[0]) pressed.push(offset);
    });
    this.plan = plan;
    return pressed;
  }
}
