import { ADDITIVE_ATTRIBUTES, SUBTRACTIVE_ATTRIBUTES, type Attribute } from '../fixture-types/schema.ts';
import { LEVEL, type ChannelKind, type UnitControl, type UnitEmitter } from './personality.ts';

const PRIMARIES = ['red', 'green', 'blue'] as const;
const WARM_TO_COOL = ['warmWhite', 'white', 'coolWhite'] as const;
const TINTS = [...SUBTRACTIVE_ATTRIBUTES, 'hue', 'saturation'] as const;

export function kindOf(attribute: Attribute): ChannelKind {
  if (attribute === 'intensity') return 'intensity';
  if (ADDITIVE_ATTRIBUTES.some((additive) => additive === attribute)) return 'light';
  return SUBTRACTIVE_ATTRIBUTES.some((filter) => filter === attribute) ? 'subtractive' : 'other';
}

/**
 * Sets what each control follows. The master goes to one place only: the shared dimmer if there is one, else
 * the emitter's own, else its colours. An emitter with no LEDs of its own gives its brightness to its dimmer.
 */
export function assignRoles(controls: UnitControl[], emitterCount: number): UnitEmitter[] {
  const owned = Array.from({ length: emitterCount }, (): UnitControl[] => []);
  const sharedDimmers: UnitControl[] = [];
  for (const control of controls) {
    if (control.emitter !== undefined) owned[control.emitter]!.push(control);
    else if (control.kind === 'intensity') sharedDimmers.push(control);
  }
  for (const dimmer of sharedDimmers) Object.assign(dimmer, { source: LEVEL.full, mastered: true });

  return owned.map((own, index) => {
    const dimmers = own.filter(({ kind }) => kind === 'intensity');
    const lights = own.filter(({ kind }) => kind === 'light');
    const sources = lights.length > 0 ? lightSources(new Set(lights.map(({ attribute }) => attribute))) : {};
    for (const light of lights) light.source = sources[light.attribute] ?? LEVEL.none;
    for (const dimmer of dimmers) {
      Object.assign(dimmer, { source: LEVEL.full, mastered: sharedDimmers.length === 0 });
    }
    const carriers = dimmers.length > 0 || emitterCount > 1 ? dimmers : sharedDimmers;
    if (lights.length === 0) {
      for (const dimmer of carriers) dimmer.source = LEVEL.brightness;
      for (const control of own) {
        const tint = TINTS.find((attribute) => attribute === control.attribute);
        if (tint && control.kind !== 'dead') control.source = LEVEL[tint];
      }
    }
    const driven = [...own, ...(index === 0 ? sharedDimmers : [])].filter(
      ({ source }) => source !== undefined,
    );
    const follows = (...levels: number[]) => driven.some(({ source }) => levels.includes(source!));
    return {
      driven,
      undimmed: dimmers.length + sharedDimmers.length > 0,
      extractsWhite: follows(LEVEL.red, LEVEL.green, LEVEL.blue) && follows(LEVEL.white, LEVEL.warm),
      converts: driven.some(({ source }) => source! > LEVEL.white && source! < LEVEL.none),
      extractsAmber: follows(LEVEL.amber),
      tunable: follows(LEVEL.warm),
      tinted: follows(...TINTS.map((tint) => LEVEL[tint])),
      relative: carriers.length > 0,
    };
  });
}

/** LEDs that are left out, such as UV, stay off. */
function lightSources(has: Set<Attribute>): Partial<Record<Attribute, number>> {
  const colored = PRIMARIES.some((primary) => has.has(primary));
  const whites: Attribute[] = WARM_TO_COOL.filter((white) => has.has(white));
  if (!colored && has.has('amber')) whites.unshift('amber');
  const [warmest, coolest] = [whites[0], whites.at(-1)];
  const sources = colored ? { red: LEVEL.red, green: LEVEL.green, blue: LEVEL.blue, amber: LEVEL.amber } : {};
  if (warmest !== coolest) return { ...sources, [warmest!]: LEVEL.warm, [coolest!]: LEVEL.cool };
  if (!colored) return { [warmest ?? [...has][0]!]: LEVEL.brightness };
  return warmest ? { ...sources, [warmest]: LEVEL.white } : sources;
}
