import type { ZodNumber } from 'zod';

export const clamped = (number: number, min: number, max: number) => Math.min(max, Math.max(min, number));

export const snapped = (number: number, step: number) =>
  Number((Math.round(number / step) * step).toFixed(10));

/** The power of ten that divides a range into at least 100 steps. */
export const fineStep = (min: number, max: number) => 10 ** Math.floor(Math.log10((max - min) / 100 || 1));

/** What a `NumberField` takes of a schema. */
export const limitsOf = ({ minValue, maxValue, format }: ZodNumber) => ({
  min: minValue ?? undefined,
  max: maxValue ?? undefined,
  integer: format === 'safeint',
});
