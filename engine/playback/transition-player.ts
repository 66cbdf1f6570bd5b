import type { Crossfade, Weighted } from '../fades/crossfade.ts';
import { type Fade, fadeProgress } from '../fades/curves.ts';
import { parameterOffset } from '../graph/stage-values.ts';
import { type Structure, structureOfTransition } from '../graph/structure.ts';
import { NEUTRAL_COMPOSITION } from '../looks/neutral.ts';
import type { StagePlan } from '../plan/plan.ts';
import type { LookFrame } from './look-frame.ts';
import type { LookPlayer } from './look-player.ts';
import { type Moment, StagePlayer } from './stage-player.ts';

/**
 * A fade drawn by a transition shader. It stands in a crossfade as one look, so a fade that interrupts it starts
 * from the very picture that is showing.
 */
export class TransitionPlayer implements LookFrame {
  readonly structure: Structure;
  readonly stages: [StagePlayer];
  readonly composition = NEUTRAL_COMPOSITION;
  remainingSeconds: number;
  private readonly target: Weighted<LookFrame>[];
  private readonly progressOffset: number;

  constructor(
    private readonly from: Crossfade<LookPlayer | TransitionPlayer>,
    readonly to: LookPlayer,
    private readonly plan: StagePlan,
    private readonly fade: Fade,
    private readonly start: number,
  ) {
    this.structure = structureOfTransition(plan);
    this.stages = [new StagePlayer(plan.shader)];
    this.remainingSeconds = fade.seconds;
    this.target = [{ value: to, weight: 1 }];
    this.progressOffset = parameterOffset(
      plan.shader.parameters.findIndex(({ name }) => name === 'progress'),
    );
  }

  get palette(): LookFrame['palette'] {
    return this.to.palette;
  }

  get between(): LookFrame['between'] {
    return { from: this.from.entries, to: this.target };
  }

  advance(moment: Moment, beat: number): void {
    this.from.advance(moment.time);
    for (const { value } of this.from.entries) value.advance(moment, beat);
    this.to.advance(moment, beat);
    const [stage] = this.stages;
    stage.advance(this.plan, moment);
    stage.values[this.progressOffset] = fadeProgress(this.fade, this.start, moment.time);
    this.remainingSeconds = Math.max(0, this.start + this.fade.seconds - moment.time);
  }
}
