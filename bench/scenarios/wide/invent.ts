import type { InputOf } from '../../../api/client/types.ts';
import type { Cue } from '../../../engine/cues/schema.ts';
import { BLANK_LOOK, type Look } from '../../../engine/looks/schema.ts';
import { Random } from '../../soak/random.ts';

const WORDS = (
  'amber blue breakdown bridge calm chorus dawn deep drop ember encore fast finale forest frost gold haze ' +
  'intro left lobby midnight neon ocean pulse right slow solo storm tower verse violet warm'
).split(' ');
const EFFECTS =
  'colourise hue-rotate invert kaleidoscope levels mirror posterise saturation scroll tile tint twirl vignette wobble'
    .split(' ')
    .map((name) => `/effects/${name}`);
const TRANSITIONS = ['blinds', 'dissolve', 'iris', 'wipe'].map((name) => `/transitions/${name}`);

export const many = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

type NewFixture = InputOf<'create_fixtures'>['fixtures'][number];

/** Makes up the parts of a show, the same for the same seed. */
export class Inventor extends Random {
  #names = 0;

  word(): string {
    return this.pick(WORDS);
  }

  /** Never the same twice. */
  name(): string {
    return `${this.word()} ${this.word()} ${++this.#names}`;
  }

  id(): string {
    return many(2, () => this.below(2 ** 30).toString(36)).join('');
  }

  level(): number {
    return this.below(1000) / 1000;
  }

  color(): string {
    return `#${(this.below(2 ** 24) + 2 ** 24).toString(16).slice(1)}`;
  }

  colors(): string[] {
    return many(2 + this.below(6), () => this.color());
  }

  /** Up to `most` different ones, and at least one. */
  some<Item>(items: readonly Item[], most: number): Item[] {
    return [...new Set(many(1 + this.below(most), () => this.pick(items)))];
  }

  effectPath(): string {
    return this.pick(EFFECTS);
  }

  /** A source, with a `speed` and a `scale`. */
  shader(): string {
    const input = (NAME: string) => ({ NAME, TYPE: 'float', DEFAULT: 1, MIN: 0, MAX: 5 });
    const header = {
      DESCRIPTION: many(12, () => this.word()).join(' '),
      CATEGORIES: [this.word()],
      INPUTS: [input('speed'), input('scale')],
    };
    const wave = () => `sin(dot(p, vec2(${this.level() + 0.0001}, ${this.level() + 0.0001})) + TIME * speed)`;
    return `/*${JSON.stringify(header, null, 2)}*/
void main() {
  vec2 p = isf_FragNormCoord * 20.0 * scale;
  gl_FragColor = vec4(palette(fract((${many(2 + this.below(3), wave).join(' + ')}) * 0.2)), 1.0);
}
`;
  }

  parameters() {
    return { speed: 0.2 + this.level(), scale: 0.5 + this.level() };
  }

  look(sources: string[], palettes: string[]): Look {
    const source = () => ({ path: this.pick(sources), parameters: this.parameters(), followBeat: false });
    const effect = () => ({
      id: this.id(),
      path: this.effectPath(),
      parameters: {},
      followBeat: false,
      mix: this.level(),
      enabled: true,
    });
    const layer = () => ({
      id: this.id(),
      ...source(),
      opacity: this.level(),
      blend: this.pick(['add', 'screen'] as const),
      enabled: true,
      effects: [],
    });
    return {
      source: source(),
      palette: this.below(5) > 0 ? this.pick(palettes) : this.colors(),
      effects: many(this.below(4), effect),
      layers: many(this.below(5) > 0 ? 0 : 1, layer),
      composition: { ...BLANK_LOOK.composition, hue: this.below(180) },
    };
  }

  transition(): Cue['transition'] {
    return this.below(10) > 0 ? null : { path: this.pick(TRANSITIONS), parameters: {}, followBeat: false };
  }

  /** Of `count` LEDs, which is a multiple of 10. */
  fixture(count: number): NewFixture {
    const layouts: (() => NewFixture['layout'])[] = [
      () => ({ kind: 'grid', columns: count / 10, rows: 10, wiring: 'serpentine' }),
      () => ({ kind: 'strip', count }),
      () => ({ kind: 'ring', count }),
      () => ({ kind: 'points', points: many(count, () => [this.level(), this.level()]) }),
    ];
    const white = this.below(4) === 0;
    return {
      name: this.name(),
      type: white ? 'generic/rgbw-pixel' : 'generic/rgb-pixel',
      order: white ? undefined : this.pick(['RGB', 'GRB']),
      layout: this.pick(layouts)(),
      region: this.region(),
      tags: [this.word()],
    };
  }

  region() {
    return { x: this.level() * 0.9, y: this.level() * 0.9, width: 0.1, height: 0.1 };
  }

  keyframes(seconds: number) {
    const count = 2 + this.below(60);
    return many(count, (index) => ({
      time: (index * seconds) / count,
      value: this.level(),
      curve: 'linear' as const,
    }));
  }

  patchList(fixtures: number): string {
    const row = (n: number) =>
      `${this.name()},RGB,${Math.floor(n / 17) + 1}/${(n % 17) * 30 + 1},10,${this.below(100)},${this.below(100)}`;
    return `Name,Type,Address,Pixels,X,Y\n${many(fixtures, row).join('\n')}\n`;
  }
}
