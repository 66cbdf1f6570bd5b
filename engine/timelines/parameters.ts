import { nameUnderKind } from '../content/library.ts';
import { cueWithId } from '../cues/lookup.ts';
import { personalitiesOf, unplayable } from '../direct/settings.ts';
import { fixturesOf } from '../direct/targets.ts';
import type { Look } from '../looks/schema.ts';
import { effectsOf } from '../looks/stages.ts';
import { memoize } from '../memoize.ts';
import { eachInSlices } from '../pacer.ts';
import { addressOf, partsOf } from '../parameters/address.ts';
import { LEVEL_NAMES, readAttributeAddress } from '../parameters/attributes.ts';
import { parametersOfLook } from '../parameters/in-look.ts';
import { LEVEL_RANGE } from '../parameters/range.ts';
import { findParameter, type Parameter, parameterAt } from '../parameters/resolve.ts';
import { MASTER_SLOTS } from '../parameters/slots.ts';
import type { Personality } from '../rig/personality.ts';
import type { Rig } from '../rig/schema.ts';
import type { State } from '../state.ts';
import type { Timeline } from './schema.ts';
import { BLACKOUT, drivesFixtures } from './tracks.ts';

type Named = Omit<Parameter, 'set'> & { owner: string; name: string };

/** Its owner is by default what the address calls it. */
function named(parameter: Omit<Parameter, 'set'>, owner?: string): Named {
  const [root = '', ...rest] = partsOf(parameter.address);
  const spelt = ['master', 'source', 'composition'].includes(root) ? root : rest.shift()!;
  return { ...parameter, owner: owner ?? spelt, name: rest.join(' ') };
}

const ofLook = memoize((look: Look, library: State['library']) => {
  const paths = new Map([...look.layers, ...effectsOf(look)].map(({ id, path }) => [id, path]));
  return parametersOfLook(look, library).map(({ slot, value, stage }) => {
    const path = stage && stage.owner.kind !== 'source' && paths.get(stage.owner.id);
    return named({ ...slot, value }, path ? nameUnderKind(path) : undefined);
  });
});

/** One address may be here several times, with the range that it has in each look. */
function ofMastersAndLooks(state: State, { cues }: Timeline): Named[] {
  const looks = [
    ...new Set(cues.map(({ cue }) => cueWithId(state.show, cue)!.contents)),
    state.live.deck.look,
  ];
  return [
    ...MASTER_SLOTS.filter((slot) => slot !== BLACKOUT).map(({ address }) =>
      named(findParameter(state, address)),
    ),
    ...looks.flatMap((look) => ofLook(look, state.library)),
  ];
}

const levelsOf = memoize(
  (personality: Personality) =>
    new Set(LEVEL_NAMES.filter((name) => unplayable({ [name]: 0 }, [personality]).length === 0)),
);

const ofRig = memoize(async (rig: Rig): Promise<Named[]> => {
  const tags = new Set(rig.fixtures.flatMap(({ tags = [] }) => tags));
  const targets = [
    ...rig.groups.map(({ id, name }) => ['group', id, name] as const),
    ...[...tags].map((tag) => ['tag', tag, tag] as const),
    ...rig.fixtures.map(({ id, name }) => ['fixture', id, name] as const),
  ];
  const parameters = new Map<string, Named>();
  await eachInSlices(targets, ([root, id, owner]) => {
    const levels = personalitiesOf(rig, fixturesOf(rig, { [root]: id })).map((each) => levelsOf(each));
    const found = readAttributeAddress(rig, addressOf(root, id, 'intensity'));
    if (typeof found === 'string') return;
    const stem = found.address.slice(0, -found.attribute.length);
    for (const name of LEVEL_NAMES.filter((each) => levels.some((own) => own.has(each)))) {
      const address = stem + name;
      parameters.getOrInsert(address, { address, value: null, owner, name, ...LEVEL_RANGE });
    }
  });
  return [...parameters.values()];
});

/** What a new track could drive. */
export async function freeParameters(state: State, timeline: Timeline): Promise<Named[]> {
  const taken = new Set(timeline.tracks.map(({ address }) => address));
  return [
    ...ofMastersAndLooks(state, timeline).filter(({ address }) => !taken.has(address) && taken.add(address)),
    ...(await ofRig(state.rig)).filter(({ address }) => !taken.has(address)),
  ];
}

/** What its tracks drive now, each with a range that takes its keyframes if there is one. */
export function drivenParameters(state: State, timeline: Timeline): Named[] {
  const known = ofMastersAndLooks(state, timeline);
  return timeline.tracks.flatMap((track) => {
    if (drivesFixtures(track)) {
      const found = parameterAt(state, track.address);
      return typeof found === 'string' ? [] : named({ ...found, address: track.address });
    }
    const meanings = known.filter(({ address }) => address === track.address);
    const fits = ({ min, max }: Named) => track.keyframes.every(({ value }) => value >= min && value <= max);
    return meanings.find(fits) ?? meanings[0] ?? [];
  });
}
