import { cueWithId } from '../cues/lookup.ts';
import { PROTOCOLS } from '../formats/packets/protocols.ts';
import { writeColor } from '../palettes/colors.ts';
import { invalidField } from '../refusal.ts';
import type { State } from '../state.ts';
import type { Step } from './actions.ts';
import { choiceCalled } from './choices.ts';
import type { Command } from './schema.ts';
import { DESK_FOOTPRINT, type DmxInputSettings } from './settings-schema.ts';

/** Offsets from the start address. The dimmer has two channels, and each of four colours three. */
export const CHANNEL = { dimmer: 0, cueHundreds: 2, cue: 3, speed: 4, hue: 5, palette: 6, colors: 7 };
export const DESK_COLORS = 4;
/** From this value on, the palette channel takes one, two, three or four of the desk's colours. */
export const FIRST_COLOR_MODE = 256 - DESK_COLORS;
export const NORMAL_SPEED_AT = 128;
export const FASTEST = 4;

export function checkDeskUniverse({ protocol, universe }: DmxInputSettings): void {
  const { label, universes } = PROTOCOLS[protocol];
  const { first, last } = universes!;
  if (universe >= first && universe <= last) return;
  throw invalidField('dmxInput.universe', `${label} has ${first} to ${last}`, 'Give the number on the wire.');
}

interface Reading {
  dimmer: number;
  /** In these, 0 asks for nothing. */
  cue: number;
  speed: number;
  hue: number;
  /** A position, or colours with spaces between them. */
  palette: number | string;
}

const UNHEARD: Reading = { dimmer: NaN, cue: 0, speed: 0, hue: 0, palette: 0 };

function read(channels: Uint8Array): Reading {
  const at = (offset: number) => channels[offset] ?? 0;
  const count = at(CHANNEL.palette) - FIRST_COLOR_MODE + 1;
  const colors = Array.from({ length: count > 0 ? Math.max(2, count) : 0 }, (_, index) =>
    writeColor([0, 1, 2].map((part) => at(CHANNEL.colors + 3 * (index % count) + part) / 255)),
  );
  return {
    dimmer: (at(CHANNEL.dimmer) * 256 + at(CHANNEL.dimmer + 1)) / 65535,
    cue: at(CHANNEL.cueHundreds) * 100 + at(CHANNEL.cue),
    speed: at(CHANNEL.speed),
    hue: at(CHANNEL.hue),
    palette: colors.join(' ') || at(CHANNEL.palette),
  };
}

function speedAt(value: number): number {
  if (value === 0) return 1;
  if (value <= NORMAL_SPEED_AT) return (value - 1) / (NORMAL_SPEED_AT - 1);
  return 1 + ((FASTEST - 1) * (value - NORMAL_SPEED_AT)) / (255 - NORMAL_SPEED_AT);
}

const setGlobals = (input: Command['input']): Command => ({ operation: 'set_globals', input });
const cueLook = ({ show, live }: State) => cueWithId(show, live.deck.cue)?.contents;

function paletteCommands(state: State, palette: Reading['palette']): Command[] {
  const withColors = (colors: string[], fadeSeconds?: number) => [
    { operation: 'set_palette_colors', input: { colors, fadeSeconds } },
  ];
  // The desk does its own fades.
  if (typeof palette === 'string') return withColors(palette.split(' '), 0);
  const wanted =
    palette === 0 ? cueLook(state)?.palette : choiceCalled(state, 'palette', String(palette))?.id;
  if (typeof wanted === 'string') return [{ operation: 'activate_palette', input: { id: wanted } }];
  return wanted ? withColors(wanted) : [];
}

/** Ledloom as a desk's fixture. A channel acts when it changes, so other controls work in between. */
export class Desk {
  private last = UNHEARD;
  private first = true;

  /** `channels` begins at the start address. */
  hear(channels: Uint8Array): Step[] {
    const [was, is, first] = [this.last, read(channels.subarray(0, DESK_FOOTPRINT)), this.first];
    [this.last, this.first] = [is, false];
    const fires = is.cue !== was.cue && is.cue !== 0;
    // A cue brings its own hue and palette, over which the desk's are laid again.
    const due = (name: 'hue' | 'palette') => is[name] !== was[name] || (fires && is[name] !== 0);
    const steps: Step[] = [];
    const add = (fader: string | undefined, commands: Step['commands']) => steps.push({ fader, commands });

    if (is.dimmer !== was.dimmer) add('dimmer', () => [setGlobals({ dimmer: is.dimmer })]);
    if (is.speed !== was.speed) add('speed', () => [setGlobals({ speed: speedAt(is.speed) })]);
    if (fires) {
      // After a restart, the desk's cue is usually the one that is showing.
      const showing = ({ show, live }: State) => first && cueWithId(show, live.deck.cue)?.number === is.cue;
      add(undefined, (state) => (showing(state) ? [] : [{ operation: 'go_cue', input: { number: is.cue } }]));
    }
    if (due('hue')) {
      const hue = (state: State) => (is.hue ? (is.hue * 360) / 256 : (cueLook(state)?.composition.hue ?? 0));
      add('hue', (state) => [setGlobals({ hue: hue(state) })]);
    }
    if (due('palette')) add('palette', (state) => paletteCommands(state, is.palette));
    return steps;
  }

  /** When the desk returns, its dimmer and speed count again, and its cue only if that has changed. */
  fallSilent(behaviour: DmxInputSettings['onSilence']): Step[] {
    const speed = this.last.speed !== 0 && { speed: 1 };
    this.last = { ...this.last, dimmer: NaN, speed: speed ? NaN : 0 };
    if (behaviour === 'hold') return [];
    return [{ commands: () => [setGlobals(behaviour === 'dark' ? { dimmer: 0 } : { dimmer: 1, ...speed })] }];
  }
}
