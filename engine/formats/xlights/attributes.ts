import type { XmlElement } from '../xml.ts';

export function numberOf({ attributes }: XmlElement, name: string, fallback = 0): number {
  const value = parseFloat(attributes[name] ?? '');
  return Number.isFinite(value) ? value : fallback;
}

/** What newer versions call parm1, parm2 and parm3, depending on the kind of model. */
// prettier-ignore
const SIZE_NAMES = [
  ['NumStrings', 'NumArches', 'NumCanes', 'NumChannels', 'DmxChannelCount', 'CubeWidth', 'TopNodes'],
  ['NodesPerString', 'NodesPerArch', 'NodesPerCane', 'NodesPerArm', 'CubeHeight', 'SideNodes'],
  ['StrandsPerString', 'ArmsPerString', 'CubeDepth', 'BottomNodes'],
];

/** For most kinds: strings, nodes per string and strands per string. */
export function sizesOf(model: XmlElement): [number, number, number] {
  return SIZE_NAMES.map((names, index) => {
    const name = names.find((each) => model.attributes[each]) ?? `parm${index + 1}`;
    return Math.max(0, Math.floor(numberOf(model, name, 1)));
  }) as [number, number, number];
}

/** Such as "Horiz Matrix". In an .xmodel the element's name may be all that tells. */
export function kindOf({ name, attributes }: XmlElement): string {
  return attributes.DisplayAs ?? name.replace(/model$/, '');
}
