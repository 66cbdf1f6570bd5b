import { MAX_MODE_CHANNELS } from '../../fixture-types/schema.ts';
import { broken, checkCount } from './assemble.ts';
import { Cells, type Cell, type Lamp } from './cells.ts';
import type { OflConstraints, OflInsert, OflMatrix } from './ofl-schema.ts';

const MAX_GROUPS = 500;
const AXES = ['x', 'y', 'z'] as const;
type Axis = (typeof AXES)[number];

/** Positions count from 1. */
type Pixel = Record<Axis, number> & { key: string; lamp: Lamp };

/** The pixels and pixel groups of an Open Fixture Library fixture, by their keys. */
export class PixelMatrix {
  readonly cells = new Map<string, Cell | undefined>();
  private readonly pixels: Pixel[];
  private readonly groupKeys: string[];

  constructor(matrix: OflMatrix | undefined) {
    const layers = matrix?.pixelKeys ?? (matrix?.pixelCount ? numberedKeys(matrix.pixelCount) : []);
    const height = layers[0]?.length ?? 0;
    // A flat picture has no depth, so each layer goes below the one before.
    this.pixels = layers.flatMap((rows, z) =>
      rows.flatMap((row, y) =>
        row.flatMap((key, x) =>
          key === null ? [] : { key, x: x + 1, y: y + 1, z: z + 1, lamp: { x, y: y + z * height } },
        ),
      ),
    );
    this.groupKeys = [...(matrix?.pixelGroups.keys() ?? [])];
    checkCount(this.pixels.length, MAX_MODE_CHANNELS, 'pixels');
    checkCount(this.groupKeys.length, MAX_GROUPS, 'pixel groups');
    const cells = new Cells();
    const add = (key: string, members: Pixel[]) => {
      const identity = JSON.stringify(members.map((pixel) => pixel.key));
      this.cells.set(
        key,
        cells.of(
          identity,
          members.map(({ lamp }) => lamp),
          key,
        ),
      );
    };
    for (const pixel of this.pixels) add(pixel.key, [pixel]);
    for (const [key, group] of matrix?.pixelGroups ?? []) add(key, this.pixels.filter(memberTest(group)));
  }

  keysFor(repeatFor: OflInsert['repeatFor']): string[] {
    if (Array.isArray(repeatFor)) return repeatFor;
    const order = repeatFor.slice('eachPixel'.length).toLowerCase();
    if (order === 'group') return this.groupKeys;
    if (order === 'abc')
      return this.pixels.map(({ key }) => key).sort(new Intl.Collator('en', { numeric: true }).compare);
    const [fast, middle, slow] = [...order] as [Axis, Axis, Axis];
    const sorted = [...this.pixels].sort(
      (a, b) => a[slow] - b[slow] || a[middle] - b[middle] || a[fast] - b[fast],
    );
    return sorted.map(({ key }) => key);
  }
}

/** "3" along one axis, "(2, 1)" on two and "(2, 1, 4)" on three. */
function numberedKeys(counts: [number, number, number]): string[][][] {
  const [columns, rows, layers] = counts;
  checkCount(columns * rows * layers, MAX_MODE_CHANNELS, 'pixels');
  const upTo = (length: number) => Array.from({ length }, (_, index) => index + 1);
  const keyOf = (position: number[]) => {
    const used = position.filter((_, axis) => counts[axis]! > 1);
    return used.length > 1 ? `(${used.join(', ')})` : String(used[0] ?? 1);
  };
  return upTo(layers).map((z) => upTo(rows).map((y) => upTo(columns).map((x) => keyOf([x, y, z]))));
}

function memberTest(group: 'all' | string[] | OflConstraints): (pixel: Pixel) => boolean {
  if (group === 'all') return () => true;
  if (Array.isArray(group)) {
    const keys = new Set(group);
    return ({ key }) => keys.has(key);
  }
  const tests = [
    ...AXES.flatMap((axis) =>
      (group[axis] ?? []).map(positionTest).map((test) => (pixel: Pixel) => test(pixel[axis])),
    ),
    ...(group.name ?? []).map(namePattern).map((pattern) => (pixel: Pixel) => pattern.test(pixel.key)),
  ];
  return (pixel) => tests.every((test) => test(pixel));
}

function positionTest(constraint: string): (position: number) => boolean {
  const [, sign, bound] = /^([<>]?)=(\d+)$/.exec(constraint) ?? [];
  if (bound)
    return (at) =>
      at === Number(bound) || (sign === '<' ? at < Number(bound) : sign === '>' && at > Number(bound));
  const spelled = constraint.replace(/^even$/, '2n').replace(/^odd$/, '2n+1');
  const [, step, remainder = 0] = /^(\d+)n(?:\+(\d+))?$/.exec(spelled) ?? [];
  if (!step) throw broken(`"${constraint}" is not a constraint of a pixel group.`);
  return (at) => at % Number(step) === Number(remainder);
}

/** Repeated groups and long runs of repeats can take for ever to match, and no real file needs them. */
function namePattern(source: string): RegExp {
  const simple = source.length <= 64 && !/\)[*+{]/.test(source) && source.split(/[*+{?]/).length <= 4;
  try {
    if (simple) return new RegExp(source);
  } catch {
    // Refused below, like one that is too intricate.
  }
  throw broken(
    `The pixel group pattern "${source.slice(0, 64)}" is invalid or too intricate. List its pixels.`,
  );
}
