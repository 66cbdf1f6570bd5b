/** Ten times the usual show. Cues and shaders are at their limits, less the room that the tours need. */
const TEN_TIMES = {
  cues: 19_800,
  shaders: 19_990,
  fixtures: 10_000,
  outputs: 250,
  groups: 500,
  budgets: 100,
  pages: 400,
  palettes: 1000,
  presets: 5000,
  scenes: 2000,
  chases: 300,
  timelines: 200,
  mappings: 2000,
  macros: 200,
  scheduleEntries: 300,
  auditEntries: 150_000,
};

/** A fixture has 100 LEDs on average. */
export type Size = typeof TEN_TIMES & { name: string; fps: number };

function scaled(name: string, share: number, fps: number): Size {
  const counts = Object.entries(TEN_TIMES).map(([key, count]) => [
    key,
    Math.max(4, Math.round(count * share)),
  ]);
  return { ...(Object.fromEntries(counts) as typeof TEN_TIMES), name, fps };
}

export const SMALL = scaled('A small show', 0.002, 44);
export const USUAL = scaled('The usual show', 0.1, 44);
/** At 44 Hz its 1,000,000 LEDs alone would take both cores of a small machine. */
export const LARGE = scaled('Ten times the usual show, at 10 Hz', 1, 10);
