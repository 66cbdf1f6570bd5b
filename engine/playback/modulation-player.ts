import { ModulatedSlot } from '../modulation/modulated-slot.ts';
import { type ModulationInputs, Modulators } from '../modulation/modulators.ts';
import type { ModulationPlan, WirePlan } from '../modulation/program.ts';
import type { Resolver } from './resolver.ts';
import type { Moment } from './stage-player.ts';

/** The modulators of one showing look, wired to its resolvers. */
export class ModulationPlayer {
  private modulators: Modulators | undefined;
  private inputs: ModulationInputs | undefined;

  /** Again whenever the look or its stages change. */
  connect(plan: ModulationPlan | undefined, resolvers: readonly Resolver[]): void {
    const modulators = (this.modulators = plan && new Modulators(plan.program, this.modulators));
    const wiresTo = new Map<string, WirePlan[]>();
    for (const wire of plan?.wires ?? []) wiresTo.getOrInsert(wire.to, []).push(wire);
    for (const resolver of resolvers) {
      const before = resolver.modulated;
      resolver.modulated = resolver.slots.flatMap((slot) => {
        const wires = wiresTo.get(slot.address);
        if (!wires) return [];
        const earlier = before.find((other) => other.slot === slot);
        return new ModulatedSlot(slot, wires, modulators!, earlier);
      });
    }
  }

  /** For a fresh instance of the same look, before `connect`. */
  carryOnFrom(before: ModulationPlayer): void {
    this.modulators = before.modulators;
    this.inputs = before.inputs && { ...before.inputs };
  }

  /** `beats` count from the bar in which the take began. */
  advance({ previousTime, time, speed, controls, audio }: Moment, beats: number): void {
    const elapsed = this.inputs ? time - previousTime : 0;
    const inputs = (this.inputs ??= { seconds: 0, beats: 0, elapsed, controls, audio });
    inputs.seconds += elapsed * speed;
    inputs.beats = beats;
    inputs.elapsed = elapsed;
    inputs.controls = controls;
    this.modulators?.step(inputs);
  }
}
