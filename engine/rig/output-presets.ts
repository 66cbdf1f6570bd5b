import { invalidField } from '../refusal.ts';
import type { Output, OutputPreset, OutputPresetId } from './output-schema.ts';

const PRESETS: Record<OutputPresetId, Omit<OutputPreset, 'id'>> = {
  wled: {
    name: 'WLED',
    settings: { protocol: 'ddp' },
    notes:
      'Needs no set-up in WLED and has no limit on universes. Patch from address 1, in RGB or RGBW order and ' +
      "not a mix of the two: the strip's own order is set in WLED, whose brightness and LED map still apply. " +
      'It goes back to its own effects after 2.5 s of silence, so it cannot hold a picture.',
  },
  'wled-sacn': {
    name: 'WLED over sACN',
    settings: { protocol: 'sacn' },
    notes:
      'For multicast, which must be turned on in WLED; otherwise prefer the preset wled. Patch from universe 1 ' +
      'with whole pixels. It takes 9 universes on an ESP8266, 12 on an ESP32 and 20 with Ethernet, and ' +
      'ignores sync, so pictures of several universes can tear.',
  },
  fpp: {
    name: 'Falcon Player (FPP), and Kulp boards that run it',
    settings: { protocol: 'ddp' },
    notes:
      "Turn on FPP's channel inputs. An address here is FPP's absolute channel number. " +
      'Its data expires after 1 s of silence, so it cannot hold a picture.',
  },
  falcon: {
    name: 'Falcon V3, V4 and V5',
    settings: { protocol: 'ddp' },
    notes: "Set the controller's input to DDP. V2 boards have no DDP: use the preset sacn-node for them.",
  },
  espixelstick: {
    name: 'ESPixelStick, firmware 4',
    settings: { protocol: 'ddp' },
    notes: 'Choose DDP as its input and patch from address 1. It shows data as it arrives and ignores sync.',
  },
  pixlite: {
    name: 'Advatek PixLite',
    settings: { protocol: 'sacn' },
    notes:
      'It listens for sACN until told otherwise, and goes dark after a few seconds of silence unless that ' +
      'is turned off. Over Art-Net it would show universe 0 as 1.',
  },
  alphapix: {
    name: 'HolidayCoro AlphaPix',
    settings: { protocol: 'sacn', pacing: { packets: 20, gapSeconds: 0.002 } },
    notes: 'Older units lose packets in a long burst, so this pauses after every 20 universes.',
  },
  'artnet-node': {
    name: 'Art-Net to DMX gateway',
    settings: { protocol: 'artnet' },
    notes:
      'Keep the frame rate at 44 or less. discover_artnet_nodes gives its universes as numbered on the wire, ' +
      'which its display may count from 1.',
  },
  'sacn-node': {
    name: 'sACN to DMX gateway',
    settings: { protocol: 'sacn' },
    notes: 'Keep the frame rate at 44 or less. Of several senders, the one with the highest priority wins.',
  },
};

export const OUTPUT_PRESETS = Object.entries(PRESETS).map(([id, preset]) => ({
  id: id as OutputPresetId,
  ...preset,
}));

type Fields = Omit<Output, 'id'>;

/** Fills in from the preset what `given` leaves out. */
export function withPreset(
  id: OutputPresetId | undefined,
  given: Omit<Fields, 'protocol'> & Partial<Pick<Fields, 'protocol'>>,
): Fields {
  const settings = id && PRESETS[id].settings;
  const protocol = given.protocol ?? settings?.protocol;
  if (!protocol) {
    throw invalidField('protocol', 'is missing', 'Give one, or a preset from list_dmx_output_presets.');
  }
  if (settings && settings.protocol !== protocol) {
    throw invalidField('protocol', `the preset ${id} uses ${settings.protocol}`, 'Leave out one of the two.');
  }
  return { ...settings, ...given, protocol };
}
