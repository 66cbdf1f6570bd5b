import { findMode, findType } from '../../engine/fixture-types/lookup.ts';
import type { FixtureType, Mode } from '../../engine/fixture-types/schema.ts';
import type { Size } from '../../engine/plan/plan.ts';
import { invalidField } from '../../engine/refusal.ts';
import { changeFixtures, findFixture } from '../../engine/rig/edits.ts';
import { correctGeometry, geometryOf, modeWithPlacesFor } from '../../engine/rig/geometry.ts';
import { layoutPositions, pixelCount } from '../../engine/rig/layouts.ts';
import { mount } from '../../engine/rig/mounting.ts';
import { canvasPositions } from '../../engine/rig/positions.ts';
import { frameOf } from '../../engine/rig/regions.ts';
import type { Rig } from '../../engine/rig/schema.ts';
import type { ListInput } from '../contract/list.ts';
import type { EmitterGeometry, geometryOperations } from '../contract/rig-geometry.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';

const UNIT: Size = { width: 1, height: 1 };
const FIRST_PAGE: ListInput = { offset: 0, limit: 256 };

function checkTarget({ fixture, type, mode }: Partial<Record<'fixture' | 'type' | 'mode', string>>): void {
  if (fixture === undefined ? type !== undefined : (type ?? mode) === undefined) return;
  throw invalidField('fixture', 'Expected either a fixture or a type', 'A mode goes only with a type.');
}

function pointAt(positions: Float64Array, pixel: number, { width, height }: Size): number[] | null {
  const at = (2 * pixel) % positions.length;
  const point = [positions[at]! / width, positions[at + 1]! / height];
  return Number.isNaN(point[0]) ? null : point.map((share) => Number(share.toFixed(5)));
}

function emittersOf(mode: Mode, count: number, positions: Float64Array, page: ListInput) {
  const nameOf = (pixel: number) => mode.emitters[pixel]?.name;
  return pageOf(
    [...Array(count).keys()],
    page,
    (pixel) => `${pixel + 1} ${nameOf(pixel) ?? ''}`,
    (pixel) => ({ pixel: pixel + 1, name: nameOf(pixel), position: pointAt(positions, pixel, UNIT) }),
  );
}

function ofMode(rig: Rig, type: FixtureType, mode: Mode, page: ListInput): EmitterGeometry {
  const { from, layout } = geometryOf(rig.geometries, type, mode);
  const emitters = emittersOf(mode, mode.emitters.length, layoutPositions(layout, UNIT), page);
  return { type: type.id, mode: mode.name, from, ...emitters };
}

function ofFixture(rig: Rig, id: string, input: ListInput): EmitterGeometry {
  const mounted = mount(rig, findFixture(rig, id));
  const { fixture, type, mode, layout, groupRegion } = mounted;
  const positions = layoutPositions(layout, frameOf(rig.canvas, groupRegion, fixture.region));
  const onCanvas = canvasPositions(mounted, rig.canvas);
  const { items, page } = emittersOf(mode, mounted.pixelCount, positions, input);
  return {
    type: type.id,
    mode: mode.name,
    from: fixture.layout ? 'fixture' : geometryOf(rig.geometries, type, mode).from,
    items: items.map((item) => ({ ...item, canvasPosition: pointAt(onCanvas, item.pixel - 1, rig.canvas) })),
    page,
  };
}

export const geometryHandlers: Handlers<typeof geometryOperations> = {
  get_emitter_geometry(state, input) {
    checkTarget(input);
    if (input.fixture !== undefined) return ofFixture(state.rig, input.fixture, input);
    const type = findType(state, input.type!);
    return ofMode(state.rig, type, findMode(type, input.mode), input);
  },

  set_emitter_geometry(state, { layout, ...target }) {
    checkTarget(target);
    if (target.fixture !== undefined) {
      const fixture = findFixture(state.rig, target.fixture);
      const { type, pixelCount: count } = mount(state.rig, fixture);
      if (type.pixel && layout && pixelCount(layout) !== count) {
        const message = `It has ${pixelCount(layout)} places, and the fixture ${count} pixels`;
        throw invalidField('layout', message, 'update_fixture changes the count, and with it the channels.');
      }
      const rig = changeFixtures(state.rig, [fixture], { layout });
      return { state: { ...state, rig }, result: ofFixture(rig, fixture.id, FIRST_PAGE) };
    }
    const type = findType(state, target.type!);
    const mode = target.mode === undefined ? undefined : findMode(type, target.mode);
    const shown = layout ? modeWithPlacesFor(layout, type, mode) : (mode ?? type.modes[0]!);
    const rig = { ...state.rig, geometries: correctGeometry(state.rig.geometries, type, mode, layout) };
    return { state: { ...state, rig }, result: ofMode(rig, type, shown, FIRST_PAGE) };
  },
};
