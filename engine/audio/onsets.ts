import { edgesByPitch, type Spectrum } from './spectrum.ts';

const BANDS = 16;
const EDGES = edgesByPitch(40, 14_000, BANDS);
/** A kick's sweep reaches past a snare's own tone, so a snare is told by its rattle. */
const KICK_BELOW_HZ = 370;
const SNARE_HZ = { low: 740, high: 3300 };
/** A band must rise above all of these earlier steps, so that the wobble of noise and low notes counts for little. */
const EARLIER = { from: 2, to: 6 };
/** How far below the level a band still counts in full. */
const COMPRESSION = 20;
const LEAST_RISE = 0.08;
const ABOVE_USUAL = 2.5;
const USUAL_SECONDS = 0.4;
const SHORTEST_GAP_SECONDS = 0.07;

/** Finds where notes and drum hits begin, by how much the spectrum rises from one step to the next. */
export class Onsets {
  /** Whether one began in this step. */
  hit = false;
  /** The rise in loudness over all bands, in which hi-hats count too. */
  rise = 0;
  /** The rise in amplitude where kicks and snares lie. */
  kick = 0;
  snare = 0;
  private readonly history = Array.from({ length: EARLIER.to + 1 }, () => new Float64Array(BANDS));
  private usual = 0;
  private sinceHit = Infinity;

  constructor(private readonly stepSeconds: number) {}

  /** `reference` is the RMS that counts as loud. */
  step(spectrum: Spectrum, reference: number): void {
    const { history } = this;
    const now = history.pop()!;
    history.unshift(now);
    const knee = reference / COMPRESSION;
    let [rise, kick, snare] = [0, 0, 0];
    for (let band = 0; band < BANDS; band++) {
      const top = EDGES[band + 1]!;
      const amplitude = (now[band] = spectrum.between(EDGES[band]!, top));
      let before = 0;
      for (let ago = EARLIER.from; ago <= EARLIER.to; ago++) before = Math.max(before, history[ago]![band]!);
      if (amplitude <= before) continue;
      rise += Math.log((knee + amplitude) / (knee + before)) / BANDS;
      if (top <= KICK_BELOW_HZ) kick += (amplitude - before) ** 2;
      else if (EDGES[band]! >= SNARE_HZ.low && top <= SNARE_HZ.high) snare += (amplitude - before) ** 2;
    }
    this.rise = rise;
    this.kick = Math.sqrt(kick) / reference;
    this.snare = Math.sqrt(snare) / reference;
    this.sinceHit += this.stepSeconds;
    this.hit = rise > LEAST_RISE + ABOVE_USUAL * this.usual && this.sinceHit >= SHORTEST_GAP_SECONDS;
    if (this.hit) this.sinceHit = 0;
    this.usual += ((rise - this.usual) * this.stepSeconds) / USUAL_SECONDS;
  }
}
