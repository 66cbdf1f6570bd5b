import { eachInSlices } from '../../engine/pacer.ts';
import { boxOf, copyOf, placeFixtures } from '../../engine/rig/boxes.ts';
import { channelMapOf } from '../../engine/rig/channel-map.ts';
import { addFixtures, findFixture } from '../../engine/rig/edits.ts';
import { requireFixtures } from '../../engine/rig/groups.ts';
import { canvasPositions } from '../../engine/rig/positions.ts';
import type { Fixture } from '../../engine/rig/schema.ts';
import { tryPatch } from '../../engine/rig/try-patch.ts';
import { nameSchema } from '../../engine/show/text-schema.ts';
import { MAX_PLACEMENT_LEDS, type placementOperations } from '../contract/rig-placement.ts';
import type { Handlers } from './handler.ts';

const named = ({ id, name }: Fixture) => ({ id, name });

/** Gives "Tube 4" for "Tube" or "Tube 1", if 3 is the highest so far. */
function numberer(fixtures: Fixture[]): (name: string) => string {
  const split = (name: string) => {
    const [, stem = name, number = '1'] = /^(.+) (\d{1,9})$/.exec(name) ?? [];
    return { stem: stem.slice(0, nameSchema.maxLength! - 11), number: Number(number) };
  };
  const highest = new Map<string, number>();
  for (const { stem, number } of fixtures.map(({ name }) => split(name)))
    highest.set(stem, Math.max(number, highest.get(stem) ?? 0));
  return (name) => {
    const { stem } = split(name);
    highest.set(stem, highest.get(stem)! + 1);
    return `${stem} ${highest.get(stem)}`;
  };
}

export const placementHandlers: Handlers<typeof placementOperations> = {
  async get_placement({ rig }) {
    const mounts = channelMapOf(rig).fixtures.map(({ mounted }) => mounted);
    const givenAt = (every: number) =>
      mounts.reduce((sum, { pixelCount }) => sum + Math.ceil(pixelCount / every), 0);
    const every = Math.max(1, Math.ceil(givenAt(1) / MAX_PLACEMENT_LEDS));
    const positions = new Float32Array(2 * givenAt(every));
    let at = 0;
    await eachInSlices(mounts, (mounted) => {
      const own = canvasPositions(mounted, rig.canvas);
      for (let from = 0; from < own.length; from += 2 * every) {
        positions[at++] = own[from]!;
        positions[at++] = own[from + 1]!;
      }
    });
    const fixtures = mounts.map(({ fixture, pixelCount }) => {
      return { ...named(fixture), box: boxOf(rig, fixture), pixelCount, patched: !!fixture.patch };
    });
    return {
      canvas: rig.canvas,
      fixtures,
      every,
      positions: Buffer.from(positions.buffer).toString('base64'),
    };
  },

  place_fixtures: (state, { fixtures }) => ({
    state: { ...state, rig: placeFixtures(state.rig, fixtures) },
    result: { placed: fixtures.length },
  }),

  duplicate_fixtures(state, { offset, ...selection }, context) {
    const nextName = numberer(state.rig.fixtures);
    const copies = requireFixtures(state.rig, selection).map((fixture) => ({
      ...copyOf(state.rig, fixture, offset),
      id: context.newId(),
      name: nextName(fixture.name),
    }));
    const rig = addFixtures(state.rig, copies, state.typeLibrary);
    return { state: { ...state, rig }, result: { fixtures: copies.map(named) } };
  },

  check_patch({ rig }, { id, ...patch }) {
    const { clashes, free } = tryPatch(rig, findFixture(rig, id), patch);
    return { clashes: clashes.map(named), free };
  },
};
