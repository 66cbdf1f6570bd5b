import { controlsOf, isColor } from '../fixture-types/controls.ts';
import type { Channel, Mode } from '../fixture-types/schema.ts';
import { memoize } from '../memoize.ts';
import { assignRoles, kindOf } from './color-roles.ts';
import { LEVEL, type Personality, type UnitChannel, type UnitControl } from './personality.ts';
import type { Fixture } from './schema.ts';

type ColorOptions = Pick<Fixture, 'order' | 'whiteExtraction' | 'dither'>;

/** A mode that is one cell over and over, as most tiles and bars are, is sent as that many pixels. */
export const unitOf = memoize((mode: Mode): Mode => {
  const { channels, emitters } = mode;
  const size = channels.length / emitters.length;
  const gist = ({ attribute, byte, rest, range, closed }: Channel) =>
    [attribute, byte, rest, range, closed].join();
  const repeats = (channel: Channel, offset: number) =>
    channel.emitter === Math.floor(offset / size) && gist(channel) === gist(channels[offset % size]!);
  if (emitters.length === 1 || !Number.isInteger(size) || !channels.every(repeats)) return mode;
  return { ...mode, channels: channels.slice(0, size), emitters: emitters.slice(0, 1) };
});

/** The letters by which `order` names the colours of the first emitter, in the type's order. */
export function colorLetters(unit: Mode): string {
  const colors = controlsOf(unit).filter(({ attribute, emitter }) => emitter === 0 && isColor(attribute));
  return colors.map(letterOf).join('');
}

const variantsOf = memoize((unit: Mode) => ({ unit, built: new Map<string, Personality>() }));

/** Equal requests give the same object. `dead` holds emitters of the unit, from 0. */
export function personalityOf(unit: Mode, options: ColorOptions, dead: readonly number[] = []): Personality {
  const { built } = variantsOf(unit);
  const key = `${options.order} ${options.whiteExtraction} ${options.dither} ${dead.join()}`;
  return built.getOrInsertComputed(key, () => build(unit, options, new Set(dead)));
}

function build(unit: Mode, options: ColorOptions, dead: Set<number | undefined>): Personality {
  const { order = '', whiteExtraction = 1, dither = false } = options;
  const allDead = dead.size === unit.emitters.length;
  const controls = controlsOf(unit).map((control): UnitControl => {
    const kind = kindOf(control.attribute);
    const dark = (allDead || dead.has(control.emitter)) && (kind !== 'other' || control.closed !== undefined);
    return { ...control, kind: dark ? 'dead' : kind, source: undefined, mastered: false };
  });
  if (order) reorder(controls, order);
  const emitters = assignRoles(controls, unit.emitters.length);

  const channels: UnitChannel[] = [];
  for (const control of controls) {
    const { kind, attribute, emitter = 0, range: [low, high] = [0, 255] } = control;
    // With no dimmer, closing every filter is the only way to dark.
    const closes = kindOf(attribute) === 'subtractive';
    const darkens = kind === 'subtractive' ? !emitters[emitter]!.undimmed : kind !== 'other';
    const dark = control.closed ?? (darkens ? (closes ? high : low) : undefined);
    for (const byte of ['coarse', 'fine'] as const) {
      const offset = control[byte];
      if (offset === undefined) continue;
      channels[offset] = { control, byte, dark, rest: kind === 'dead' ? dark! : unit.channels[offset]!.rest };
    }
  }

  // A byte from the renderer is final. Anything worked out from it needs 16 bits, to be rounded only once.
  const isByte = ({ source, fine, range }: UnitControl) =>
    source! <= LEVEL.white && fine === undefined && !range;
  const isConstant = ({ source }: UnitControl) => source === undefined || source >= LEVEL.none;
  const plain = emitters.length === 1 && controls.every(isByte);
  return {
    channels,
    controls,
    emitters,
    ledsPerEmitter: controls.every((control) => isConstant(control) || isByte(control)) ? 1 : 2,
    shuffle: plain ? controls.map(({ source }) => source!) : undefined,
    extraction: whiteExtraction,
    dither,
  };
}

function letterOf({ attribute }: Pick<Channel, 'attribute'>): string {
  return attribute[0]!.toUpperCase();
}

/** In each emitter, the colours that `order` names trade channels so as to stand in that order. */
function reorder(controls: UnitControl[], order: string): void {
  const colors = new Map<number | undefined, UnitControl[]>();
  for (const control of controls.filter(({ attribute }) => isColor(attribute))) {
    colors.getOrInsert(control.emitter, []).push(control);
  }
  for (const left of colors.values()) {
    const named = [...order].flatMap((letter) => {
      const index = left.findIndex((control) => letterOf(control) === letter);
      return index < 0 ? [] : left.splice(index, 1);
    });
    const meanings = named.map(({ name, attribute, kind }) => ({ name, attribute, kind }));
    named.sort((a, b) => a.coarse - b.coarse).forEach((slot, index) => Object.assign(slot, meanings[index]));
  }
}
