import { attributeNameSchema, type AttributeName, type Target } from '../direct/schema.ts';
import { personalitiesOf, unplayable } from '../direct/settings.ts';
import { describeTarget, fixturesOf, storedTarget } from '../direct/targets.ts';
import type { Rig } from '../rig/schema.ts';
import { addressOf, byName, partsOf } from './address.ts';

export const RIG_ROOTS = ['fixture', 'group', 'tag'];

type LevelName = Exclude<AttributeName, 'color' | 'channels'>;
export const LEVEL_NAMES: LevelName[] = attributeNameSchema.exclude(['color', 'channels']).options;

/** One attribute of a fixture, group or tag. */
export interface AttributeAddress {
  /** By name, so that it travels between rigs. */
  address: string;
  target: Target;
  attribute: LevelName;
}

/** Reads an address under one of `RIG_ROOTS`, or says why it is malformed. This rig need not have the target. */
export function readAttributeAddress(rig: Rig, address: string, id?: string): AttributeAddress | string {
  const [first = '', name = '', last = '', ...extra] = partsOf(address);
  const root = first.toLowerCase() as 'fixture' | 'group' | 'tag';
  const attribute = name && extra.length === 0 ? byName(LEVEL_NAMES, last, (each) => each) : undefined;
  if (!attribute) return `it must be ${root}/NAME/ATTRIBUTE, with one of ${LEVEL_NAMES.join(', ')}`;
  const target = storedTarget(rig, { [root]: name, id });
  // A name that several share would lose the one that was meant by its id.
  const unique = storedTarget(rig, { [root]: target[root] }).id === target.id;
  return { address: addressOf(root, unique ? target[root]! : name, attribute), target, attribute };
}

/** Why this rig cannot play it, if so. */
export function attributeFault(rig: Rig, { target, attribute }: AttributeAddress): string | undefined {
  const fixtures = fixturesOf(rig, target);
  if (fixtures.length === 0) return `no fixture answers to ${describeTarget(target)}`;
  const missing = unplayable({ [attribute]: 0 }, personalitiesOf(rig, fixtures));
  return missing.length > 0 ? `there is no ${attribute} on ${describeTarget(target)}` : undefined;
}
