import type { Step } from '../../engine/controllers/actions.ts';
import type { Trigger } from '../../engine/controllers/schema.ts';
import type { State } from '../../engine/state.ts';
import type { OutputHandle } from '../../workers/output/handle.ts';
import type { InputStatus } from '../contract/controllers.ts';
import type { TimeCodeSource } from './time-code.ts';

export type Surface = 'osc' | 'midi' | 'dmx';

/** One input's counts, which outlast its being switched off. */
export type Tally = Omit<InputStatus, 'state' | 'problem'>;

export interface Surroundings {
  state: () => State;
  now: () => number;
  /** This installation's sACN component identifier. */
  cid: string;
  output: Pick<OutputHandle, 'listNetworks' | 'sendsFrom'>;
  timeCode: TimeCodeSource;
}

/** What an input is given. */
export interface Host extends Surroundings {
  tally: Tally;
  /** `sender` names the caller in the audit log. */
  run: (step: Step | undefined, sender: string) => void;
  /** Offers a control that was pressed or moved for learning. */
  heard: (trigger: Trigger) => void;
}

export interface Input {
  /** Opens and closes what the settings ask for, and says what stands in the way. Calls never overlap. */
  upkeep(): Promise<string | undefined>;
  /** Called many times a second, for feedback and time-outs. */
  tick(): void;
  close(): void;
}
