import { broaderKind } from '../../engine/graph/led-kind.ts';
import type { LedTable } from '../../engine/rig/led-table.ts';
import { now } from '../shared/clock.ts';
import { FrameExchange } from '../shared/frame-exchange.ts';
import { QUIET_SECONDS, releaseOldRigs, releaseTheRest } from '../shared/old-rigs.ts';
import type { Gl } from './gl/context.ts';
import type { LookCache } from './look-cache.ts';
import type { Frame } from './painter.ts';
import { Samples } from './samples.ts';

const SAMPLES_WORTH_TUNING = 10_000;
/** Setting up for more LEDs than this would hold up a frame, and so would drawing them with quick programs. */
const LARGE_RIG = 300_000;
const TUNING_PATIENCE_SECONDS = 1.5;

/** The rig that frames are drawn for. A large one is made ready a step a frame, while the old one plays on. */
export class RigSwitch {
  current: { samples: Samples; frames: FrameExchange } | undefined;
  /** A newer rig is not yet being drawn. */
  pending = false;
  private steps: Generator<void, void> | undefined;

  constructor(
    private readonly gl: Gl,
    private readonly cache: LookCache,
    private readonly frame: Frame,
  ) {}

  set(leds: LedTable, frames: SharedArrayBuffer): void {
    const gradual = this.current !== undefined && leds.count > LARGE_RIG;
    this.steps?.return();
    this.steps = this.switchTo(leds, frames, gradual);
    this.pending = true;
    while (!gradual && this.pending) this.step();
  }

  /** Call it just after a frame, when the most time is left. */
  step(): void {
    if (this.steps?.next().done) this.steps = undefined;
  }

  private *switchTo(leds: LedTable, frames: SharedArrayBuffer, gradual: boolean): Generator<void, void> {
    const samples = Samples.atLeds(this.gl, leds);
    let spare: Samples | undefined = samples;
    try {
      const count = leds.count + (samples.height - samples.firstAreaRow) * samples.width * samples.areaTaps;
      const worthwhile = this.gl.isSoftware && count >= SAMPLES_WORTH_TUNING;
      const { kind } = samples.traits;
      // Until the switch, the programs have to draw the old rig too.
      const both = gradual ? broaderKind(kind, this.current!.samples.traits.kind) : kind;
      this.cache.tunedFor = worthwhile ? both : undefined;
      yield;
      samples.surface(0);
      const giveUpAt = now() + TUNING_PATIENCE_SECONDS;
      while (gradual && !this.cache.isTuned(this.frame.looks) && now() < giveUpAt) yield;
      spare = this.current?.samples;
      this.current = { samples, frames: new FrameExchange(frames) };
      if (worthwhile) this.cache.tunedFor = kind;
      this.pending = false;
    } finally {
      spare?.dispose();
      releaseOldRigs(frames);
    }
    for (const quietAt = now() + QUIET_SECONDS; now() < quietAt;) yield;
    releaseTheRest();
  }
}
