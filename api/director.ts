import { MergePlanner } from '../engine/merge/planner.ts';
import type { PlacedRig } from '../engine/merge/placed-rig.ts';
import { Refusal } from '../engine/refusal.ts';
import type { CompiledRig } from '../engine/rig/compile.ts';
import type { State } from '../engine/state.ts';
import type { Runtime } from '../workers/runtime.ts';

export interface Snapshot extends Awaited<ReturnType<Runtime['output']['inspect']>> {
  placed: PlacedRig;
  bytes: Uint8Array;
}

/** Keeps the output thread's merge in step with the state, and reads back what it sent. */
export class Director {
  readonly planner = new MergePlanner();
  private compiled: CompiledRig | undefined;

  constructor(private readonly runtime: Pick<Runtime, 'output' | 'setRig' | 'now'>) {}

  /** The two travel together, so that budgets hold from a rig's first frame. */
  setRig(compiled: CompiledRig, state: State): void {
    this.planner.adopt(compiled, state);
    if (compiled === this.compiled) return this.follow(state);
    this.compiled = compiled;
    const merge = this.planner.plan(state, this.runtime.now());
    this.informModulators(state);
    this.runtime.setRig(compiled, merge);
  }

  follow(state: State): void {
    const due = this.planner.isDue(state);
    const merge = due ? this.planner.plan(state, this.runtime.now()) : undefined;
    this.informModulators(state);
    if (due) this.runtime.output.setMerge(merge);
  }

  private informModulators({ live: { tempo, masters, controls } }: State): void {
    if (this.planner.modulation.idle) return;
    this.runtime.output.setSurroundings({ tempo: tempo.grid, speed: masters.speed, controls });
  }

  /** The bytes that `choose` picks, from a frame that is newer than this call. */
  async inspect(choose: (placed: PlacedRig) => { from: number; length: number }): Promise<Snapshot> {
    for (;;) {
      const { placed } = this.planner;
      if (!placed)
        throw new Refusal('SHOW_NOT_READY', 'No rig is being sent.', 'get_status gives the warnings.');
      const { from, length } = choose(placed);
      const bytes = new Uint8Array(new SharedArrayBuffer(length));
      const inspected = await this.runtime.output.inspect(from, bytes);
      if (placed === this.planner.placed) return { ...inspected, placed, bytes };
    }
  }
}
