import { move, type Step, switchTo } from './actions.ts';
import type { Mapping } from './schema.ts';

interface Held {
  /** The last position heard, and whether that counts as pressed. */
  position?: number;
  down?: boolean;
  /** The last position that had its turn, which soft takeover starts from. */
  applied?: number;
}

/** Remembers where each mapped control stands, and turns its messages into steps. */
export class Hands {
  private readonly held = new WeakMap<Mapping, Held>();

  /** `position` runs from 0 to 1. A message without a value is a press, and has the position 1. */
  play(mapping: Mapping, position: number): Step | undefined {
    const { id, trigger, action } = mapping;
    const held = this.held.get(mapping) ?? {};
    const before = { ...held };
    const struck = trigger.kind === 'note' || trigger.kind === 'program';
    // MIDI's switches turn on at 64. Pads send any strength.
    const down = struck || trigger.kind === 'osc' ? position > 0 : position >= 0.5;
    this.held.set(mapping, Object.assign(held, { position, down }));
    // Some senders never release, so the same value again is a new press, while a fader's next position is not.
    const pressed = down && (struck || !before.down || position === before.position);
    const released = !down && before.down;

    if (action.kind === 'operation') {
      const command = pressed ? action : released ? action.onRelease : undefined;
      return command && { commands: () => [command] };
    }
    const mode = action.mode ?? (struck ? 'toggle' : 'fader');
    if (mode === 'toggle')
      return pressed ? { commands: (state) => switchTo(state, action, 'other') } : undefined;
    if (mode === 'momentary')
      return pressed || released ? { commands: (state) => switchTo(state, action, down) } : undefined;
    return {
      fader: faderUnlessPressed(id, position),
      commands(state) {
        const previous = held.applied;
        held.applied = position;
        return move(state, action, position, previous);
      },
    };
  }
}

/** A button may be wired as a fader, and its quick release must not replace its press. */
export function faderUnlessPressed(name: string, value: number): string | undefined {
  return value === 1 ? undefined : name;
}
