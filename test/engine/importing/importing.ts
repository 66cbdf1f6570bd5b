import AdmZip from 'adm-zip';
import { addTypes } from '../../../engine/fixture-types/library.ts';
import { BLANK_TYPE_LIBRARY } from '../../../engine/fixture-types/schema.ts';
import { readImport } from '../../../engine/formats/import/read-import.ts';
import { addSetup } from '../../../engine/importing/add-setup.ts';
import { mount } from '../../../engine/rig/mounting.ts';
import { canvasPositions } from '../../../engine/rig/positions.ts';
import { BLANK_RIG, rigSchema } from '../../../engine/rig/schema.ts';

export const RIG = {
  ...BLANK_RIG,
  canvas: { width: 200, height: 100, fps: 44 },
  outputs: ['artnet', 'sacn', 'ddp'].map((protocol) => ({
    id: protocol,
    name: protocol,
    protocol,
    sync: false,
  })),
};

export function zipOf(files: Record<string, string | Buffer>) {
  const zip = new AdmZip();
  for (const [name, content] of Object.entries(files)) zip.addFile(name, Buffer.from(content));
  return zip.toBuffer();
}

let ids = 0;

/** Imports into a rig with an output named after each protocol. */
export function imported(content: string | Buffer, { rig = RIG, ...options } = {}) {
  const reading = readImport({ base64: Buffer.from(content).toString('base64') });
  const { state, kept } = addTypes({ rig, typeLibrary: BLANK_TYPE_LIBRARY }, reading.fixtureTypes);
  const ownIds = kept.map(({ id }) => id);
  const added = addSetup(state, reading, ownIds, { label: 'file', newId: () => `id${ids++}`, ...options });
  // What an import makes must load again.
  rigSchema.parse(added.rig);
  const nameOf = (id) => added.rig.fixtures.find((fixture) => fixture.id === id).name;
  return {
    ...added,
    ...added.report,
    patches: added.fixtures.map(
      ({ patch }) => patch && [patch.universe, patch.address].filter((n) => n >= 0).join('/'),
    ),
    groups: added.rig.groups.map(({ name, fixtures }) => [name, fixtures.map(nameOf)]),
    /** Where a fixture's LEDs are, as "x,y" in canvas pixels. */
    leds(index = 0) {
      const positions = canvasPositions(mount(added.rig, added.fixtures[index]), rig.canvas);
      const at = (offset) => Math.round(positions[offset]) + 0;
      return Array.from({ length: positions.length / 2 }, (_, led) => `${at(led * 2)},${at(led * 2 + 1)}`);
    },
  };
}
