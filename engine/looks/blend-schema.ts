import { z } from 'zod';

export const blendModeSchema = z.enum([
  'normal',
  'add',
  'screen',
  'multiply',
  'overlay',
  'lighten',
  'darken',
  'difference',
  'subtract',
]);
export type BlendMode = z.infer<typeof blendModeSchema>;
