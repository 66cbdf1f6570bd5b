import { invalidField } from '../refusal.ts';
import type { Box } from './box-schema.ts';
import { channelMapOf } from './channel-map.ts';
import { placingGroups, selectFixtures } from './groups.ts';
import { regionSchema, type Region } from './layout-schema.ts';
import { frameOf, type Frame } from './regions.ts';
import type { Fixture, Rig } from './schema.ts';

const groupFrame = (rig: Rig, { id }: Fixture) =>
  frameOf(rig.canvas, placingGroups(rig.groups).get(id)?.region);

/** Any frame is a turn, after a flip of its y if `handedness` is -1. */
function turnOf({ rightX, rightY, downX, downY }: Frame) {
  return {
    degrees: (Math.atan2(rightY, rightX) * 180) / Math.PI,
    handedness: Math.sign(rightX * downY - rightY * downX),
  };
}

/** Drops the noise of binary fractions, and the sign of a zero. */
const tidy = (value: number) => Math.round(value * 1e6) / 1e6 + 0;
const withinHalfTurn = (degrees: number) => tidy(degrees + 360 * Math.floor((180 - degrees) / 360));

export function boxOf(rig: Rig, fixture: Fixture): Box {
  const { rotation = 0, flipX = false, flipY = false } = fixture.region ?? {};
  const { degrees, handedness } = turnOf(groupFrame(rig, fixture));
  const groupRegion = placingGroups(rig.groups).get(fixture.id)?.region;
  const { x, y, width, height } = frameOf(rig.canvas, groupRegion, fixture.region);
  return {
    x: tidy(x - width / 2),
    y: tidy(y - height / 2),
    width: tidy(width),
    height: tidy(height),
    rotation: withinHalfTurn(degrees + handedness * rotation),
    flipX,
    flipY: flipY !== handedness < 0,
  };
}

function regionOf(box: Box, outer: Frame): Region {
  const { degrees, handedness } = turnOf(outer);
  // A group that is a line has no room across it.
  const share = (pixels: number, whole: number) => (whole > 0 ? pixels / whole : 0);
  const [dx, dy] = [box.x + box.width / 2 - outer.x, box.y + box.height / 2 - outer.y];
  const rotation = withinHalfTurn(handedness * (box.rotation - degrees));
  return {
    x: share(dx * outer.rightX + dy * outer.rightY + (outer.width - box.width) / 2, outer.width),
    y: share(dx * outer.downX + dy * outer.downY + (outer.height - box.height) / 2, outer.height),
    width: share(box.width, outer.width),
    height: share(box.height, outer.height),
    ...(rotation !== 0 && { rotation }),
    ...(box.flipX && { flipX: true }),
    ...(box.flipY !== handedness < 0 && { flipY: true }),
  };
}

function inBox(fixture: Fixture, box: Box, outer: Frame, path: string): Fixture {
  const { success, data: region } = regionSchema.safeParse(regionOf(box, outer));
  if (success) return { ...fixture, region };
  const message = `Fixture "${fixture.name}" would be far larger than the canvas, or far off it`;
  throw invalidField(path, message, 'Keep it nearer the canvas.');
}

export function placeFixtures(rig: Rig, places: readonly { id: string; box: Box }[]): Rig {
  selectFixtures(rig, { fixtures: places.map(({ id }) => id) });
  const indices = new Map(places.map(({ id }, index) => [id, index]));
  const fixtures = rig.fixtures.map((fixture) => {
    const index = indices.get(fixture.id);
    if (index === undefined) return fixture;
    return inBox(fixture, places[index]!.box, groupFrame(rig, fixture), `fixtures.${index}.box`);
  });
  const next = { ...rig, fixtures };
  channelMapOf(next);
  return next;
}

/** A copy that is in no group and has no patch, `offset` canvas pixels from the original. */
export function copyOf(rig: Rig, fixture: Fixture, [right = 0, down = 0]: number[]): Fixture {
  const { patch: _patch, ...copy } = fixture;
  const box = boxOf(rig, fixture);
  return inBox(copy, { ...box, x: box.x + right, y: box.y + down }, frameOf(rig.canvas), 'offset');
}
