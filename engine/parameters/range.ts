export interface Range {
  min: number;
  max: number;
  whole: boolean;
  /** A menu's values. Levels go through them in this order. */
  options?: number[];
}

export const LEVEL_RANGE: Range = { min: 0, max: 1, whole: false };
export const SWITCH_RANGE: Range = { min: 0, max: 1, whole: true };

/** Whole numbers share the levels evenly, so that the first and last last as long as the others. */
export function valueAtLevel({ min, max, whole, options }: Range, level: number): number {
  const within = level > 0 ? Math.min(1, level) : 0;
  if (!whole) return Math.min(max, min + (max - min) * within);
  const count = options ? options.length : max - min + 1;
  const step = Math.min(count - 1, Math.floor(within * count));
  return options ? options[step]! : min + step;
}

export function levelOf(range: Range, value: number): number {
  const { min, max, options } = range;
  if (options) return options.indexOf(nearestIn(range, value)) / (options.length - 1 || 1);
  return (value - min) / (max - min || 1);
}

/** The nearest value that the parameter takes. */
export function nearestIn({ min, max, whole, options }: Range, value: number): number {
  if (!options) return value > min ? Math.min(max, whole ? Math.round(value) : value) : min;
  let nearest = options[0]!;
  for (const option of options) if (Math.abs(option - value) < Math.abs(nearest - value)) nearest = option;
  return nearest;
}

export function describeRange({ min, max, whole, options }: Range): string {
  return options ? `one of ${options.join(', ')}` : `a ${whole ? 'whole ' : ''}number from ${min} to ${max}`;
}
