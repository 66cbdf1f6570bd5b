import { MidiClock } from '../../engine/controllers/midi-clock.ts';
import { messageOf } from '../../engine/refusal.ts';
import type { Host, Input } from './input.ts';
import { MidiDevice } from './midi-device.ts';
import type { MidiPorts } from './midi-ports.ts';

/** Opens MIDI devices as they appear, and lets go of those that vanish. */
export class MidiInput implements Input {
  devices: { name: string; open: boolean }[] = [];
  /** By id. */
  private readonly open = new Map<string, MidiDevice>();
  private readonly clock = new MidiClock();

  constructor(
    private readonly host: Host,
    private readonly ports: MidiPorts,
  ) {}

  upkeep(): Promise<string | undefined> {
    const named = this.host.state().settings.midi.devices?.map((name) => name.toLowerCase());
    const present = this.ports.list();
    const wanted = present.filter(({ name }) => named?.includes(name.toLowerCase()) ?? true);
    for (const [id, device] of this.open) {
      if (wanted.some((port) => port.id === id && port.name === device.name)) continue;
      this.open.delete(id);
      device.close();
    }
    let problem: string | undefined;
    for (const { id, name } of wanted) {
      try {
        if (!this.open.has(id))
          this.open.set(id, new MidiDevice(name, id, this.ports, this.clock, this.host));
      } catch (error) {
        problem ??= `"${name}" cannot be opened, and another program may have it: ${messageOf(error)}`;
      }
    }
    this.devices = present.map(({ id, name }) => ({ name, open: this.open.has(id) }));
    return Promise.resolve(problem);
  }

  tick(): void {
    for (const device of this.open.values()) device.sendFeedback();
  }

  close(): void {
    for (const device of this.open.values()) device.close();
  }
}
