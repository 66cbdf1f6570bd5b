import type { Attribute } from '../../fixture-types/schema.ts';
import { childAt, childrenAt, type XmlElement } from '../xml.ts';
import { kindOfLabel, type Band, type BandKind, type Described } from './bands.ts';

// prettier-ignore
const COLORS = new Map<string, Attribute>(Object.entries({
  Red: 'red', Green: 'green', Blue: 'blue', White: 'white', Amber: 'amber', Lime: 'lime', UV: 'uv',
  Indigo: 'indigo', Cyan: 'cyan', Magenta: 'magenta', Yellow: 'yellow', Hue: 'hue', Saturation: 'saturation',
  MasterDimmer: 'intensity', Dimmer: 'intensity', Value: 'intensity', Lightness: 'intensity',
} as const));

// prettier-ignore
const PRESETS: [RegExp, Attribute][] = [
  [/^Position(Pan|XAxis)/, 'pan'], [/^Position(Tilt|YAxis)/, 'tilt'], [/^Speed/, 'speed'],
  [/^ColorCT/, 'colorTemperature'], [/^Color(Macro|Wheel)/, 'colorWheel'], [/^GoboWheel/, 'gobo'],
  [/^ShutterIris/, 'iris'], [/^Shutter/, 'shutter'], [/^BeamFocus/, 'focus'], [/^BeamZoom/, 'zoom'],
];

/** Without a preset there are only the group and the name, which are tested as "Group: name". */
// prettier-ignore
const NAMES: [RegExp, Attribute][] = [
  [/^Pan: (?!.*(speed|contin|endless|infini|rotat|macro))/i, 'pan'],
  [/^Tilt: (?!.*(speed|contin|endless|infini|rotat|macro))/i, 'tilt'],
  [/^Speed: .*(pan|tilt|p\/t)/i, 'speed'],
  [/^(Intensity|Shutter): (master )?(dim|intensity)\w* ?[/&+,-]/i, 'shutter'],
  [/^(Speed|Maintenance|Nothing):|curve|fad(e|ing)|mode|speed|time|duration|rotat|index|shake|fog|haze|smoke|pump|fan\b/i, 'other'],
  [/\b(ct[ocb]|cct)\b|temperature/i, 'colorTemperature'], [/zoom/i, 'zoom'], [/focus/i, 'focus'], [/iris/i, 'iris'],
  [/frost/i, 'frost'], [/^Prism:/, 'prism'], [/^Gobo:/, 'gobo'], [/^Colour:/, 'colorWheel'],
  [/^(?!Effect).*(shutter(?!.*\d[ab])|strob(?!.*dimmer))|^Shutter: (?!.*(blade|fram))/i, 'shutter'],
  [/^Intensity: .*(dim|intens|master|bright|\blight)/i, 'intensity'],
];

// prettier-ignore
const BAND_PRESETS = new Map<string, BandKind>([
  ['ShutterOpen', 'open'], ['ShutterClose', 'closed'], ['PrismEffectOff', 'open'],
]);

export interface QxfChannel extends Described {
  fine: boolean;
  /** In step with `bands`. */
  capabilities: XmlElement[];
}

const byte = (text: string | undefined) => Math.min(255, Math.max(0, Math.round(Number(text)) || 0));

export function describeChannel(channel: XmlElement): QxfChannel {
  const { Name: name = '', Preset: preset, Default: stated } = channel.attributes;
  const group = childAt(channel, 'Group');
  const capabilities = childrenAt(channel, 'Capability').sort(
    (a, b) => byte(a.attributes.Min) - byte(b.attributes.Min),
  );
  const attribute = preset ? presetAttribute(preset) : namedAttribute(channel, group?.text, name);
  const bands = capabilities.map((capability) => bandOf(capability, attribute));
  const has = (wanted: BandKind) => bands.some(({ kind }) => kind === wanted);
  return {
    name,
    // A dimmer that also strobes counts as a shutter, in case the mode has a plain dimmer as well.
    attribute: attribute === 'intensity' && has('level') && has('other') ? 'shutter' : attribute,
    bands,
    capabilities,
    stated: stated === undefined ? (preset === 'ShutterIrisMinToMax' ? 255 : undefined) : byte(stated),
    fine: preset ? preset.endsWith('Fine') : group?.attributes.Byte === '1',
  };
}

function presetAttribute(preset: string): Attribute {
  const color = COLORS.get(/^Intensity(\w+?)(Fine)?$/.exec(preset)?.[1] ?? '');
  return color ?? PRESETS.find(([pattern]) => pattern.test(preset))?.[1] ?? 'other';
}

function namedAttribute(channel: XmlElement, group: string | undefined, name: string): Attribute {
  const colorName =
    childAt(channel, 'Colour')?.text ?? /^(Red|Green|Blue|White|Amber)(?: Dimmer)?$/.exec(name)?.[1];
  const color = group === 'Intensity' ? COLORS.get(colorName ?? '') : undefined;
  return color ?? NAMES.find(([pattern]) => pattern.test(`${group}: ${name.slice(0, 200)}`))?.[1] ?? 'other';
}

function bandOf({ attributes, text }: XmlElement, attribute: Attribute): Band {
  const { Min, Max, Preset: preset = '' } = attributes;
  const words = text.slice(0, 200);
  const [, start, end] = /(\d+) ?%? ?(?:-+>?|to|→|\.+|~) ?(\d+) ?%/.exec(words) ?? [];
  const gates = attribute === 'shutter' || attribute === 'intensity';
  const onlyPercentages = start !== undefined && /^[\d %.~→>-]+$/.test(words.replace('to', ''));
  const labelled = gates && onlyPercentages ? 'level' : kindOfLabel(words, attribute);
  const byPreset = attribute === 'other' ? undefined : BAND_PRESETS.get(preset);
  const kind = /^(Strobe|Pulse|Ramp|Reset|Lamp)/.test(preset) ? 'other' : (byPreset ?? labelled);
  const falling =
    Number(start) > Number(end) || /(bright|open|full)\w* (to|->|→) (dark|clos|off|dim)/i.test(words);
  return { from: byte(Min), to: byte(Max), kind, falling };
}
