import type { Size } from '../plan/plan.ts';
import { Refusal } from '../refusal.ts';
import { channelMapOf } from '../rig/channel-map.ts';
import type { Rig } from '../rig/schema.ts';

/** An LED that averages an area takes at least this many samples. */
const SAMPLES_PER_AREA = 8;

/** What a shader is auditioned for: the canvas, and the number of places at which a look is evaluated. */
export interface Workload extends Size {
  ledCount?: number;
}

export function workloadOf(rig: Rig): Required<Workload> {
  const { width, height } = rig.canvas;
  try {
    const { ledCount, firstAreaLed = ledCount } = channelMapOf(rig);
    return { width, height, ledCount: firstAreaLed + (ledCount - firstAreaLed) * SAMPLES_PER_AREA };
  } catch (error) {
    // A stored rig that does not work drives no LEDs.
    if (error instanceof Refusal) return { width, height, ledCount: 0 };
    throw error;
  }
}
