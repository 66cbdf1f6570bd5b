import type { FixtureType } from '../../fixture-types/schema.ts';
import { Refusal } from '../../refusal.ts';
import { gdtfReader } from '../fixture-types/gdtf.ts';
import type { ImportFile } from '../import/file.ts';
import type { Reader } from '../import/reader.ts';
import type { Unmapped } from '../import/schema.ts';
import { UNIVERSE_CHANNELS } from '../packets/protocol.ts';
import { childAt, childrenAt, type XmlElement } from '../xml.ts';
import type { ReadFixture, Vector } from './setup.ts';

const SCENE = 'GeneralSceneDescription.xml';

/** From an object's own coordinates to the scene's. */
type Transform = (point: Vector) => Vector;

export const mvrReader: Reader = {
  format: 'MVR',
  accepts: (file) => file.zip?.some(({ name }) => name.toLowerCase() === SCENE.toLowerCase()) ?? false,
  read(file) {
    const unmapped: Unmapped[] = [];
    const types = new EmbeddedTypes(file, unmapped);
    const fixtures: ReadFixture[] = [];

    function visit(element: XmlElement, outer: Transform | undefined, groups: string[]): void {
      const name = element.attributes.name?.trim();
      const toScene = outer && transformOf(element, outer);
      const spec = childAt(element, 'GDTFSpec')?.text ?? '';
      const [first, ...others] = readAddresses(element);
      // Trusses, screens and projectors can have DMX too.
      if (element.name === 'Fixture' || first) {
        const number = childAt(element, 'FixtureID')?.text;
        const label = name || spec || element.name;
        const fixture: ReadFixture = {
          name: label,
          source: number && number !== '0' ? `Fixture ID ${number}` : undefined,
          type: {
            own: types.indexOf(spec),
            name: spec.replace(/\.gdtf$/i, '') || label,
            mode: childAt(element, 'GDTFMode')?.text,
          },
          output: 0,
          groups,
        };
        if (toScene) {
          const [origin, metreAlong] = [inMetres(toScene([0, 0, 0])), inMetres(toScene([1000, 0, 0]))];
          fixture.position = origin;
          fixture.axis = metreAlong.map((value, axis) => value - origin[axis]!) as Vector;
        } else unmapped.push({ item: label, reason: 'Its position is not a matrix of 12 numbers.' });
        if (first) fixture.address = absoluteAddress(first);
        if (first && !fixture.address) fixture.whyUnpatched = `"${first}" is not a DMX address`;
        if (others.length > 0) {
          const reason = `Its channels follow on from its first address; its other DMX breaks are at ${others.join(', ')}.`;
          unmapped.push({ item: label, reason });
        }
        fixtures.push(fixture);
      }
      const isGroup = name && name !== 'None' && ['Layer', 'GroupObject'].includes(element.name);
      for (const child of childAt(element, 'ChildList')?.children ?? []) {
        visit(child, toScene, isGroup ? [...groups, name] : groups);
      }
    }

    for (const layer of childrenAt(file.entry(SCENE)!.xml, 'Scene', 'Layers', 'Layer')) {
      visit(layer, (point) => point, []);
    }
    const outputs = [{ universeSize: UNIVERSE_CHANNELS }];
    return { fixtureTypes: types.list, fixtures, outputs, mayBePlan: true, unmapped };
  },
};

const inMetres = ([x, y, z]: Vector): Vector => [x / 1000, -z / 1000, y / 1000];

/** By DMX break. Address 0 stands for a break that is not patched. */
function readAddresses(element: XmlElement): string[] {
  return childrenAt(element, 'Addresses', 'Address')
    .sort((a, b) => Number(a.attributes.break ?? 0) - Number(b.attributes.break ?? 0))
    .map(({ text }) => text.slice(0, 40))
    .filter((text) => !/^[0.]*$/.test(text));
}

function absoluteAddress(text: string): number | undefined {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  const [universe = 0, address = 0] = /^(\d{1,5})\.(\d{1,3})$/.exec(text)?.slice(1).map(Number) ?? [];
  const isValid = universe >= 1 && address >= 1 && address <= UNIVERSE_CHANNELS;
  return isValid ? (universe - 1) * UNIVERSE_CHANNELS + address : undefined;
}

/** The matrix lists the object's three axes and then its origin, in millimetres with z up. */
function transformOf(element: XmlElement, outer: Transform): Transform | undefined {
  const text = childAt(element, 'Matrix')?.text;
  if (!text) return outer;
  const m = text
    .split(/[\s{},]+/)
    .filter(Boolean)
    .map(Number);
  if (m.length !== 12 || !m.every(Number.isFinite)) return undefined;
  return ([x, y, z]) =>
    outer([0, 1, 2].map((i) => x * m[i]! + y * m[3 + i]! + z * m[6 + i]! + m[9 + i]!) as Vector);
}

/** Reads each GDTF file of the archive when a fixture first names it. */
class EmbeddedTypes {
  readonly list: FixtureType[] = [];
  readonly #indices = new Map<string, number | undefined>();

  constructor(
    private readonly archive: ImportFile,
    private readonly unmapped: Unmapped[],
  ) {}

  indexOf(spec: string): number | undefined {
    if (!this.#indices.has(spec)) this.#indices.set(spec, this.#read(spec));
    return this.#indices.get(spec);
  }

  #read(spec: string): number | undefined {
    try {
      const file = this.archive.entry(spec) ?? this.archive.entry(`${spec}.gdtf`);
      if (!file || !gdtfReader.accepts(file)) return undefined;
      const { fixtureTypes, unmapped } = gdtfReader.read(file);
      this.unmapped.push(...unmapped);
      return fixtureTypes[0] && this.list.push(fixtureTypes[0]) - 1;
    } catch (error) {
      if (!(error instanceof Refusal) || this.archive.allowance.spent) throw error;
      this.unmapped.push({ item: spec, reason: error.message });
      return undefined;
    }
  }
}
