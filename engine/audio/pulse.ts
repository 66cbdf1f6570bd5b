/** How much began in each step of the last seconds, oldest first, as `Onsets` measures it. */
export type Rises = Record<'all' | 'kick' | 'snare', Float64Array>;

/** A beat, counted in steps. */
export interface Pulse {
  period: number;
  /** How long before the end the last beat fell. */
  since: number;
}

/** Repeats count from a sixteenth note or so to two slow bars, fading in and out over an octave. */
const LAG_SECONDS = { shortest: 0.12, longest: 7 };
/** Hits that a drummer or swing moves by about this much still line up. */
const BLUR_SECONDS = 0.012;
const SEARCH_STEP = 1.0005;
/** A hit this strong beside the usual strongest is a kick or snare, and not a hi-hat or ghost note. */
const HIT_SHARE = 0.3;
/** Kicks stray from the beat more often than snares do. */
const SNARE_WEIGHT = 1.4;

/** How well the rises match themselves at each lag, from about 0 to 1. */
export class Repeats {
  private readonly matches: Float64Array;

  constructor(
    rises: Float64Array,
    private readonly stepSeconds: number,
  ) {
    const { length } = rises;
    const centred = blurred(rises, BLUR_SECONDS / stepSeconds);
    const mean = centred.reduce((sum, rise) => sum + rise, 0) / length;
    for (let i = 0; i < length; i++) centred[i]! -= mean;
    this.matches = new Float64Array(Math.floor(length * 0.8));
    for (let lag = 0; lag < this.matches.length; lag++) {
      let [product, early, late] = [0, 0, 0];
      for (let i = lag; i < length; i++) {
        product += centred[i]! * centred[i - lag]!;
        early += centred[i - lag]! ** 2;
        late += centred[i]! ** 2;
      }
      this.matches[lag] = product / (Math.sqrt(early * late) || 1);
    }
  }

  at(lag: number): number {
    const [before = 0, after = 0] = [this.matches[Math.floor(lag)], this.matches[Math.ceil(lag)]];
    return before + (after - before) * (lag % 1);
  }

  /** The mean match at a period's halves and doubles, which is the same for a tempo and twice that tempo. */
  scoreOf(period: number): number {
    const shortest = LAG_SECONDS.shortest / this.stepSeconds;
    const longest = Math.min(this.matches.length - 1, LAG_SECONDS.longest / this.stepSeconds);
    let [sum, weights] = [0, 0];
    for (let lag = period / 8; lag < longest; lag *= 2) {
      const weight = Math.max(0, Math.min(1, Math.log2(lag / shortest), Math.log2(longest / lag)));
      sum += weight * this.at(lag);
      weights += weight;
    }
    return sum / weights;
  }

  bestPeriod(shortest: number, longest: number): number {
    let [best, bestScore] = [shortest, -Infinity];
    for (let period = shortest; period <= longest; period *= SEARCH_STEP) {
      const score = this.scoreOf(period);
      if (score > bestScore) [best, bestScore] = [period, score];
    }
    return best;
  }
}

/** Of a period's halves and doubles in the range, the one that a listener would tap, and where its beats fall. */
export function pulseOf(
  rises: Rises,
  found: number,
  shortest: number,
  longest: number,
  stepSeconds: number,
): Pulse {
  const drums = blurred(kicksAndSnares(rises), BLUR_SECONDS / stepSeconds);
  let period = found * 2 ** Math.floor(Math.log2(longest / found));
  const snares = period / 2 >= shortest ? new Repeats(rises.snare, stepSeconds) : undefined;
  // The faster tempo is meant if drums mark most of its beats, and a snare does not wait for every fourth.
  while (snares && period / 2 >= shortest) {
    const filled = shareFilled(drums, period / 2) >= 0.58;
    if (!filled || snares.at(period) < 0.65 * snares.at(2 * period) - 0.08) break;
    period /= 2;
  }
  return { period, since: phaseOf(drums, period) };
}

/** Each against its own strongest, unless that is so faint that it is only a trace of the other or of hi-hats. */
function kicksAndSnares({ kick, snare }: Rises): Float64Array {
  const [kickPeak, snarePeak] = [Math.max(...kick), Math.max(...snare)];
  const fullKick = Math.max(kickPeak, snarePeak);
  const fullSnare = Math.max(snarePeak, kickPeak / 7);
  return kick.map((rise, at) => rise / fullKick + (SNARE_WEIGHT * snare[at]!) / fullSnare);
}

/** Where kicks and snares fall most regularly, leaning to the latest. */
function phaseOf(drums: Float64Array, period: number): number {
  let [best, bestSum] = [0, -1];
  for (let since = 0; since < period; since += 0.5) {
    let sum = 0;
    for (let at = drums.length - 1 - since; at >= 0; at -= period)
      sum += drums[Math.round(at)]! * (0.5 + at / drums.length);
    if (sum > bestSum) [best, bestSum] = [since, sum];
  }
  return best;
}

function shareFilled(drums: Float64Array, period: number): number {
  const hits = [];
  const reach = period / 12;
  for (let at = drums.length - 1 - phaseOf(drums, period); at >= 0; at -= period)
    hits.push(Math.max(...drums.subarray(Math.max(0, Math.round(at - reach)), Math.round(at + reach) + 1)));
  const strong = hits.toSorted((a, b) => b - a)[Math.floor(hits.length / 5)]!;
  return hits.filter((hit) => hit > strong * HIT_SHARE).length / hits.length;
}

function blurred(values: Float64Array, width: number): Float64Array {
  const reach = Math.ceil(2 * width);
  const weights = Array.from({ length: 2 * reach + 1 }, (_, i) =>
    Math.exp(-0.5 * ((i - reach) / width) ** 2),
  );
  return values.map((_, at) =>
    weights.reduce((sum, weight, i) => sum + weight * (values[at + i - reach] ?? 0), 0),
  );
}
