import { z } from 'zod';
import { MAX_TEXT_LENGTH } from '../media/schema.ts';
import { nameSchema } from '../show/text-schema.ts';

export const contentPathSchema = z.string().min(1).max(1000);

export const MAX_SHADERS = 20_000;
export const MAX_SOURCE_LENGTH = 1_000_000;
export const SHADER_ENDING = /\.(fs|frag|glsl)$/i;
export const VERTEX_ENDING = /\.(vs|vert)$/i;

// The rules of Windows, which are the strictest.
const DEVICE_NAME = /^(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)/i;
export const fileNameSchema = z
  .string()
  .normalize()
  .regex(
    /^[^\x00-\x20\x7f<>:"/\\|?*.]([^\x00-\x1f\x7f<>:"/\\|?*]*[^\x00-\x20\x7f<>:"/\\|?*.])?$/, // oxlint-disable-line no-control-regex
    'is also a file name, so it cannot be empty, hold < > : " / \\ | ? * or begin or end with a dot or space',
  )
  .refine((name) => !DEVICE_NAME.test(name), 'is the name of a device on Windows')
  .refine((name) => !/[\p{Cs}\p{Cn}]/u.test(name), 'holds a character that file systems refuse');
// 50 characters stay under every system's 255 bytes.
export const shaderNameSchema = fileNameSchema.max(50);

export const parameterValueSchema = z.union(
  [z.number(), z.boolean(), z.string().max(MAX_TEXT_LENGTH), z.array(z.number()).max(4)],
  { error: `must be a number, true or false, a string of up to ${MAX_TEXT_LENGTH} characters or [x, y]` },
);
export type ParameterValue = z.infer<typeof parameterValueSchema>;

/** zod would drop this one key without a word. GLSL reserves names with two underscores, so none needs it. */
function refuseProto(value: unknown, context: z.RefinementCtx): unknown {
  if (Object.hasOwn(value ?? {}, '__proto__')) {
    context.addIssue({ code: 'custom', path: ['__proto__'], message: 'is not a parameter of any shader' });
  }
  return value;
}

export const parametersSchema = z
  .preprocess(refuseProto, z.record(z.string().max(200), parameterValueSchema))
  .describe(
    "Values by name: a number, true or false, a menu's value or label, [x, y], a CSS colour or a text.",
  );
export type Parameters = z.infer<typeof parametersSchema>;

export const presetSchema = z.strictObject({
  shader: contentPathSchema,
  name: nameSchema.refine((name) => !name.includes('/'), 'cannot hold a slash'),
  parameters: parametersSchema,
});
export type Preset = z.infer<typeof presetSchema>;

export const shaderUsesSchema = z.object({
  cues: z.array(z.number()),
  presets: z.array(z.string()),
  live: z.boolean(),
});
export type ShaderUses = z.infer<typeof shaderUsesSchema>;

export const shaderKindSchema = z.enum(['source', 'effect', 'transition']);

export const contentItemSchema = z.object({
  path: z.string(),
  kind: z.enum([...shaderKindSchema.options, 'preset', 'media', 'input']),
  name: z.string(),
  description: z.string(),
  categories: z.array(z.string()),
  builtIn: z.boolean(),
  parameterNames: z.array(z.string()),
});
export type ContentItem = z.infer<typeof contentItemSchema>;

export const parameterInfoSchema = z.object({
  name: z.string(),
  type: z.enum(['float', 'long', 'bool', 'event', 'point2D', 'color', 'text']),
  label: z.string(),
  description: z.string().optional(),
  default: parameterValueSchema,
  min: parameterValueSchema.optional(),
  max: parameterValueSchema.optional(),
  options: z.array(z.object({ value: z.number(), label: z.string() })).optional(),
});
export type ParameterInfo = z.infer<typeof parameterInfoSchema>;
