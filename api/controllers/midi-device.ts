import { randomBytes } from 'node:crypto';
import { positionOf } from '../../engine/controllers/actions.ts';
import { Hands } from '../../engine/controllers/hands.ts';
import { controlOf, isOnDevice, mappingsOn } from '../../engine/controllers/mappings.ts';
import type { MidiClock } from '../../engine/controllers/midi-clock.ts';
import type { Trigger } from '../../engine/controllers/schema.ts';
import { type MidiMessage, MidiParser } from '../../engine/formats/midi/parser.ts';
import { MidiTimeCode } from '../../engine/formats/midi/time-code.ts';
import type { State } from '../../engine/state.ts';
import { Feedback } from './feedback.ts';
import type { Host } from './input.ts';
import type { MidiPort, MidiPorts } from './midi-ports.ts';

/** The system-exclusive id that is kept free for private use, so no device acts on it. */
const PRIVATE_USE = 0x7d;
const PROBE_SECONDS = 0.25;
/** How much slower than ours the driver's clock may run. */
const CLOCK_DRIFT = 1.0002;
const FULL_BEND = 16383;
const STATUS = { note: 0x90, cc: 0xb0, bend: 0xe0 };

/** One device, from when it is plugged in until it goes. */
export class MidiDevice {
  private readonly port: MidiPort;
  private readonly hands = new Hands();
  private readonly timeCode = new MidiTimeCode();
  /** The message that sets each control, as one number. */
  private readonly feedback = new Feedback<number>();
  /** The controls heard from, whose mappings for any device therefore light up here. */
  private readonly used = new Set<string>();
  /** A virtual cable hands back what it is sent, and would turn feedback into presses. This finds it out. */
  private readonly probe = [PRIVATE_USE, ...randomBytes(4).map((byte) => byte & 127)];
  private feedbackFrom: number;
  private time = Infinity;

  constructor(
    readonly name: string,
    id: string,
    ports: MidiPorts,
    private readonly clock: MidiClock,
    private readonly host: Host,
  ) {
    const parser = new MidiParser(
      (message) => this.receive(message),
      () => host.tally.malformed++,
    );
    this.feedbackFrom = host.now() + PROBE_SECONDS;
    this.port = ports.open(id, (bytes, gap) => {
      // The driver's timing is kept, so that a busy main thread does not bunch up the clock's ticks.
      this.time = Math.min(host.now(), this.time + gap * CLOCK_DRIFT);
      parser.push(bytes);
    });
    this.send([0xf0, ...this.probe, 0xf7]);
  }

  sendFeedback(): void {
    const [state, time] = [this.host.state(), this.host.now()];
    if (time < this.feedbackFrom) return;
    for (const [, bytes] of this.feedback.changes(state, time, () => this.lightsIn(state)))
      this.send([bytes >> 16, (bytes >> 8) & 127, bytes & 127]);
  }

  close(): void {
    this.port.close();
  }

  private send(bytes: number[]): void {
    try {
      this.port.send(bytes);
    } catch {
      // It has been unplugged, which the next upkeep finds.
    }
  }

  private receive(message: MidiMessage): void {
    const { host, name, time } = this;
    if (message.type === 'sysex' && String(message.bytes) === String(this.probe)) {
      this.feedbackFrom = Infinity;
      return;
    }
    host.tally.received++;
    if ('channel' in message) {
      const { type: kind, channel, value } = message;
      if (kind === 'bend') return this.play({ kind, channel, device: name }, value / FULL_BEND);
      return this.play({ kind, channel, number: message.number, device: name }, value / 127);
    }
    const position = this.timeCode.read(message);
    if (position) host.timeCode.emit('code', { ...position, source: 'midi', time });
    if (host.state().settings.midi.followClock) host.run(this.clock.hear(message, name, time), name);
  }

  private play(trigger: Trigger, position: number): void {
    const { host, name } = this;
    const control = controlOf(trigger);
    if (position > 0) host.heard(trigger);
    this.used.add(control);
    this.feedback.touch(control, host.now());
    for (const mapping of mappingsOn(host.state(), control, name))
      host.run(this.hands.play(mapping, position), name);
  }

  private lightsIn(state: State): Map<string, number> {
    const lights = new Map<string, number>();
    for (const { trigger, action, feedback = true } of state.controllers.mappings) {
      if (trigger.kind === 'osc' || trigger.kind === 'program' || !feedback) continue;
      const control = controlOf(trigger);
      const here = trigger.device ? isOnDevice(trigger, this.name) : this.used.has(control);
      const position = here ? positionOf(state, action) : undefined;
      if (position === undefined) continue;
      const { off, on } = feedback === true ? { off: 0, on: 127 } : feedback;
      const bend = Math.round(position * FULL_BEND);
      // A pad's values are colours, with nothing between them.
      const value = Math.round(
        off + (on - off) * (trigger.kind === 'note' ? Math.round(position) : position),
      );
      const [first, second] = trigger.kind === 'bend' ? [bend & 127, bend >> 7] : [trigger.number, value];
      lights.set(control, ((STATUS[trigger.kind] + trigger.channel - 1) << 16) | (first << 8) | second);
    }
    return lights;
  }
}
