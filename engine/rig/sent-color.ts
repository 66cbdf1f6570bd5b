import {
  AMBER_GREEN,
  LEVEL,
  levelOfBytes,
  type Personality,
  type UnitControl,
  type UnitEmitter,
} from './personality.ts';
import type { Attribute } from '../fixture-types/schema.ts';

/** The light of each kind of LED, in shares of the red, green and blue ones. */
const LIGHT: Partial<Record<Attribute, readonly [number, number, number]>> = {
  red: [1, 0, 0],
  green: [0, 1, 0],
  blue: [0, 0, 1],
  white: [1, 1, 1],
  warmWhite: [1, 0.7, 0.4],
  coolWhite: [0.8, 0.9, 1],
  amber: [1, AMBER_GREEN, 0],
  lime: [0.5, 1, 0],
  uv: [0.15, 0, 0.5],
  indigo: [0.1, 0, 1],
  cyanLed: [0, 1, 1],
};

/**
 * Writes to `light` the red, green and blue, from 0 to 1, that an emitter gives when its unit's channels are
 * `bytes` from `offset` on. Raised to 1 / gamma, that is the canvas colour again.
 */
export function lightOfBytes(
  { controls, emitters }: Personality,
  emitter: number,
  bytes: ArrayLike<number>,
  offset: number,
  light: Float64Array,
): void {
  const isOwn = (control: UnitControl) => control.emitter === emitter;
  const hasLeds = controls.some((control) => isOwn(control) && control.attribute in LIGHT);
  light.fill(hasLeds || !shines(controls, emitters[emitter]!, bytes, offset) ? 0 : 1);
  let [dimmer, hue, saturation] = [1, 0, 0];
  for (const control of controls) {
    const { attribute, kind, source } = control;
    if (!isOwn(control) && (control.emitter !== undefined || attribute !== 'intensity')) continue;
    const level = levelOfBytes(control, bytes, offset);
    const color = LIGHT[attribute];
    if (color) for (let part = 0; part < 3; part++) light[part]! += color[part]! * level;
    else if (attribute === 'intensity') dimmer *= level;
    else if (kind === 'dead') dimmer = 0;
    else if (source === LEVEL.hue) hue = level;
    else if (source === LEVEL.saturation) saturation = level;
    else if (source !== undefined) light[source - LEVEL.cyan]! *= 1 - level;
  }
  for (let part = 0; part < 3; part++) {
    const away = Math.abs(((hue * 6 + 9 - 2 * part) % 6) - 3);
    const tint = 1 - saturation * Math.min(1, Math.max(0, away - 1));
    light[part] = Math.min(1, light[part]!) * tint * dimmer;
  }
}

/** A lamp with neither dimmer nor colours is lit while its shutter is open. Without one, no light is known of. */
function shines(
  controls: UnitControl[],
  { driven, undimmed }: UnitEmitter,
  bytes: ArrayLike<number>,
  offset: number,
) {
  if (undimmed || driven.length > 0) return true;
  const shutters = controls.filter(
    ({ attribute, closed }) => attribute === 'shutter' && closed !== undefined,
  );
  return shutters.some(({ coarse, closed }) => bytes[offset + coarse] !== closed);
}
