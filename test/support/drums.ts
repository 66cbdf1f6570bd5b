/** One character for each sixteenth note: x is a hit, o a soft one. */
export const PATTERNS = {
  'four on the floor': { kick: 'x...x...x...x...', snare: '....x.......x...', hat: '..x...x...x...x.' },
  'kicks alone': { kick: 'x...x...x...x...' },
  rock: { kick: 'x.......x.x.....', snare: '....x.......x...', hat: 'x.x.x.x.x.x.x.x.' },
  breakbeat: { kick: 'x.........x.....', snare: '....x..o.o..x..o', hat: 'x.x.x.x.x.x.x.x.' },
  'half-time': { kick: 'x.....x.........', snare: '........x.......', hat: 'x.o.x.o.x.o.x.o.' },
  'house with an off-beat bass': {
    kick: 'x...x...x...x...',
    snare: '....x.......x..o',
    hat: 'ooxoooxoooxoooxo',
    bass: '..x...x...x...x.',
  },
  'two-bar breakbeat': {
    kick: 'x.x.......xx....x.x.......x.....',
    snare: '....x..o.o..x..o....x..o.o....x.',
    hat: 'x.x.x.x.x.x.x.x.',
  },
  electro: { kick: 'x.....x...x..x..', snare: '....x.......x...', hat: 'xoxoxoxoxoxoxoxo' },
  dembow: { kick: 'x...x...x...x...', snare: '...x..x....x..x.', hat: 'x.x.x.x.x.x.x.x.' },
  'two-bar half-time': {
    kick: 'x.........x.....x..x........x...',
    snare: '........x.......',
    hat: 'x.x.x.xox.x.xoxo',
  },
  techno: { kick: 'x...x...x...x..o', hat: '..x...x...x...x.', bass: '...x...x...x...x' },
  disco: { kick: 'x...x...x...x...', snare: '....x.......x...', hat: 'xxxxxxxxxxxxxxxx' },
  funk: { kick: 'x.x...x...x..x..', snare: '....x..o.o.ox..o', hat: 'xoxoxoxoxoxoxoxo' },
  'two-step': {
    kick: 'x.........x.....x......x..x.....',
    snare: '....x.......x...',
    hat: '..x...x...x...x.',
  },
  'boom bap': { kick: 'x......xx.x.....', snare: '....x.......x...', hat: 'x.x.x.x.x.x.x.xo' },
  'sparse half-time': {
    kick: 'x..............ox.........x.....',
    snare: '........x.......',
    hat: 'x...x...x...x.x.',
  },
};

export function randomNumbers(seed) {
  return () => (seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

/** `swing` delays every second sixteenth by that share of one. The first beat falls at `start`. */
export function drumLoop(
  pattern,
  { bpm, seconds, rate = 24_000, start = 0.2, swing = 0, noise = 0, jitter = 0, gain = 0.5, seed = 1 },
) {
  const random = randomNumbers(seed);
  const hiss = () => random() * 2 - 1;
  const samples = Float32Array.from({ length: seconds * rate }, () => noise * gain * hiss());
  const [pitch, ring] = [45 + 20 * random(), 0.06 + 0.1 * random()];
  let last = 0;
  const voices = {
    kick: (t) => Math.sin(2 * Math.PI * (pitch * t + 3 * (1 - Math.exp(-t / 0.03)))) * Math.exp(-t / ring),
    snare: (t) => (0.45 * hiss() + 0.35 * Math.sin(2 * Math.PI * 4 * pitch * t)) * Math.exp(-t / 0.05),
    hat: (t) => 0.12 * (-last + (last = hiss())) * Math.exp(-t / 0.02),
    bass: (t) => 0.35 * Math.sin(2 * Math.PI * 1.5 * pitch * t) * Math.min(1, t / 0.01) * Math.exp(-t / 0.08),
  };
  for (const [name, steps] of Object.entries(pattern)) {
    const sound = Float32Array.from({ length: 0.6 * rate }, (_, i) => voices[name](i / rate));
    for (let step = 0, time = start; time < seconds; step++) {
      time = start + ((step + (step % 2) * swing) * 15) / bpm + jitter * hiss();
      const force = { x: 1, o: 0.3 }[steps[step % steps.length]] * gain * (0.8 + 0.2 * random());
      const first = Math.round(time * rate);
      for (let i = 0; force && i < sound.length && first + i < samples.length; i++)
        samples[first + i] += force * sound[i];
    }
  }
  return samples;
}

export const tone = (hz, amplitude, seconds, rate = 48_000) =>
  Float32Array.from(
    { length: seconds * rate },
    (_, i) => amplitude * Math.sin((2 * Math.PI * hz * i) / rate),
  );
