import { childrenAt, type XmlElement } from '../xml.ts';
import { broken, checkCount } from './assemble.ts';
import { Cells, type Cell, type Lamp } from './cells.ts';

const MAX_INSTANCES = 100_000;
const MAX_DEPTH = 50;
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** One use of a geometry. One that references repeat has several. */
export interface Instance {
  /** The references that lead to it, outermost first. */
  references: XmlElement[];
  cell?: Cell;
}

interface Visit {
  name: string;
  label: string;
  references: XmlElement[];
  /** Its beams are these of the whole list. */
  first: number;
  end: number;
}

/** Walks a mode's geometry, following references, and gives the instances of each geometry by its name. */
export function instancesOf(geometries: XmlElement[], rootName: string | undefined): Map<string, Instance[]> {
  const tops = new Map(geometries.map((geometry) => [geometry.attributes.Name, geometry]));
  const beams: number[][] = [];
  const visits: Visit[] = [];
  const walk = (element: XmlElement, outer: number[], references: XmlElement[], depth: number) => {
    const matrix = product(outer, matrixOf(element));
    const { Name: own = '', Geometry: target } = element.attributes;
    const isReference = element.name === 'GeometryReference';
    const geometry = isReference ? tops.get(target) : element;
    if (!geometry)
      throw broken(`"${own}" refers to the geometry "${target}", which the file does not define.`);
    if (depth > MAX_DEPTH) throw broken(`The geometry "${own}" contains itself.`);
    const inner = isReference ? [...references, element] : references;
    const first = beams.length;
    if (geometry.name === 'Beam') beams.push([matrix[3]!, matrix[7]!, matrix[11]!]);
    for (const child of geometry.children)
      if ('Name' in child.attributes) walk(child, matrix, inner, depth + 1);
    // Pixels are often drawn without a beam, and must still be told apart.
    if (isReference && beams.length === first) beams.push([matrix[3]!, matrix[7]!, matrix[11]!]);
    const label = inner.at(-1)?.attributes.Name ?? own;
    visits.push({ name: geometry.attributes.Name ?? '', label, references: inner, first, end: beams.length });
    if (isReference) visits.push({ ...visits.at(-1)!, name: own, references });
    checkCount(visits.length, MAX_INSTANCES, 'geometries');
  };
  const root = tops.get(rootName) ?? geometries[0];
  if (root) walk(root, IDENTITY, [], 0);

  const lamps = flattened(beams);
  const cells = new Cells();
  const instances = new Map<string, Instance[]>();
  for (const { name, label, references, first, end } of visits) {
    const instance = { references, cell: cells.of(`${first} ${end}`, lamps.slice(first, end), label) };
    if (!instances.get(name)?.push(instance)) instances.set(name, [instance]);
  }
  return instances;
}

/** The break that a channel lies in at this instance, and how far the references move it. */
export function breakOf({ references }: Instance, stated: string): { dmxBreak: number; shift: number } {
  let dmxBreak = stated;
  let shift = 0;
  for (const reference of [...references].reverse()) {
    const breaks = childrenAt(reference, 'Break').map(({ attributes }) => attributes);
    const chosen =
      dmxBreak === 'Overwrite' ? breaks.at(-1) : breaks.find(({ DMXBreak = '1' }) => DMXBreak === dmxBreak);
    if (!chosen) continue;
    dmxBreak = chosen.DMXBreak ?? '1';
    const [address, universe = 1] = (chosen.DMXOffset ?? '1').split('.').map(Number).reverse();
    shift += (universe - 1) * 512 + address! - 1;
  }
  return { dmxBreak: Number(dmxBreak) || 1, shift };
}

/** Row by row, with the translation in the last column. */
function matrixOf({ attributes }: XmlElement): number[] {
  const numbers = attributes.Position?.match(/[^{},\s]+/g)?.map(Number);
  return numbers?.length === 16 && numbers.every((number) => Math.abs(number) < 1e4) ? numbers : IDENTITY;
}

function product(a: number[], b: number[]): number[] {
  return a.map((_, at) =>
    [0, 1, 2, 3].reduce((sum, k) => sum + a[at - (at % 4) + k]! * b[k * 4 + (at % 4)]!, 0),
  );
}

/** Drops the axis along which the beams spread least. Y points away and Z up, where a lamp's y points down. */
function flattened(beams: number[][]): Lamp[] {
  const [x, y, z] = [0, 1, 2].map((axis) => {
    const values = beams.map((beam) => beam[axis]!).sort((a, b) => a - b);
    return values.at(-1)! - values[0]!;
  }) as [number, number, number];
  const [across, up] = x < y && x < z ? [1, 2] : [0, y > z ? 1 : 2];
  return beams.map((beam) => ({ x: beam[across]!, y: -beam[up]! }));
}
