import type { Trigger } from '../../engine/controllers/schema.ts';
import { messageOf, Refusal } from '../../engine/refusal.ts';
import type { Settings } from '../../engine/settings/schema.ts';
import type { State } from '../../engine/state.ts';
import { CONTROLLER_SCOPES } from '../access/rules.ts';
import type { ControllerStatus, InputStatus } from '../contract/controllers.ts';
import type { Call } from '../wrapper/call.ts';
import { WriteQueue } from '../wrapper/write-queue.ts';
import { Dispatcher } from './dispatcher.ts';
import type { DmxInput } from './dmx.ts';
import type { Host, Input, Surface, Surroundings, Tally } from './input.ts';
import { type Learnable, Learning } from './learning.ts';
import type { MidiInput } from './midi.ts';
import { type MidiPorts, systemPorts } from './midi-ports.ts';

const UPKEEP_MS = 500;
const TICK_MS = 40;

export interface ControllersOptions extends Surroundings {
  call: Call;
  onWarning: (message: string) => void;
  midiPorts?: MidiPorts;
}

interface Slot<Running extends Input = Input> {
  surface: Surface;
  wanted: (settings: Settings) => boolean;
  start: (host: Host) => Promise<Running>;
  tally: Tally;
  running?: Running;
  problem?: string;
}

function slot<Running extends Input>(
  surface: Surface,
  wanted: Slot['wanted'],
  start: Slot<Running>['start'],
): Slot<Running> {
  return { surface, wanted, start, tally: { received: 0, malformed: 0, strangers: 0, failed: 0 } };
}

/** Keeps OSC, MIDI and DMX input in step with the settings. Nothing is loaded, opened or timed until one is enabled. */
export class Controllers {
  private readonly osc = slot(
    'osc',
    ({ osc }) => osc.enabled,
    async (host) => new (await import('./osc.ts')).OscInput(host),
  );
  private readonly midi: Slot<MidiInput> = slot(
    'midi',
    ({ midi }) => midi.enabled,
    async (host) =>
      new (await import('./midi.ts')).MidiInput(host, this.options.midiPorts ?? (await systemPorts())),
  );
  private readonly dmx: Slot<DmxInput> = slot(
    'dmx',
    ({ dmxInput }) => dmxInput.enabled || dmxInput.timeCode,
    async (host) => new (await import('./dmx.ts')).DmxInput(host),
  );
  private readonly slots: Slot[] = [this.osc, this.midi, this.dmx];
  private readonly learning = new Learning();
  private readonly updates = new WriteQueue();
  private readonly dispatcher: Dispatcher;
  private timers: NodeJS.Timeout[] = [];
  private following: Promise<void> | undefined;
  private closed = false;

  constructor(private readonly options: ControllersOptions) {
    this.dispatcher = new Dispatcher(options.call, options.state);
  }

  follow(changed: readonly (keyof State)[]): void {
    // Where the outputs go decides how a port is shared.
    if (changed.includes('settings') || changed.includes('rig')) this.following = this.update();
  }

  /** Holds back the reply to a write that enabled an input until it listens, so that the caller can send at once. */
  answeringWhenReady(call: Call): Call {
    return async (...input) => {
      const before = this.following;
      const reply = await call(...input);
      if (this.following !== before) await this.following;
      return reply;
    };
  }

  /** Resolves when what the settings ask for is listening, or known to fail. */
  update(): Promise<void> {
    return this.updates.run(async () => {
      for (const each of this.slots) await this.keepUp(each);
      const active = this.slots.some(({ running, problem }) => running ?? problem);
      if (!active) for (const timer of this.timers.splice(0)) clearInterval(timer);
      else if (this.timers.length === 0) {
        const tick = () => this.slots.forEach(({ running }) => running?.tick());
        this.timers = [setInterval(() => void this.update(), UPKEEP_MS), setInterval(tick, TICK_MS)];
      }
    });
  }

  status(): ControllerStatus {
    const statusOf = ({ running, problem, tally }: Slot): InputStatus => ({
      state: problem ? 'failing' : running ? 'listening' : 'off',
      problem,
      ...tally,
    });
    return {
      osc: statusOf(this.osc),
      midi: { ...statusOf(this.midi), devices: this.midi.running?.devices ?? [] },
      dmxInput: { ...statusOf(this.dmx), desk: this.dmx.running?.sender ?? null },
    };
  }

  async nextTrigger(from: Learnable | undefined, seconds: number, cancel?: AbortSignal): Promise<Trigger> {
    const inputs = from ? [this[from]] : [this.osc, this.midi];
    if (inputs.some(({ running }) => running)) return this.learning.next(from, seconds, cancel);
    const detail = `There is nothing to learn from: ${from?.toUpperCase() ?? 'OSC and MIDI'} input is not running.`;
    throw new Refusal('CONFLICT', detail, 'Enable it with update_settings, and see get_controller_status.');
  }

  async close(): Promise<void> {
    this.closed = true;
    this.learning.close();
    await this.update();
    this.dispatcher.close();
  }

  private async keepUp(slot: Slot): Promise<void> {
    let problem: string | undefined;
    try {
      if (!this.closed && slot.wanted(this.options.state().settings)) {
        slot.running ??= await slot.start(this.hostOf(slot));
        problem = await slot.running.upkeep();
      } else {
        slot.running?.close();
        slot.running = undefined;
      }
    } catch (error) {
      problem = messageOf(error);
    }
    if (problem && problem !== slot.problem)
      this.options.onWarning(`${slot.surface.toUpperCase()} input: ${problem}`);
    slot.problem = problem;
  }

  private hostOf({ surface, tally }: Slot): Host {
    const onFailure = (message: string) => {
      tally.failed++;
      tally.lastFailure = message;
    };
    return {
      ...this.options,
      tally,
      run: (step, name) =>
        step &&
        this.dispatcher.add({ step, caller: { surface, name, scopes: CONTROLLER_SCOPES }, onFailure }),
      heard: (trigger) => this.learning.offer((tally.lastHeard = trigger)),
    };
  }
}
