import type { Attribute } from '../../fixture-types/schema.ts';

/** `open` lets light through, `closed` stops it, `level` dims it and `idle` does nothing. */
export type BandKind = 'open' | 'closed' | 'level' | 'idle' | 'other';

/** A stretch of a channel's values, in its coarse byte. */
export interface Band {
  from: number;
  to: number;
  kind: BandKind;
  /** A level that falls as the value rises. */
  falling?: boolean;
}

/** A channel as its file describes it. */
export interface Described {
  name: string;
  attribute: Attribute;
  bands: Band[];
  /** The file's default value. */
  stated?: number;
}

/** Whatever stands in the beam, and so must be moved out of it. */
const IN_THE_BEAM = new Set<Attribute>(['colorWheel', 'colorTemperature', 'gobo', 'iris', 'frost', 'prism']);

// prettier-ignore
const LABELS: [RegExp, BandKind][] = [
  [/^(no|non|not|without) ?(fun?c|effect|use|strob|flash|act|macro|prog|preset)|^(unused|nothing|none|inactive)\b/, 'idle'],
  [/^(strob\w*|macros?|programs?|effects?|colou?rs?|macro colou?r) (effect )?(off|stop)/, 'idle'],
  [/^(rgb\w*|manual|dmx)( colou?r)?( (mode|control|mix\w*))*$/, 'idle'],
  [/^(shutter |dimmer |leds? |iris |light |full |fully )?open(ed)?( ?[(.,:].*| ?[/-] ?(white|clear|hole))?$/, 'open'],
  [/strob|puls|random|shak|reset|lamp|sound|music|auto|fade|chase|rotat|\bwhile\b|\bmov/, 'other'],
  [/\bdim(m(er|ing))?\b(?! (mode|curve|speed|off|clos|open|full))|intensity|bright/, 'level'],
  [/^(shutter |dimmer |leds? |all |light )?(is )?(closed?|black ?out|dark)\b/, 'closed'],
  [/^(white( ?[/-] ?open| \(open\))?|no (gobo|colou?r|prism|frost)|(prism|frost) off)$/, 'open'],
];

/** For files that say what a band does only in words. On and off mean the light only on a shutter or dimmer. */
export function kindOfLabel(label: string, attribute?: Attribute): BandKind {
  const words = label.trim().slice(0, 200).toLowerCase();
  const kind = LABELS.find(([pattern]) => pattern.test(words))?.[1] ?? 'other';
  if (attribute !== 'shutter' && attribute !== 'intensity') return kind === 'level' ? 'other' : kind;
  const state = /^(?:(?:shutter|leds?|light|full|fully) )?(on|off)$/.exec(words)?.[1];
  return state ? (state === 'on' ? 'open' : 'closed') : kind;
}

/** The values for no light and full light. Undefined for a channel that does not dim. */
export function levelRange({ bands }: Described): [number, number] | undefined {
  const first = bands.findIndex(({ kind }) => kind === 'level');
  if (first < 0) return undefined;
  const { from, falling } = bands[first]!;
  let last = first;
  while (bands[last + 1]?.kind === 'level' && bands[last + 1]!.falling === falling) last++;
  const { to } = bands[last]!;
  if (falling) return [to, from];
  // The foot of the dimming band may glow, where the values below it are dark.
  const darkBelow = bands.slice(0, first).every(({ kind }) => kind === 'closed' || kind === 'idle');
  return [darkBelow ? 0 : from, to];
}

/** The file's default if the fixture lights there, or else a value where it does. */
export function restOf(channel: Described, mixesColor = false): number | undefined {
  const { attribute, bands, stated } = channel;
  const kind = bands[bandAt(bands, stated ?? 0)]?.kind;
  const valueIn = (wanted: BandKind) => {
    const band = bands.find((each) => each.kind === wanted);
    if (!band) return undefined;
    if (band.from === 0 || band.to === 255) return band.from === 0 ? 0 : 255;
    return Math.floor((band.from + band.to) / 2);
  };
  const blocks =
    attribute === 'shutter' || kind === 'closed' || kind === 'level'
      ? kind !== 'open'
      : IN_THE_BEAM.has(attribute) && kind === 'other' && !(attribute === 'colorTemperature' && stated);
  if (!blocks) return stated;
  // Where LEDs mix the colour, the white of a macro channel would take over from them.
  if (mixesColor && (attribute === 'colorWheel' || attribute === 'other')) return valueIn('idle') ?? stated;
  return valueIn('open') ?? levelRange(channel)?.[1] ?? valueIn('idle') ?? stated;
}

export function closedValueOf({ bands }: Described): number | undefined {
  return bands.find(({ kind }) => kind === 'closed')?.from;
}

export function bandAtRest(channel: Described): number {
  return bandAt(channel.bands, restOf(channel) ?? 0);
}

function bandAt(bands: Band[], value: number): number {
  return bands.findIndex(({ from, to }) => from <= value && value <= to);
}
