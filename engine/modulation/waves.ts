import { type Instruction, OP } from './program.ts';

/** An LFO's, noise's or sequence's value at `position`, which counts its cycles. */
export function waveAt({ op, name, share, numbers }: Instruction, position: number): number {
  if (op === OP.lfo) return shapeAt(name, position - Math.floor(position), share);
  const count = op === OP.steps ? numbers.length : 1;
  // A step that is due on a beat must not come a frame late by rounding.
  const step = Math.floor(position * count + 1e-9);
  const way = share > 0 ? Math.max(0, (position * count - step - 1 + share) / share) : 0;
  if (op === OP.steps) {
    const index = step - Math.floor(step / count) * count;
    return numbers[index]! + (numbers[(index + 1) % count]! - numbers[index]!) * way;
  }
  const from = randomAt(numbers[0]!, step);
  return from + (randomAt(numbers[0]!, step + 1) - from) * way * way * (3 - 2 * way);
}

function shapeAt(shape: string, phase: number, width: number): number {
  switch (shape) {
    case 'sine':
      return 0.5 - 0.5 * Math.cos(2 * Math.PI * phase);
    case 'triangle':
      return 1 - Math.abs(2 * phase - 1);
    case 'ramp':
      return phase;
    case 'saw':
      return 1 - phase;
    default:
      return phase < width ? 1 : 0;
  }
}

function randomAt(seed: number, step: number): number {
  let bits = Math.imul(step, 0x9e3779b1) ^ seed;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 8) / 0xffffff;
}

export function calculate(operation: string, a: number, b: number): number {
  switch (operation) {
    case 'add':
      return a + b;
    case 'subtract':
      return a - b;
    case 'multiply':
      return a * b;
    case 'min':
      return Math.min(a, b);
    case 'max':
      return Math.max(a, b);
    case 'average':
      return (a + b) / 2;
    case 'power':
      return a ** b;
    default:
      return a > b ? 1 : 0;
  }
}
