import { BLANK_RIG, rigSchema } from '../../engine/rig/schema.ts';

/** An RGB strip named after its id, patched to the output `out` unless the patch says otherwise. */
export function strip(id: string, pixels: number, patch?: object, fields: object = {}) {
  const layout = { kind: 'grid', columns: pixels, rows: 1 };
  const patched = patch && { patch: { output: 'out', ...patch } };
  return { id, name: id, type: 'generic/rgb-pixel', layout, gamma: 1, ...patched, ...fields };
}

export const RGBW = { type: 'generic/rgbw-pixel' };

/** An output, by default with the id `out`, that sends to `receiver` or, without one, nowhere. */
export function output(protocol: string, receiver?: { host: string; port?: number }, fields: object = {}) {
  const { id = 'out' } = fields as { id?: string };
  const destination = receiver && { host: receiver.host, port: receiver.port };
  return { id, name: id, protocol, sync: false, ...destination, ...fields };
}

export function rigOf(outputs: object[], fixtures: object[], canvas: object = {}) {
  return rigSchema.parse({ ...BLANK_RIG, canvas: { ...BLANK_RIG.canvas, ...canvas }, outputs, fixtures });
}
