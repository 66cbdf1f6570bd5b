// Rounding between passes and a palette's table move a level or so. Any real difference moves far more.
const MEAN_LIMIT = 1.5;
const FAR_LEVELS = 12;
const FAR_SHARE_LIMIT = 0.005;
const FEWEST_DISTINCT_LEVELS = 64;

/** Throws unless the bytes received from both sides show one picture. Gives their mean difference in levels. */
export function checkSamePicture(ledloom: Uint8Array, baseline: Uint8Array): number {
  if (new Set(baseline).size < FEWEST_DISTINCT_LEVELS) throw new Error("The baseline's picture is blank.");
  let total = 0;
  let far = 0;
  baseline.forEach((level, index) => {
    const difference = Math.abs(level - (ledloom[index] ?? 0));
    total += difference;
    if (difference > FAR_LEVELS) far++;
  });
  const mean = total / baseline.length;
  if (mean > MEAN_LIMIT || far > baseline.length * FAR_SHARE_LIMIT) {
    throw new Error(
      `Ledloom and the baseline sent different pictures: ${mean.toFixed(2)} levels apart on average, ` +
        `and ${far} of ${baseline.length} channels more than ${FAR_LEVELS} apart.`,
    );
  }
  return mean;
}
