import FFT from 'fft.js';

/** The power in each bin of the newest stretch of sound, scaled so that the bins add up to its mean square. */
export class Spectrum {
  readonly size: number;
  readonly binHz: number;
  /** Running sums of the bins, so that any span costs the same. */
  private readonly sums: Float64Array;
  private readonly fft: FFT;
  private readonly window: Float64Array;
  private readonly input: Float64Array;
  private readonly output: Float64Array;

  /** The window's length is the power of two nearest to `seconds`. */
  constructor(sampleRate: number, seconds: number) {
    const size = (this.size = 2 ** Math.round(Math.log2(sampleRate * seconds)));
    this.binHz = sampleRate / size;
    this.fft = new FFT(size);
    // Hann's window has a mean square of 3/8, and half of the power lies in the mirrored bins.
    const scale = Math.sqrt(16 / 3) / size;
    this.window = Float64Array.from({ length: size }, (_, i) => scale * Math.sin((Math.PI * i) / size) ** 2);
    this.input = new Float64Array(size);
    this.output = new Float64Array(2 * size);
    this.sums = new Float64Array(size / 2 + 1);
  }

  /** Of the end of `samples`. */
  analyse(samples: Float32Array): void {
    const { size, input, output, sums, window } = this;
    const first = samples.length - size;
    for (let i = 0; i < size; i++) input[i] = samples[first + i]! * window[i]!;
    this.fft.realTransform(output, input);
    for (let bin = 0; bin < size / 2; bin++)
      sums[bin + 1] = sums[bin]! + output[2 * bin]! ** 2 + output[2 * bin + 1]! ** 2;
  }

  /** The RMS of the sound between two frequencies. */
  between(lowHz: number, highHz: number): number {
    return Math.sqrt(Math.max(0, this.below(highHz) - this.below(lowHz)));
  }

  private below(hz: number): number {
    const { sums } = this;
    const place = Math.min(sums.length - 1, hz / this.binHz + 0.5);
    const whole = sums[Math.floor(place)]!;
    return whole + (sums[Math.ceil(place)]! - whole) * (place % 1);
  }
}

/** The edges of `count` bands of equal musical width. */
export function edgesByPitch(lowHz: number, highHz: number, count: number): Float64Array {
  return Float64Array.from({ length: count + 1 }, (_, edge) => lowHz * (highHz / lowHz) ** (edge / count));
}
