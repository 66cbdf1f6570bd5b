import { z } from 'zod';
import { chaseSchema, MAX_CHASES } from '../chases/schema.ts';
import { presetSchema } from '../content/schema.ts';
import { byNumber, cuePageSchema, cueSchema, MAX_CUES } from '../cues/schema.ts';
import { MAX_SCENES, sceneSchema } from '../direct/schema.ts';
import { paletteSchema } from '../palettes/schema.ts';
import { MAX_TIMELINES, timelineSchema } from '../timelines/schema.ts';

export const SHOW_LIMITS = {
  cues: MAX_CUES,
  pages: 1000,
  palettes: 2000,
  presets: 10_000,
  scenes: MAX_SCENES,
  timelines: MAX_TIMELINES,
  chases: MAX_CHASES,
};

/** The shape of a show. `checkShow` checks what refers to what. */
export const showSchema = z.strictObject({
  cues: z
    .array(cueSchema)
    .max(SHOW_LIMITS.cues)
    .overwrite((cues) => cues.toSorted(byNumber)),
  pages: z.array(cuePageSchema).max(SHOW_LIMITS.pages),
  palettes: z.array(paletteSchema).max(SHOW_LIMITS.palettes),
  presets: z.array(presetSchema).max(SHOW_LIMITS.presets),
  scenes: z.array(sceneSchema).max(SHOW_LIMITS.scenes),
  timelines: z.array(timelineSchema).max(SHOW_LIMITS.timelines).default([]),
  chases: z.array(chaseSchema).max(SHOW_LIMITS.chases).default([]),
});
export type Show = z.infer<typeof showSchema>;

export const BLANK_SHOW: Show = {
  cues: [],
  pages: [],
  palettes: [],
  presets: [],
  scenes: [],
  timelines: [],
  chases: [],
};
