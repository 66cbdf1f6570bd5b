import { existsSync } from 'node:fs';
import { messageOf } from '../../engine/refusal.ts';

export interface MidiPort {
  /** Does nothing on a device that only sends. */
  send(bytes: number[]): void;
  close(): void;
}

/** All that touches MIDI hardware. */
export interface MidiPorts {
  /** `name` outlasts a replug, and `id` may change with one. */
  list(): { id: string; name: string }[];
  /** `gap` is the seconds since the device's last message, as its driver timed them. */
  open(id: string, onBytes: (bytes: Iterable<number>, gap: number) => void): MidiPort;
}

const ALSA_SEQUENCER = '/dev/snd/seq';

export async function systemPorts(): Promise<MidiPorts> {
  // ALSA would print its own complaint at every attempt.
  if (process.platform === 'linux' && !existsSync(ALSA_SEQUENCER))
    throw new Error(`This machine has no ${ALSA_SEQUENCER}. Plug in a device, or load the module snd-seq.`);
  const { Input, Output } = await import('@julusian/midi/lazy').catch((error: unknown) => {
    throw new Error(`The optional package @julusian/midi cannot be loaded: ${messageOf(error)}`);
  });

  /** Two devices of one model may have the same name, so the second gets a number. */
  const numbered = (names: string[]) =>
    names.map((name, index) => {
      const earlier = names.slice(0, index).filter((other) => other === name).length;
      return earlier > 0 ? `${name} #${earlier + 1}` : name;
    });

  return {
    list() {
      // ALSA lists our own outputs too, and ends each name in the numbers that the device got when plugged in.
      const ids = numbered(Input.getPortNames()).filter((id) => !id.startsWith('RtMidi'));
      const names = numbered(ids.map((id) => id.replace(/ \d+:\d+$/, '').trim()));
      return ids.map((id, index) => ({ id, name: names[index]! }));
    },

    open(id, onBytes) {
      const [input, output] = [new Input(), new Output()];
      const close = () => [input, output].forEach((port) => port.destroy());
      try {
        input.on('messageBuffer', (gap, bytes) => onBytes(bytes, gap));
        input.openPort(numbered(Input.getPortNames()).indexOf(id));
        // Clock and time code are filtered out unless asked for.
        input.ignoreTypes(false, false, true);
        const index = numbered(Output.getPortNames()).indexOf(id);
        if (index >= 0) output.openPort(index);
      } catch (error) {
        close();
        throw error;
      }
      return { close, send: (bytes) => void (output.isPortOpen() && output.send(bytes)) };
    },
  };
}
