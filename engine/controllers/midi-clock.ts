import type { MidiMessage } from '../formats/midi/parser.ts';
import { beatAt, BEATS_PER_BAR } from '../tempo/beat-grid.ts';
import { BPM_RANGE } from '../tempo/schema.ts';
import type { Step } from './actions.ts';
import type { Command } from './schema.ts';

const TICKS_PER_BEAT = 24;
const TICKS_PER_SIXTEENTH = 6;
const MOST_TICKS = 2 * TICKS_PER_BEAT;
/** Longer than a tick at the slowest tempo. */
const BREAK_SECONDS = 0.5;
/** Smaller differences are jitter, and not worth a write. */
const LEAST_BPM = 0.05;
const LEAST_BEATS = 0.02;

/** Follows the MIDI clock of one device at a time: its tempo always, and its bars while it plays. */
export class MidiClock {
  private device: string | undefined;
  private times: number[] = [];
  private ticks = 0;
  /** The song position of the next tick. */
  private position = 0;
  private playing = false;

  /** Gives a step about once a beat. */
  hear(message: MidiMessage, device: string, time: number): Step | undefined {
    const { type } = message;
    if (!['clock', 'start', 'continue', 'stop', 'song-position'].includes(type)) return undefined;
    const silent = time - (this.times.at(-1) ?? -Infinity) > BREAK_SECONDS;
    if (device !== this.device && !silent) return undefined;
    if (device !== this.device) [this.device, this.playing] = [device, false];
    if (silent) this.times = [];

    if (type === 'clock') return this.tick(time);
    if (type === 'song-position') this.position = message.value * TICKS_PER_SIXTEENTH;
    else this.playing = type !== 'stop';
    if (type === 'start') this.position = 0;
    return undefined;
  }

  private tick(time: number): Step | undefined {
    this.times = [...this.times.slice(-MOST_TICKS), time];
    const tick = this.playing ? this.position++ : this.ticks++;
    if (tick % TICKS_PER_BEAT !== 0) return undefined;
    const measured = this.times.length > TICKS_PER_BEAT / 2 ? tempoOf(this.times) : NaN;
    const bpm = measured >= BPM_RANGE.min && measured <= BPM_RANGE.max ? measured : undefined;
    const beat = this.playing ? tick / TICKS_PER_BEAT : undefined;
    return {
      commands({ live }) {
        const { grid } = live.tempo;
        const behind = beat === undefined ? 0 : beat - beatAt(grid, time);
        const beats = behind - BEATS_PER_BAR * Math.round(behind / BEATS_PER_BAR);
        const commands: Command[] = [];
        if (bpm && Math.abs(bpm - grid.bpm) >= LEAST_BPM)
          commands.push({ operation: 'set_bpm', input: { bpm } });
        if (Math.abs(beats) >= LEAST_BEATS) commands.push({ operation: 'nudge_tempo', input: { beats } });
        return commands;
      },
    };
  }
}

/** By least squares, so that no single late tick counts for much. */
function tempoOf(times: number[]): number {
  const middle = (times.length - 1) / 2;
  let [rise, run] = [0, 0];
  times.forEach((time, index) => {
    rise += (index - middle) * (time - times[0]!);
    run += (index - middle) ** 2;
  });
  return Math.round((6000 * run) / (rise * TICKS_PER_BEAT)) / 100;
}
