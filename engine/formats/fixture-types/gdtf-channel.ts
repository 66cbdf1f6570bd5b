import type { Attribute } from '../../fixture-types/schema.ts';
import { childrenAt, type XmlElement } from '../xml.ts';
import { kindOfLabel, type Band, type BandKind, type Described } from './bands.ts';

// prettier-ignore
const ATTRIBUTES: [RegExp, Attribute][] = [
  [/^(Dimmer|HSB_Brightness|CIE_Brightness)$/, 'intensity'],
  [/^Color(Add_R|RGB_Red|RGB1)$/, 'red'], [/^Color(Add_G|RGB_Green|RGB2)$/, 'green'],
  [/^Color(Add_B|RGB_Blue|RGB3)$/, 'blue'], [/^ColorAdd_W$/, 'white'], [/^ColorAdd_WW$/, 'warmWhite'],
  [/^ColorAdd_CW$/, 'coolWhite'], [/^ColorAdd_(RY|Y)$/, 'amber'], [/^ColorAdd_GY$/, 'lime'], [/^ColorAdd_UV$/, 'uv'],
  [/^ColorAdd_BM$/, 'indigo'], [/^ColorAdd_(C|GC|BC)$/, 'cyanLed'], [/^Color(Sub_C|RGB_Cyan)$/, 'cyan'],
  [/^Color(Sub_M|RGB_Magenta)$/, 'magenta'], [/^Color(Sub_Y|RGB_Yellow)$/, 'yellow'], [/^HSB_Hue$/, 'hue'],
  [/^HSB_Saturation$/, 'saturation'], [/^CT[OCB]$/, 'colorTemperature'], [/^Color(Macro)?\d+$/, 'colorWheel'],
  [/^Shutter\d+(Strobe\w*)?$/, 'shutter'], [/^Pan$/, 'pan'], [/^Tilt$/, 'tilt'], [/^Zoom$/, 'zoom'],
  [/^Focus\d+$/, 'focus'], [/^Iris$/, 'iris'], [/^Frost\d+$/, 'frost'], [/^Gobo\d+$/, 'gobo'],
  [/^Prism\d+$/, 'prism'], [/^PositionMSpeed$/, 'speed'],
];

const attributeOf = ({ attributes }: XmlElement) =>
  ATTRIBUTES.find(([pattern]) => pattern.test(attributes.Attribute ?? ''))?.[1] ?? 'other';

/** The top byte of a value such as 32768/2. */
function coarseOf(value: string | undefined): number | undefined {
  const [, number, bytes = 1] = /^(\d+)(?:\/(\d))?/.exec(value ?? '') ?? [];
  return number === undefined
    ? undefined
    : Math.min(255, Math.floor(Number(number) / 256 ** (Number(bytes) - 1)));
}

export function describeChannel(channel: XmlElement): Described {
  const { InitialFunction, Default: oldDefault } = channel.attributes;
  const logicals = childrenAt(channel, 'LogicalChannel');
  const [, logicalName, functionName] = InitialFunction?.split('.') ?? [];
  const logical = logicals.find(({ attributes }) => attributes.Attribute === logicalName) ?? logicals[0];
  const all = childrenAt(logical, 'ChannelFunction');
  const initial = (all.find(({ attributes }) => attributes.Name === functionName) ?? all[0])?.attributes;
  // Functions under another setting of their mode master are switched out while the fixture rests.
  const functions = all.filter(
    ({ attributes: { ModeMaster, ModeFrom } }) =>
      !ModeMaster || !initial?.ModeMaster || ModeFrom === initial.ModeFrom,
  );
  const attribute = logical ? attributeOf(logical) : 'other';
  const starts = functions.flatMap((each) => startsOf(each, attribute)).sort((a, b) => a.from - b.from);
  const bands = starts.map((start, index) => ({ ...start, to: (starts[index + 1]?.from ?? 256) - 1 }));
  return {
    name: logical?.attributes.Attribute ?? 'Unused',
    attribute,
    bands: bands.filter(({ from, to }) => from <= to),
    stated: coarseOf(initial?.Default ?? oldDefault),
  };
}

function startsOf(channelFunction: XmlElement, ofChannel: Attribute): Omit<Band, 'to'>[] {
  const {
    Attribute: name = 'NoFeature',
    Name = '',
    DMXFrom,
    PhysicalFrom = 0,
    PhysicalTo = 1,
  } = channelFunction.attributes;
  const from = coarseOf(DMXFrom) ?? 0;
  const attribute = attributeOf(channelFunction);
  if (name === 'NoFeature') return [{ from, kind: 'idle' }];
  if (attribute === 'intensity')
    return [{ from, kind: 'level', falling: Number(PhysicalFrom) > Number(PhysicalTo) }];
  if (attribute !== ofChannel || name.includes('Strobe')) return [{ from, kind: 'other' }];

  const kindOf = (label: string): BandKind => kindOfLabel(label.replace(/^(shutter)?\d* ?/i, ''));
  let kind = kindOf(Name);
  if (kind === 'other' && attribute === 'shutter' && PhysicalFrom === PhysicalTo)
    kind = Number(PhysicalTo) ? 'open' : 'closed';
  const sets = childrenAt(channelFunction, 'ChannelSet').map(({ attributes }) => {
    const own = kindOf(attributes.Name ?? '');
    return { from: Math.max(from, coarseOf(attributes.DMXFrom) ?? 0), kind: own === 'other' ? kind : own };
  });
  return [{ from, kind }, ...sets];
}
