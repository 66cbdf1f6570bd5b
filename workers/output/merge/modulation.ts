import { AUDIO } from '../../../engine/audio/frame.ts';
import { fadeProgress } from '../../../engine/fades/curves.ts';
import { MOVED, MOVED_RUN, TAP } from '../../../engine/modulation/fixture-plan.ts';
import type { FixtureModulationPlan, Surroundings } from '../../../engine/modulation/fixture-plan.ts';
import { type ModulationInputs, Modulators } from '../../../engine/modulation/modulators.ts';
import { barAt, beatAt } from '../../../engine/tempo/beat-grid.ts';
import type { AudioExchange } from '../../shared/audio-exchange.ts';

interface LookClock extends ModulationInputs {
  time: number;
  firstBeat: number;
  /** How far it has faded in over the looks before it. */
  progress: number;
}

/** Runs the modulators that are wired to fixtures. It outlives rigs and merge plans, so that no edit jumps. */
export class FixtureModulation {
  surroundings: Surroundings | undefined;
  private plan: FixtureModulationPlan | undefined;
  private clocks: LookClock[] = [];
  private modulators: Modulators[] = [];
  private readonly audio = new Float32Array(AUDIO.spectrum);

  constructor(private readonly audioExchange: AudioExchange) {}

  apply(plan: FixtureModulationPlan, bytes: Uint8Array, time: number, dimmer: number): void {
    if (!this.surroundings) return;
    if (plan !== this.plan) this.adopt(plan, this.surroundings);
    this.step(plan, this.surroundings, time);
    const { clocks, modulators } = this;
    const { controls, taps, runs, wires } = plan;
    for (let row = 0, tap = 0, run = 0; row < controls.length; row += MOVED.width) {
      const master = dimmer ** controls[row + MOVED.exponent]!;
      const low = controls[row + MOVED.low]! * master;
      const high = controls[row + MOVED.high]! * master;
      const tapsEnd = tap + controls[row + MOVED.taps]! * TAP.width;
      // As in a hold, the control's distance from its origin becomes `distance × keep + add`.
      let keep = 1;
      let add = 0;
      for (let look = 0; look < clocks.length; look++) {
        let ownKeep = 1;
        let ownAdd = 0;
        let brightness = 1;
        for (; tap < tapsEnd && wires[taps[tap]!]!.look === look; tap += TAP.width) {
          const { program, adds, start, span } = wires[taps[tap]!]!;
          const level =
            start + span * modulators[taps[tap]!]!.valueOf(program.length - 1, taps[tap + TAP.lane]);
          if (taps[tap + TAP.dims]) brightness = (adds ? brightness : 0) + level;
          else if (adds) ownAdd += level * (high - low);
          else {
            ownKeep = 0;
            ownAdd = low + level * (high - low);
          }
        }
        const factor = brightness >= 1 ? 1 : Math.max(0, brightness) ** controls[row + MOVED.gamma]!;
        keep += (ownKeep * factor - keep) * clocks[look]!.progress;
        add += (ownAdd * factor - add) * clocks[look]!.progress;
      }

      const runsEnd = run + controls[row + MOVED.runs]! * MOVED_RUN.width;
      if (keep === 1 && add === 0) run = runsEnd;
      const origin = controls[row + MOVED.origin]!;
      const constant = origin * (1 - keep) + add + 0.5;
      // Only what is added could take it out of range.
      const least = add === 0 ? 0 : origin + Math.min(low, high) + 0.5;
      const most = add === 0 ? Infinity : origin + Math.max(low, high) + 0.5;
      const fine = controls[row + MOVED.fine]! | 0;
      for (; run < runsEnd; run += MOVED_RUN.width) {
        const stride = runs[run + MOVED_RUN.stride]!;
        for (let at = runs[run]!, end = at + runs[run + MOVED_RUN.count]! * stride; at < end; at += stride) {
          const value = (fine === 0 ? bytes[at]! : (bytes[at]! << 8) | bytes[at + fine]!) * keep + constant;
          const within = value < least ? least : value > most ? most : value;
          bytes[at] = within >> 8;
          bytes[at + fine] = within;
        }
      }
    }
  }

  private step(
    { looks, wires }: FixtureModulationPlan,
    { tempo, speed, controls }: Surroundings,
    time: number,
  ) {
    this.audioExchange.read(this.audio);
    for (let look = 0; look < looks.length; look++) {
      const clock = this.clocks[look]!;
      const { fade } = looks[look]!;
      clock.elapsed = Math.max(0, time - clock.time);
      clock.time += clock.elapsed;
      clock.seconds += clock.elapsed * speed;
      clock.beats = beatAt(tempo, time) - clock.firstBeat;
      clock.controls = controls;
      clock.progress = fadeProgress(fade, fade.start, time);
    }
    for (let wire = 0; wire < wires.length; wire++)
      this.modulators[wire]!.step(this.clocks[wires[wire]!.look]!);
  }

  private adopt(plan: FixtureModulationPlan, { tempo, controls }: Surroundings): void {
    const clocks = new Map(this.plan?.looks.map(({ takeId }, look) => [takeId, this.clocks[look]]));
    const running = new Map(this.plan?.wires.map(({ key }, wire) => [key, this.modulators[wire]]));
    this.clocks = plan.looks.map(({ takeId, fade: { start } }) => {
      const { audio } = this;
      const firstBeat = barAt(beatAt(tempo, start));
      const fresh = {
        seconds: 0,
        beats: 0,
        elapsed: 0,
        controls,
        audio,
        time: start,
        firstBeat,
        progress: 0,
      };
      return clocks.get(takeId) ?? fresh;
    });
    this.modulators = plan.wires.map(
      ({ key, program, lags }) => new Modulators(program, running.get(key), lags),
    );
    this.plan = plan;
  }
}
