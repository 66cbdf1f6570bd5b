import { CUT } from '../fades/curves.ts';
import type { Shader, SuppliedImage } from '../formats/isf/shader.ts';
import { painted } from '../formats/isf/stand-ins.ts';
import { NEUTRAL_COMPOSITION } from '../looks/neutral.ts';
import type { LookPlan, StagePlan } from './plan.ts';

const [WIDTH, HEIGHT] = [160, 90];
const distance = (x: number, y: number, [toX, toY]: [number, number]) =>
  Math.hypot(((x - toX) * WIDTH) / HEIGHT, y - toY);

/** Hues, greys and hard edges, with no symmetry: a sun over coloured bars over a grey ramp. */
const testCard = painted(WIDTH, HEIGHT, (x, y) => {
  if (distance(x, y, [0.3, 0.72]) < 0.17) return [1, 0.95, 0.7, 1];
  if (y < 0.15) return [x, x, x, 1];
  if (y > 0.3 + 0.3 * x) return [0.9 * (1 - y), 0.15 + 0.3 * x, 0.2 + 0.6 * y, 1];
  const hue = Math.floor(x * 8) / 8;
  return [...[0, 2 / 3, 1 / 3].map((turn) => 0.5 + 0.5 * Math.cos(2 * Math.PI * (hue + turn))), 1];
});

/** Unlike the first everywhere: an orange disc on a green chequerboard. */
const secondCard = painted(WIDTH, HEIGHT, (x, y) => {
  if (distance(x, y, [0.65, 0.4]) < 0.25) return [1, 0.45, 0, 1];
  return (Math.floor(x * 8) + Math.floor(y * 4.5)) % 2 ? [0, 0.25, 0.2, 1] : [0.2, 0.8, 0.5, 1];
});

/** Written out and not parsed, so that the audition's process starts without the header's schemas. */
const testCardShader = (): Shader => ({
  id: 'test card',
  source: 'void main() { gl_FragColor = IMG_THIS_PIXEL(card); }',
  opaque: true,
  kind: 'source',
  description: '',
  categories: [],
  parameters: [],
  presets: [],
  images: ['card'],
  inputCopies: [],
  audioInputs: [],
  imports: [],
  pictures: new Map([['card', testCard()]]),
  passes: [{ persistent: false, float: false }],
  remembers: false,
});

/** A look that shows one shader alone: an effect over a test picture, a transition on its way between two. */
export function showcase(stage: StagePlan, colors: readonly string[] = ['black', 'white']): LookPlan {
  const rest = { effects: [], layers: [], composition: NEUTRAL_COMPOSITION, palette: { colors, fade: CUT } };
  const { shader, values } = stage;
  if (shader.kind === 'source') return { ...rest, source: stage };
  if (shader.kind === 'effect') {
    return {
      ...rest,
      source: { shader: testCardShader(), values: {} },
      effects: [{ ...stage, id: '', mix: 1 }],
    };
  }
  const pictures = new Map<string, SuppliedImage>(shader.pictures)
    .set('startImage', testCard())
    .set('endImage', secondCard());
  return { ...rest, source: { shader: { ...shader, pictures }, values: { progress: [0.4], ...values } } };
}
