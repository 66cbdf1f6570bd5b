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

const LABELS: [RegExp, BandKind][] = [
  [/^(no|non|not|without) ?(func|effect|use|strob|action|macro|prog)|^(unused|nothing|none|idle)\b/, 'idle'],
  [/^(strobe?|strobing|macros?|programs?|effects?) (off|stop)/, 'idle'],
  [/strob|puls|random|shak|reset|lamp|sound|music|auto|fade|chase|rotat|\bwhile\b|\bmov/, 'other'],
  [/\bdim(m(er|ing))?\b(?! (mode|curve|speed|off|clos|open|full))|intensity|bright/, 'level'],
  [/^(shutter |dimmer |leds? |all |light )?(is )?(closed?|black ?out|dark)\b/, 'closed'],
  [
    /^(shutter |dimmer |leds? |iris |light |full |fully )?(open|on)( ?[(.,:].*| ?[/-] ?(white|clear))?$/,
    'open',
  ],
  [/^(white( ?[/-] ?open| \(open\))?|no (gobo|colou?r|prism|frost)|(prism|frost) off|full)$/, 'open'],
  [/^(rgb\w*|manual|dmx|static)( colou?r)?( (mode|control|mix\w*))*$/, 'open'],
];

/** For files that say what a band does only in words. */
export function kindOfLabel(label: string): BandKind {
  const words = label.trim().toLowerCase();
  return LABELS.find(([pattern]) => pattern.test(words))?.[1] ?? 'other';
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
export function restOf(channel: Described): number | undefined {
  const { attribute, bands, stated } = channel;
  const kind = bands.find(({ from, to }) => from <= (stated ?? 0) && (stated ?? 0) <= to)?.kind;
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
  return valueIn('open') ?? levelRange(channel)?.[1] ?? valueIn('idle') ?? stated;
}
