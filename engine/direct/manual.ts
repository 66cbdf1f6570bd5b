import { checkOpaqueColor } from '../palettes/colors.ts';
import { invalidField, Refusal } from '../refusal.ts';
import type { Rig } from '../rig/schema.ts';
import type { State } from '../state.ts';
import { attributeNameSchema, MAX_SETTINGS } from './schema.ts';
import type { AttributeName, Direct, Selector, Setting } from './schema.ts';
import { controlsFor, namesIn, personalitiesOf, unplayable, without, withSetting } from './settings.ts';
import { describeTarget, findTarget, fixturesOf, selectsAnything } from './targets.ts';

export function withDirect(state: State, direct: Direct): State {
  return direct === state.live.direct ? state : { ...state, live: { ...state.live, direct } };
}

/** The attributes set by hand, as a scene stores them. */
export function captured({ manual }: Direct): Setting[] {
  return manual.map(({ fadeSeconds: _, ...setting }) => setting);
}

export function setAttributes(direct: Direct, rig: Rig, setting: Setting, fadeSeconds: number): Direct {
  const { attributes } = setting;
  const personalities = personalitiesOf(rig, fixturesOf(rig, setting));
  const missing = unplayable(attributes, personalities);
  if (missing.length > 0 || namesIn(attributes).length === 0) {
    const offered = attributeNameSchema.options.filter(
      (name) => name === 'intensity' || personalities.some((each) => controlsFor(each, name).length > 0),
    );
    const problem =
      missing.length > 0
        ? `there is no ${missing.join(', ')} on ${describeTarget(setting)}`
        : 'give at least one';
    throw invalidField(
      'attributes',
      problem,
      `It has ${offered.join(', ')}. get_fixture_type names its channels.`,
    );
  }
  if (attributes.color !== undefined) checkOpaqueColor(attributes.color, 'attributes.color');
  return withManual(direct, withSetting(direct.manual, { ...setting, fadeSeconds }), fadeSeconds);
}

export function releaseAttributes(
  direct: Direct,
  rig: Rig,
  selector: Selector,
  names: readonly AttributeName[],
  fadeSeconds: number,
): Direct {
  const chosen = selectsAnything(selector) ? new Set(findTarget(rig, selector).fixtures) : undefined;
  const manual = direct.manual.flatMap((setting) => {
    const left = without(setting.attributes, names);
    const covered = fixturesOf(rig, setting);
    const spared = chosen ? covered.filter((fixture) => !chosen.has(fixture)) : [];
    const untouched = namesIn(left).length === namesIn(setting.attributes).length;
    if (untouched || (chosen && spared.length === covered.length)) return setting;
    // When only part of a group or tag is released, the rest keep the attributes one by one.
    const attributes = without(setting.attributes, namesIn(left));
    return [
      ...(namesIn(left).length > 0 ? [{ ...setting, attributes: left }] : []),
      ...spared.map(({ id, name }) => ({ fixture: name, id, attributes, fadeSeconds })),
    ];
  });
  return { ...withManual(direct, manual, fadeSeconds), releaseSeconds: fadeSeconds };
}

/** A setting that the change has rewritten counts as new, so it takes the change's fade. */
function withManual(direct: Direct, settings: Direct['manual'], fadeSeconds: number): Direct {
  const unchanged = new Set(direct.manual);
  const manual = settings.map((setting) => (unchanged.has(setting) ? setting : { ...setting, fadeSeconds }));
  if (manual.length <= MAX_SETTINGS) return { ...direct, manual };
  const detail = `At most ${MAX_SETTINGS} settings can be held by hand.`;
  throw new Refusal('LIMIT_EXCEEDED', detail, 'Release some, or set groups and tags.');
}
