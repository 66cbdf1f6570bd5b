import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { parseOrRefuse } from '../../validate.ts';
import type { Reader } from '../import/reader.ts';
import type { Unmapped } from '../import/schema.ts';
import { checkSize } from './setup.ts';

const side = z.int().min(1).optional();
const ledmapSchema = z.object({
  n: z.string().optional(),
  width: side,
  height: side,
  map: z.array(z.int()).min(1),
});

/** WLED keeps indices in 16 bits, and takes anything else for a gap. */
const NO_LED = 0xffff;
const MAPPED_TWICE =
  'WLED applies its ledmap.json to live data too, which would map the picture twice. In its Sync settings, ' +
  'turn off "Respect LED maps".';

export const wledReader: Reader = {
  format: 'WLED ledmap.json',
  accepts: ({ json }) => typeof json === 'object' && json !== null && !Array.isArray(json) && 'map' in json,
  read(file) {
    const hint = 'A ledmap is {"width": 2, "height": 2, "map": [0, 1, -1, 2]}.';
    const {
      n,
      map,
      height,
      width = Math.ceil(map.length / (height ?? 1)),
    } = parseOrRefuse(ledmapSchema, file.json, hint);
    checkSize(1, map.length);
    const rows = height ?? Math.ceil(map.length / width);
    if (map.length > width * rows) {
      const detail = `The map has ${map.length} cells, more than its ${width} × ${rows} grid.`;
      throw new Refusal('VALIDATION_FAILED', detail, 'Correct its width and height.');
    }
    const isLed = (index: number) => index >= 0 && index < NO_LED;
    const count = map.reduce((most, index) => (isLed(index) ? Math.max(most, index + 1) : most), 0);
    if (count === 0) throw new Refusal('VALIDATION_FAILED', 'No cell of the map holds an LED.', hint);

    const points = new Float64Array(count * 3).fill(NaN);
    const unmapped: Unmapped[] = [];
    map.forEach((index, cell) => {
      if (!isLed(index)) return;
      if (!Number.isNaN(points[index * 3])) {
        unmapped.push({
          item: `LED ${index}`,
          reason: `It is in several cells. As in WLED, the later (${cell}) counts.`,
        });
      }
      points.set([(cell % width) + 0.5, Math.floor(cell / width) + 0.5, 0], index * 3);
    });
    const notes = [MAPPED_TWICE];
    if (rows === 1) notes.push('The map is one row. If it is a matrix, add its "width" to the file.');
    const name = n?.trim() || file.stem || 'LED map';
    return {
      fixtureTypes: [],
      fixtures: [{ name, type: {}, points, address: 'next' }],
      frame: [0, 0, width, rows],
      notes,
      unmapped,
    };
  },
};
