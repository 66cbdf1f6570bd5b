import { z } from 'zod';
import { contentPathSchema, parametersSchema } from '../content/schema.ts';
import { modulationSchema } from '../modulation/schema.ts';
import { DEFAULT_PALETTE_ID, paletteChoiceSchema } from '../palettes/schema.ts';
import { idSchema } from '../show/text-schema.ts';
import { blendModeSchema } from './blend-schema.ts';
import { NEUTRAL_COMPOSITION } from './neutral.ts';

export const MAX_EFFECTS = 32;
export const MAX_LAYERS = 8;

export const levelSchema = z.number().min(0).max(1);

export const compositionSchema = z.strictObject({
  hue: z.number().min(-360).max(360).describe('Degrees to turn every colour by.'),
  saturation: z.number().min(0).max(2).describe('0 is grey, 1 unchanged.'),
  mirrorX: z.boolean(),
  mirrorY: z.boolean(),
  radialSymmetry: z.int().min(1).max(32).describe('Repeats around the centre; 1 is off.'),
});
export type Composition = z.infer<typeof compositionSchema>;

/** A shader and the values set on it. A parameter that is left out has the shader's default. */
export const stageSchema = z.strictObject({
  path: contentPathSchema,
  parameters: parametersSchema,
  followBeat: z.boolean().describe('Run at bpm / 120 of the normal speed.'),
});
export type Stage = z.infer<typeof stageSchema>;

export const effectSchema = z.strictObject({
  id: idSchema,
  ...stageSchema.shape,
  mix: levelSchema,
  enabled: z.boolean(),
});
export type Effect = z.infer<typeof effectSchema>;

/** A source that lies over the base, with effects of its own. */
export const layerSchema = z.strictObject({
  id: idSchema,
  ...stageSchema.shape,
  opacity: levelSchema,
  blend: blendModeSchema,
  enabled: z.boolean(),
  effects: z.array(effectSchema).max(MAX_EFFECTS),
});
export type Layer = z.infer<typeof layerSchema>;

export const lookSchema = z.strictObject({
  source: stageSchema.nullable(),
  palette: paletteChoiceSchema,
  effects: z.array(effectSchema).max(MAX_EFFECTS),
  layers: z.array(layerSchema).max(MAX_LAYERS),
  composition: compositionSchema,
  modulation: modulationSchema.optional(),
});
export type Look = z.infer<typeof lookSchema>;

export const stageInputSchema = stageSchema.partial({ parameters: true, followBeat: true });
export type StageInput = z.infer<typeof stageInputSchema>;

export const effectInputSchema = effectSchema.partial().extend({ path: contentPathSchema });
export type EffectInput = z.infer<typeof effectInputSchema>;

export const layerInputSchema = layerSchema
  .partial()
  .extend({ path: contentPathSchema, effects: z.array(effectInputSchema).max(MAX_EFFECTS).optional() });
export type LayerInput = z.infer<typeof layerInputSchema>;

/** A look as callers give it: any part may be left out, and a path may name a preset. */
export const lookInputSchema = z
  .strictObject({
    source: stageInputSchema.nullable(),
    palette: paletteChoiceSchema,
    effects: z.array(effectInputSchema).max(MAX_EFFECTS),
    layers: z.array(layerInputSchema).max(MAX_LAYERS),
    composition: compositionSchema.partial(),
    modulation: modulationSchema,
  })
  .partial()
  .describe('Such as {"source": {"path": "/sources/plasma"}, "palette": "sunset", "effects": []}');
export type LookInput = z.infer<typeof lookInputSchema>;

export const BLANK_LOOK: Look = {
  source: null,
  palette: DEFAULT_PALETTE_ID,
  effects: [],
  layers: [],
  composition: NEUTRAL_COMPOSITION,
};
