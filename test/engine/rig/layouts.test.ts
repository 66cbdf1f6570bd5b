import { describe, expect, test } from 'vitest';
import { compileRig } from '../../../engine/rig/compile.ts';
import { layoutSchema } from '../../../engine/rig/layout-schema.ts';
import { rigSchema } from '../../../engine/rig/schema.ts';
import { rigOf, strip } from '../../support/rigs.ts';

function ledsOf(fields, [width, height], groups = []) {
  const rig = rigOf([], [strip('a', 1, undefined, fields)], { width, height });
  return compileRig(rigSchema.parse({ ...rig, groups })).leds;
}

function pixelsOf(...args) {
  const { count, words } = ledsOf(...args);
  return Array.from({ length: count }, (_, led) => `${words[4 * led]},${words[4 * led + 1]}`).join(' ');
}

const points = (text, fields = {}) => ({
  kind: 'points',
  points: text.split(' ').map((point) => point.split(',').map(Number)),
  ...fields,
});

describe('grids', () => {
  test.each([
    ['top-left', 'rows', '0,0 1,0 2,0 0,1 1,1 2,1'],
    ['top-right', 'rows', '2,0 1,0 0,0 2,1 1,1 0,1'],
    ['bottom-left', 'rows', '0,1 1,1 2,1 0,0 1,0 2,0'],
    ['bottom-right', 'rows', '2,1 1,1 0,1 2,0 1,0 0,0'],
    ['top-left', 'serpentine', '0,0 1,0 2,0 2,1 1,1 0,1'],
    ['top-right', 'serpentine', '2,0 1,0 0,0 0,1 1,1 2,1'],
    ['bottom-left', 'serpentine', '0,1 1,1 2,1 2,0 1,0 0,0'],
    ['bottom-right', 'serpentine', '2,1 1,1 0,1 0,0 1,0 2,0'],
    ['top-left', 'columns', '0,0 0,1 1,0 1,1 2,0 2,1'],
    ['top-right', 'columns', '2,0 2,1 1,0 1,1 0,0 0,1'],
    ['bottom-left', 'serpentine-columns', '0,1 0,0 1,0 1,1 2,1 2,0'],
    ['bottom-right', 'serpentine-columns', '2,1 2,0 1,0 1,1 0,1 0,0'],
  ])('from %s wired in %s', (start, wiring, expected) => {
    expect(pixelsOf({ layout: { kind: 'grid', columns: 3, rows: 2, start, wiring } }, [3, 2])).toBe(expected);
  });

  test('a coarse one samples the centre of each cell', () => {
    const centres = Array.from({ length: 96 }, (_, column) => `${10 + 20 * column},540`);
    expect(pixelsOf({ layout: { kind: 'grid', columns: 96, rows: 1 } }, [1920, 1080])).toBe(
      centres.join(' '),
    );
  });

  test('panels have a chain, a wiring and a rotation of their own', () => {
    const panel = { columns: 2, rows: 2, wiring: 'serpentine' };
    const layout = {
      kind: 'panels',
      columns: 2,
      rows: 2,
      wiring: 'serpentine',
      panel,
      rotations: [0, 90, 180],
    };
    expect(pixelsOf({ layout }, [4, 4])).toBe(
      '0,0 1,0 1,1 0,1 3,0 3,1 2,1 2,0 3,3 2,3 2,2 3,2 0,2 1,2 1,3 0,3',
    );
  });

  test('a long panel stands upright when turned', () => {
    const layout = { kind: 'panels', columns: 2, rows: 1, panel: { columns: 3, rows: 1 }, rotations: [270] };
    expect(pixelsOf({ layout }, [2, 3])).toBe('0,2 0,1 0,0 1,2 1,1 1,0');
  });
});

const CORNERS = points('0,0 1,0 1,1 0,1').points;

test.each([
  [{ kind: 'strip', count: 4 }, '25,50 75,50 125,50 175,50'],
  [{ kind: 'strip', count: 3, from: [1, 1], to: [0.5, 0] }, '199,99 150,50 100,0'],
  [{ kind: 'strip', count: 1, from: [0, 0], to: [0.5, 0] }, '50,0'],
  [{ kind: 'polyline', count: 4, corners: CORNERS.slice(0, 3) }, '0,0 100,0 199,0 199,99'],
  [{ kind: 'polyline', count: 6, corners: CORNERS, closed: true }, '0,0 100,0 199,0 199,99 100,99 0,99'],
  [{ kind: 'ring', count: 4 }, '100,0 150,50 100,99 50,50'],
  [{ kind: 'ring', count: 4, startAngle: 90, counterclockwise: true }, '150,50 100,0 50,50 100,99'],
  [{ kind: 'arc', count: 3, startAngle: 270, sweep: 180 }, '50,50 100,0 150,50'],
  [points('0,0 0.145,0.29 1,1'), '0,0 29,29 199,99'],
  [points('-5,10 5,20 0,15', { fit: 'stretch' }), '0,0 199,99 100,50'],
  [points('-5,10 5,20 0,15', { fit: 'contain' }), '50,0 150,99 100,50'],
  [points('3,7 9,7', { fit: 'contain' }), '0,50 199,50'],
  [points('0.1,0.2,0.3'), '20,20'],
  [points('0.1,0.2,0.3', { projection: 'top' }), '20,70'],
  [points('0.1,0.2,0.3', { projection: 'side' }), '60,20'],
  [points('0.5,0,0 1,1,0.5 0,0.5,0.5 0.5,1,1', { projection: 'cylinder' }), '100,0 150,99 50,50 199,99'],
  [points('0.5,0,0.5 1,0.5,0.5 0,1,0.5', { projection: 'sphere' }), '100,0 150,50 50,75'],
])('%j on 200 × 100', (layout, expected) => expect(pixelsOf({ layout }, [200, 100])).toBe(expected));

test('every pixel edge of a wide canvas stays in its own pixel', () => {
  const layout = { kind: 'points', points: Array.from({ length: 1921 }, (_, x) => [x / 1921, 0]) };
  expect(pixelsOf({ layout }, [1921, 1])).toBe(layout.points.map((_, x) => `${x},0`).join(' '));
});

test.each([[[64, 32]], [[0.5]], [[0, 0, 0]], [['0', 0]], [7]])(
  'the point %j is refused by its index',
  (point) => {
    const parsed = layoutSchema.safeParse({ kind: 'points', points: [[0, 0], point] });
    expect(parsed.error.issues.map(({ path }) => path)).toEqual([['points', 1]]);
  },
);

describe('regions', () => {
  const layout = points('0,0 1,0 0,1');
  const box = { x: 0.25, y: 0.4, width: 0.25, height: 0.2 };

  test.each([
    [box, '50,40 99,40 50,59'],
    [{ ...box, flipX: true }, '99,40 50,40 99,59'],
    [{ ...box, flipY: true }, '50,59 99,59 50,40'],
    [{ ...box, rotation: 90 }, '84,25 84,74 65,25'],
    [{ ...box, rotation: 90, flipX: true }, '84,74 84,25 65,74'],
    [{ x: -0.5, y: 0.5 }, '0,50 99,50 0,99'],
  ])('%j', (region, expected) => expect(pixelsOf({ layout, region }, [200, 100])).toBe(expected));

  test("a fixture's lies inside its group's", () => {
    const group = { id: 'g', name: 'G', fixtures: ['a'], region: { x: 0.5, width: 0.5, rotation: 180 } };
    const region = { width: 0.5, height: 0.5 };
    expect(pixelsOf({ layout, region }, [200, 100], [group])).toBe('199,99 150,99 199,50');
  });
});

describe('areas', () => {
  function areasOf(layout, canvas) {
    const { count, words, areas } = ledsOf({ layout, sampling: 'area' }, canvas);
    const box = (led) =>
      `${words[4 * led]},${words[4 * led + 1]}+${areas.sizes.slice(2 * led, 2 * led + 2).join('x')}`;
    return `${Array.from({ length: count }, (_, led) => box(led)).join(' ')} in ${areas.taps}`;
  }

  test("a grid's cells tile the canvas", () => {
    expect(areasOf({ kind: 'grid', columns: 2, rows: 2 }, [24, 10])).toBe(
      '0,0+12x5 12,0+12x5 0,5+12x5 12,5+12x5 in 16',
    );
  });

  test('an LED of a string reaches halfway to the next, within the canvas', () => {
    const layout = { kind: 'strip', count: 3, from: [0, 0.5], to: [0.5, 0.5] };
    expect(areasOf(layout, [32, 32])).toBe('0,12+4x8 4,12+8x8 12,12+8x8 in 8');
  });

  test('plain rigs have no tables of gains or areas', () => {
    expect(Object.keys(ledsOf({ whiteBalance: [1, 1, 1] }, [8, 8]))).toEqual(['count', 'words']);
  });
});

test('a table that reuses the last is the same as one built anew', () => {
  const fixtures = () => [
    strip('a', 300, undefined, { sampling: 'area' }),
    strip('b', 7, undefined, { maxBrightness: 0.5 }),
    strip('c', 9, undefined, { mode: '16-bit' }),
  ];
  const first = rigOf([], fixtures());
  compileRig(first);
  const edited = { ...first, fixtures: [first.fixtures[2], first.fixtures[0]] };
  expect(compileRig(edited).leds).toEqual(compileRig(rigOf([], [fixtures()[2], fixtures()[0]])).leds);
  compileRig(first);
  const canvas = { ...first.canvas, width: 64 };
  expect(compileRig({ ...first, canvas }).leds).toEqual(compileRig(rigOf([], fixtures(), canvas)).leds);
});
