import type { Attribute } from '../../fixture-types/schema.ts';
import { kindOfLabel, type Band, type BandKind, type Described } from './bands.ts';
import type { Ofl, OflCapability, OflChannel } from './ofl-schema.ts';

// prettier-ignore
const ATTRIBUTES = new Map<string, Attribute>(Object.entries({
  Red: 'red', Green: 'green', Blue: 'blue', White: 'white', 'Warm White': 'warmWhite', 'Cold White': 'coolWhite',
  Amber: 'amber', Lime: 'lime', UV: 'uv', Indigo: 'indigo', Cyan: 'cyan', Magenta: 'magenta', Yellow: 'yellow',
  Intensity: 'intensity', ShutterStrobe: 'shutter', ColorPreset: 'colorWheel', ColorTemperature: 'colorTemperature',
  Pan: 'pan', Tilt: 'tilt', Zoom: 'zoom', Focus: 'focus', Iris: 'iris', Frost: 'frost', Prism: 'prism',
  PanTiltSpeed: 'speed',
} as const));

export interface OflDescribed extends Described {
  /** In step with `bands`. */
  capabilities: OflCapability[];
}

export function describeChannel(name: string, channel: OflChannel, wheels: Ofl['wheels']): OflDescribed {
  const { capability, defaultValue, dmxValueResolution, fineChannelAliases } = channel;
  const capabilities = channel.capabilities ?? (capability ? [capability] : []);
  const bytes = dmxValueResolution ? parseInt(dmxValueResolution) / 8 : fineChannelAliases.length + 1;
  const coarse = (value: number) => Math.min(255, Math.floor(value / 256 ** (bytes - 1)));
  const slotsOf = ({ wheel = name }: OflCapability) => wheels.get([wheel].flat()[0] ?? name)?.slots ?? [];

  const bands = capabilities.map((each): Band => {
    const [from, to] = each.dmxRange?.map(coarse) ?? [0, 255];
    const falling = percent(each.brightnessStart) > percent(each.brightnessEnd);
    const slot = each.type === 'WheelSlot' ? slotsOf(each)[(each.slotNumber ?? 0) - 1]?.type : undefined;
    return { from: from!, to: to!, kind: kindOf(each, slot), falling };
  });
  const attributes = capabilities.map((each) => {
    if (each.type !== 'WheelSlot') return ATTRIBUTES.get(each.color ?? each.type);
    const slots = slotsOf(each).map(({ type }) => type);
    return slots.includes('Gobo') ? 'gobo' : slots.includes('Color') ? 'colorWheel' : undefined;
  });
  const stated =
    typeof defaultValue === 'string'
      ? Math.min(255, Math.round(percent(defaultValue) * 2.55)) || 0
      : defaultValue && coarse(defaultValue);
  const attribute = attributeOf(name, attributes, bands);
  // An iris that opens as it rises has no band where it is just open.
  const opensAtTop = capabilities.findIndex(
    (each) => percent(each.openPercentEnd) > percent(each.openPercentStart),
  );
  return {
    name,
    attribute,
    bands,
    capabilities,
    stated: stated ?? (opensAtTop === 0 ? bands[0]!.to : undefined),
  };
}

function attributeOf(name: string, attributes: (Attribute | undefined)[], bands: Band[]): Attribute {
  // The format has no capabilities for these two.
  if (/^(hue|saturation)\b/i.test(name)) return /^hue/i.test(name) ? 'hue' : 'saturation';
  const first = attributes.find((attribute) => attribute !== undefined) ?? 'other';
  if (first !== 'intensity' && first !== 'shutter') return first;
  const has = (wanted: BandKind) => bands.some(({ kind }) => kind === wanted);
  if (has('level')) return has('other') ? 'shutter' : 'intensity';
  // A list of colours or gobos may begin with a blackout.
  return attributes.find((attribute) => attribute === 'colorWheel' || attribute === 'gobo') ?? 'shutter';
}

function kindOf(capability: OflCapability, wheelSlot: string | undefined): BandKind {
  const { type, brightness, shutterEffect, openPercent, openPercentStart, openPercentEnd } = capability;
  if (shutterEffect === 'Strobe' && capability.speed === 'stop') return 'idle';
  const effect = wheelSlot ?? shutterEffect;
  if (effect) return effect === 'Open' ? 'open' : effect === 'Closed' ? 'closed' : 'other';
  if (type === 'NoFunction' || capability.colorTemperature === 'default') return 'idle';
  if (type === 'Intensity' || type === 'ColorIntensity') {
    return brightness === undefined ? 'level' : percent(brightness) === 0 ? 'closed' : 'open';
  }
  const wide = percent(openPercent) === 100 || percent(openPercentStart) > percent(openPercentEnd);
  if (wide || percent(capability.frostIntensity) === 0) return 'open';
  return kindOfLabel(capability.effectName ?? capability.comment ?? '');
}

const KEYWORDS = new Map(Object.entries({ off: 0, closed: 0, dark: 1, bright: 100, open: 100 }));

/** NaN for a value that is not there, which then compares as neither more nor less. */
function percent(value = ''): number {
  return KEYWORDS.get(value) ?? parseFloat(value);
}
