import { Refusal } from '../../refusal.ts';
import type { ImportFile } from '../import/file.ts';
import type { Reader, Reading } from '../import/reader.ts';
import type { Unmapped } from '../import/schema.ts';
import { checkSize, OutputList } from '../setups/setup.ts';
import { childrenAt, type XmlElement } from '../xml.ts';
import { Channels, USUAL_UNIVERSE_SIZE } from './channels.ts';
import { partsOf, type Part } from './model.ts';
import { readNetworks } from './networks.ts';

const LAYOUT = 'xlights_rgbeffects.xml';
const NETWORKS = 'xlights_networks.xml';
const ZIP_BOTH = `Import a zip of ${LAYOUT} and ${NETWORKS}.`;
const NO_NETWORKS =
  `The layout does not hold its controllers' protocols, hosts and universes. Start channels are kept as ` +
  `DDP addresses where no universe is known, and universes are taken to have ${USUAL_UNIVERSE_SIZE} channels. For the exact patch: ${ZIP_BOTH}`;

/** The one nearest the top, as a show folder also holds backups. */
function entryNamed({ zip = [] }: ImportFile, name: string) {
  const found = zip.filter((entry) => entry.name.toLowerCase().split('/').at(-1) === name);
  return found.sort((a, b) => a.name.length - b.name.length)[0];
}

export const xlightsReader: Reader = {
  format: 'xLights layouts and .xmodel',
  accepts: (file) =>
    !!entryNamed(file, LAYOUT) || /^(xrgb|Networks|models|\w*model)$/.test(file.xml?.name ?? ''),
  read(file) {
    const [layout, networks] = [LAYOUT, NETWORKS].map((name) => {
      const entry = entryNamed(file, name);
      return entry && file.open(entry).xml;
    });
    const root = layout ?? file.xml;
    if (!root || root.name === 'Networks') {
      throw new Refusal('VALIDATION_FAILED', 'This holds no xLights models.', ZIP_BOTH);
    }
    if (root.name === 'xrgb') return readLayout(root, networks);
    const unmapped: Unmapped[] = [];
    const models = readModels(root.name === 'models' ? childrenAt(root, 'model') : [root], unmapped);
    const fixtures = [...models.values()]
      .flat()
      .map(({ fixture }) => ({ ...fixture, address: 'next' as const }));
    return { fixtureTypes: [], fixtures, unmapped };
  },
};

function readModels(elements: XmlElement[], unmapped: Unmapped[]): Map<string, Part[]> {
  const models = new Map<string, Part[]>();
  let leds = 0;
  for (const model of elements) {
    const name = model.attributes.name?.trim() ?? '';
    const parts = partsOf(model, (count) => checkSize(elements.length, (leds += count)), unmapped);
    models.set(name, [...(models.get(name) ?? []), ...parts]);
  }
  return models;
}

function readLayout(root: XmlElement, networks: XmlElement | undefined): Reading {
  const unmapped: Unmapped[] = [];
  const elements = childrenAt(root, 'models', 'model');
  if (elements.some(({ attributes }) => attributes.offsetXpct && !attributes.WorldPosX)) {
    const hint = 'Open it in a current xLights, and save it.';
    throw new Refusal('VALIDATION_FAILED', 'This layout was saved before xLights had 3D positions.', hint);
  }
  const models = readModels(elements, unmapped);
  const channels = new Channels(models, networks && readNetworks(networks));
  const list = new OutputList();
  const fixtures = [...models.values()].flat().map(({ fixture, start }) => {
    const channel = channels.resolve(start);
    const patch = channel && channels.patchOf(channel);
    if (patch) return Object.assign(fixture, patch, { output: list.indexOf(patch.output) });
    return Object.assign(fixture, {
      whyUnpatched: `Its start channel, "${start}", is on no Art-Net, sACN or DDP controller`,
    });
  });
  readGroups(childrenAt(root, 'modelGroups', 'modelGroup'), models, unmapped);
  return {
    fixtureTypes: [],
    fixtures,
    outputs: list.outputs,
    usualProtocol: 'ddp',
    notes: networks ? [] : [NO_NETWORKS],
    unmapped,
  };
}

/** Groups may hold groups, and parts of models. */
function readGroups(elements: XmlElement[], models: Map<string, Part[]>, unmapped: Unmapped[]): void {
  const groups = new Map(
    elements.map(({ attributes: { name = 'Group', models = '' } }) => [
      name,
      models.split(',').map((each) => each.trim()),
    ]),
  );
  for (const [name, direct] of groups) {
    const members = new Set(direct);
    let others = 0;
    for (const member of members) {
      for (const inner of groups.get(member) ?? []) members.add(inner);
      for (const { fixture } of models.get(member) ?? []) (fixture.groups ??= []).push(name);
      if (member && !groups.has(member) && !models.has(member)) others++;
    }
    const reason = `${others} of its members are submodels, strands or missing. Only whole models are grouped.`;
    if (others > 0) unmapped.push({ item: `Group "${name}"`, reason });
  }
}
