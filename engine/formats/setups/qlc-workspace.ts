import type { Reader } from '../import/reader.ts';
import type { Unmapped } from '../import/schema.ts';
import { UNIVERSE_CHANNELS } from '../packets/protocol.ts';
import { childAt, childrenAt, type XmlElement } from '../xml.ts';
import { OutputList, protocolNamed, type ReadFixture, type ReadOutput } from './setup.ts';

const textAt = (element: XmlElement, name: string) => childAt(element, name)?.text ?? '';
const wholeNumber = (text = '') => (/^\d{1,9}$/.test(text) ? Number(text) : undefined);

export const qlcWorkspaceReader: Reader = {
  format: 'QLC+ .qxw',
  accepts: ({ xml }) => xml?.name === 'Workspace',
  read({ xml }) {
    const engine = childAt(xml, 'Engine');
    const unmapped: Unmapped[] = [];
    const list = new OutputList();
    const routes = readRoutes(engine, unmapped);
    const byId = new Map<string | undefined, ReadFixture>();
    const fixtures = childrenAt(engine, 'Fixture').map((element) => {
      const fixture = readFixture(element);
      byId.set(textAt(element, 'ID'), fixture);
      const [universe, address] = ['Universe', 'Address'].map((name) => wholeNumber(textAt(element, name)));
      if (universe === undefined || address === undefined) return fixture;
      const { output, place } = routes.get(universe) ?? { output: {}, place: universe };
      fixture.output = list.indexOf({ ...output, universeSize: UNIVERSE_CHANNELS });
      fixture.address = place * UNIVERSE_CHANNELS + address + 1;
      return fixture;
    });
    for (const item of childrenAt(engine, 'Monitor', 'FxItem')) placeFromMonitor(item, byId);
    for (const group of childrenAt(engine, 'FixtureGroup')) readGroup(group, byId);

    const functions = childrenAt(engine, 'Function').length;
    const notes =
      functions > 0 ? [`Only the patch is read, not the ${functions} scenes and other functions.`] : [];
    const { outputs } = list;
    return { fixtureTypes: [], fixtures, outputs, usualProtocol: 'artnet', mayBePlan: true, notes, unmapped };
  },
};

function readFixture(element: XmlElement): ReadFixture {
  const [manufacturer, model, mode] = ['Manufacturer', 'Model', 'Mode'].map((name) => textAt(element, name));
  const name = textAt(element, 'Name') || model || 'Fixture';
  const footprint = wholeNumber(textAt(element, 'Channels')) || undefined;
  // QLC+ has no definition files for these two: a dimmer pack, and one row of a pixel panel.
  if (model === 'Generic')
    return { name, type: { name: 'generic/single-color-pixel', footprint }, pixels: footprint };
  if (model !== 'RGBPanel') return { name, type: { manufacturer, name: model, mode, footprint } };
  const colors = /^[RGBW]{3,4}/.exec(mode!)?.[0] ?? 'RGB';
  return { name, type: { name: colors, mode: mode!.includes('16') ? '16-bit' : '8-bit', footprint } };
}

interface Route {
  output: ReadOutput;
  /** Among the protocol's universes, from 0. */
  place: number;
}

/** Where the Art-Net and E1.31 plugins send each of the workspace's universes. */
function readRoutes(engine: XmlElement | undefined, unmapped: Unmapped[]): Map<number, Route> {
  const routes = new Map<number, Route>();
  for (const universe of childrenAt(engine, 'InputOutputMap', 'Universe')) {
    const id = Number(universe.attributes.ID);
    for (const line of childrenAt(universe, 'Output')) {
      const { Plugin: plugin = 'None' } = line.attributes;
      const protocol = protocolNamed(plugin);
      const item = `The ${plugin} output of universe ${id + 1}`;
      if (!protocol || routes.has(id)) {
        const reason = protocol
          ? 'A fixture is patched to one output only.'
          : 'Ledloom sends over the network only.';
        if (plugin !== 'None') unmapped.push({ item, reason });
        continue;
      }
      const settings = childAt(line, 'PluginParameters')?.attributes ?? {};
      if (protocol === 'artnet') {
        const output = { protocol, host: settings.outputIP };
        routes.set(id, { output, place: wholeNumber(settings.outputUni) ?? id });
      } else {
        const unicast = ['0', 'false'].includes(settings.multicast ?? '') ? settings : {};
        const output = { protocol, host: unicast.ucastIP, port: wholeNumber(unicast.ucastPort) };
        routes.set(id, { output, place: (wholeNumber(settings.universe) || id + 1) - 1 });
      }
    }
  }
  return routes;
}

/** Version 4 has a flat view whose y runs down. Version 5 adds z, towards the audience, and its y runs up. */
function placeFromMonitor({ attributes }: XmlElement, byId: Map<string | undefined, ReadFixture>): void {
  const fixture = byId.get(attributes.ID);
  const [x = NaN, y = NaN, z = NaN] = [attributes.XPos, attributes.YPos, attributes.ZPos].map(Number);
  if (!fixture || attributes.Head || attributes.Linked || !Number.isFinite(x + y)) return;
  fixture.position = Number.isFinite(z) ? [x, -y, -z] : [x, y, 0];
}

/** A group is a grid of heads, and the only record of how a pixel panel is wired. */
function readGroup(group: XmlElement, byId: Map<string | undefined, ReadFixture>): void {
  const name = textAt(group, 'Name') || 'Group';
  const cells = new Map<ReadFixture, { head: number; x: number; y: number }[]>();
  for (const { attributes, text } of childrenAt(group, 'Head')) {
    const fixture = byId.get(attributes.Fixture);
    const [head, x, y] = [text, attributes.X, attributes.Y].map(wholeNumber);
    if (!fixture || head === undefined || x === undefined || y === undefined) continue;
    cells.getOrInsert(fixture, []).push({ head, x, y });
  }
  for (const [fixture, heads] of cells) {
    (fixture.groups ??= []).push(name);
    if (fixture.space) continue;
    const { name: colors = '', mode, footprint } = fixture.type;
    const isWholePanelRow = footprint === heads.length * colors.length * (mode === '16-bit' ? 2 : 1);
    if (/^[RGBW]+$/.test(colors) && isWholePanelRow) {
      fixture.points = Float64Array.from(
        heads.sort((a, b) => a.head - b.head).flatMap(({ x, y }) => [x, y, 0]),
      );
    } else if (!fixture.position) {
      const mean = (axis: 'x' | 'y') => heads.reduce((sum, cell) => sum + cell[axis], 0) / heads.length;
      fixture.position = [mean('x'), mean('y'), 0];
    } else continue;
    fixture.space = name;
  }
}
