import { CUT } from '../fades/curves.ts';
import { NEUTRAL_COMPOSITION } from '../looks/neutral.ts';
import type { Composition } from '../looks/schema.ts';
import { COMPOSITION_SLOTS } from '../parameters/slots.ts';
import { Resolver } from './resolver.ts';
import type { Moment } from './stage-player.ts';

/** A showing look's composition. It does not glide: the way from 359° to 0° would pass through every hue. */
export class CompositionPlayer {
  readonly current = { ...NEUTRAL_COMPOSITION };
  readonly resolver = new Resolver(COMPOSITION_SLOTS, new Float32Array(COMPOSITION_SLOTS.length), CUT);
  private plan: Composition | undefined;

  advance(plan: Composition, moment: Moment): void {
    const { current, resolver } = this;
    const { base, values } = resolver;
    if (plan !== this.plan)
      for (const { name, offset } of COMPOSITION_SLOTS) base[offset] = Number(plan[name]);
    this.plan = plan;
    resolver.resolve(moment);
    current.hue = values[0]!;
    current.saturation = values[1]!;
    current.mirrorX = values[2] === 1;
    current.mirrorY = values[3] === 1;
    current.radialSymmetry = values[4]!;
  }
}
