/** Each fragment of a look's last draw works out this many LEDs, and packs each into one 32-bit word. */
export const LEDS_PER_FRAGMENT = 4;

/**
 * How a look's programs are written.
 * - `quick` takes the fragment's LEDs one after another in a loop, and so compiles soonest.
 * - `wide` takes them side by side, a statement at a time. A fused chain is one long run of dependent
 *   instructions, and a processor overlaps four such runs in little more than twice the time of one.
 * - `plain` is `wide` without the code for effect mixes and the composition.
 */
export type Variant = 'quick' | 'wide' | 'plain';

/** Joins steps of GLSL. One that holds an `@` stands once for each lane, with the lane's number in its place. */
export function inLanes(lanes: number, steps: string[]): string {
  const repeated = (step: string) =>
    Array.from({ length: lanes }, (_, lane) => step.replaceAll('@', String(lane)));
  return steps.flatMap((step) => (step.includes('@') ? repeated(step) : step)).join('\n');
}
