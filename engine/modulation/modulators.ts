import { controlIndex } from '../parameters/control-index.ts';
import type { ControlValues } from '../parameters/schema.ts';
import { type Instruction, OP, type Program } from './program.ts';
import { calculate, waveAt } from './waves.ts';

/** What modulators read in one frame. */
export interface ModulationInputs {
  /** Since the look began, at the master speed. */
  seconds: number;
  /** Since the bar in which it began. */
  beats: number;
  /** Real seconds since the last frame. */
  elapsed: number;
  controls: ControlValues | undefined;
  /** Laid out as `AUDIO` says. */
  audio: Float32Array;
}

/** What each modulator remembers, in each lane. */
const CELL = { value: 0, begun: 1, position: 2, clock: 3, width: 4 };
/** An envelope uses a wave's places for these. */
const STAGE = CELL.position;
const GATE = CELL.clock;
const [ATTACK, DECAY, RELEASE] = [1, 2, 0];
/** A wave that has left the beat finds it again by running up to this much faster or slower. */
const CATCH_UP = 0.5;
/** A smoother has gone 95 % of the way after its time. */
const TIME_CONSTANTS = 3;

/**
 * Runs a program, in the render thread for a picture and in the output thread for fixtures. Each lane is a copy
 * whose waves lag by its own number of cycles.
 */
export class Modulators {
  private readonly cells: Float64Array;
  private readonly controlPlaces: Int32Array;
  private controlNames: readonly string[] | undefined;

  /** Modulators carry on from those of `before` that have the same id and kind. */
  constructor(
    private readonly program: Program,
    before?: Modulators,
    private readonly lags: ArrayLike<number> = [0],
  ) {
    this.cells = new Float64Array(lags.length * program.length * CELL.width);
    this.controlPlaces = new Int32Array(program.length).fill(-1);
    if (before) this.carryOnFrom(before);
  }

  valueOf(place: number, lane = 0): number {
    return this.cells[this.cellOf(place, lane)]!;
  }

  step(inputs: ModulationInputs): void {
    const { program, cells, lags } = this;
    const { controls } = inputs;
    if (controls && controls.names !== this.controlNames) this.findControls(controls);
    for (let lane = 0, at = 0; lane < lags.length; lane++) {
      const first = at;
      for (let place = 0; place < program.length; place++, at += CELL.width) {
        const instruction = program[place]!;
        const a = instruction.a < 0 ? instruction.constantA : cells[first + instruction.a * CELL.width]!;
        let value: number;
        switch (instruction.op) {
          case OP.audio:
            value = inputs.audio[instruction.numbers[0]!]!;
            break;
          case OP.control:
            value = this.controlPlaces[place]! < 0 ? 0 : controls!.values[this.controlPlaces[place]!]!;
            break;
          case OP.math: {
            const b = instruction.b < 0 ? instruction.constantB : cells[first + instruction.b * CELL.width]!;
            value = calculate(instruction.name, a, b);
            break;
          }
          case OP.smooth: {
            const seconds = instruction.numbers[a > cells[at]! ? 0 : 1]!;
            const left = seconds > 0 ? Math.exp((-TIME_CONSTANTS * inputs.elapsed) / seconds) : 0;
            value = cells[at + CELL.begun] ? a + (cells[at]! - a) * left : a;
            break;
          }
          case OP.envelope:
            this.runEnvelope(instruction, at, a >= 0.5, inputs);
            value = cells[at]!;
            break;
          default:
            cells[at] = a;
            this.moveWave(instruction, at, inputs);
            value = waveAt(instruction, cells[at + CELL.position]! + instruction.phase - lags[lane]!);
        }
        // This also turns NaN into 0.
        cells[at] = value > 0 ? Math.min(1, value) : 0;
        cells[at + CELL.begun] = 1;
      }
    }
  }

  /** Integrates the position, so that no change of period or rate jumps. The cell's value holds the rate. */
  private moveWave({ onBeat, cycle, a }: Instruction, at: number, inputs: ModulationInputs): void {
    const { cells } = this;
    const rate = cells[at]!;
    const clock = onBeat ? inputs.beats : inputs.seconds;
    // A new wave, whose clock was 0, joins where it would be had it run from the start.
    const last = cells[at + CELL.clock]!;
    const step = Number.isNaN(last) ? 0 : ((clock - last) * rate) / cycle;
    let position = cells[at + CELL.position]! + step;
    if (onBeat && a < 0) {
      const behind = (clock * rate) / cycle - position;
      const most = Math.abs(step) * CATCH_UP;
      position += Math.max(-most, Math.min(most, behind - Math.round(behind)));
    }
    cells[at + CELL.position] = position;
    cells[at + CELL.clock] = clock;
  }

  /** The attack and decay always run to their ends, so that the shortest pulse plays it whole. */
  private runEnvelope({ numbers, share }: Instruction, at: number, open: boolean, inputs: ModulationInputs) {
    const { cells } = this;
    const opens = open && cells[at + GATE] === 0;
    const elapsed = opens ? 0 : inputs.elapsed;
    const level = cells[at]!;
    if (opens) cells[at + STAGE] = ATTACK;
    else if (cells[at + STAGE] === DECAY && level <= share && !open) cells[at + STAGE] = RELEASE;
    cells[at + GATE] = open ? 1 : 0;
    if (cells[at + STAGE] === ATTACK) {
      cells[at] = numbers[0]! > 0 ? level + elapsed / numbers[0]! : 1;
      if (cells[at] >= 1) cells[at + STAGE] = DECAY;
    } else if (cells[at + STAGE] === DECAY) {
      cells[at] = numbers[1]! > 0 ? Math.max(share, level - (elapsed * (1 - share)) / numbers[1]!) : share;
    } else {
      cells[at] = numbers[2]! > 0 ? level - (elapsed * (share || 1)) / numbers[2]! : 0;
    }
  }

  private findControls(controls: ControlValues): void {
    this.controlNames = controls.names;
    this.program.forEach(({ op, name }, place) => {
      if (op === OP.control) this.controlPlaces[place] = controlIndex(controls, name);
    });
  }

  private carryOnFrom(before: Modulators): void {
    const places = new Map(before.program.map(({ id }, place) => [id, place]));
    this.program.forEach(({ id, op, onBeat }, place) => {
      const earlier = places.get(id) ?? -1;
      const was = before.program[earlier];
      if (was?.op !== op) return;
      for (let lane = 0; lane < this.lags.length; lane++) {
        const from = before.cellOf(earlier, Math.min(lane, before.lags.length - 1));
        const to = this.cellOf(place, lane);
        for (let i = 0; i < CELL.width; i++) this.cells[to + i] = before.cells[from + i]!;
        // Its clock counted in the other unit.
        if (was.onBeat !== onBeat && this.cells[to + CELL.begun]) this.cells[to + CELL.clock] = NaN;
      }
    });
  }

  private cellOf(place: number, lane: number): number {
    return (lane * this.program.length + place) * CELL.width;
  }
}
