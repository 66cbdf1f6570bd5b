import { expect } from 'vitest';
import { rigOperations } from '../../api/contract/rig.ts';
import { rigHandlers } from '../../api/handlers/rig.ts';
import { rigSchema } from '../../engine/rig/schema.ts';
import { blankState } from '../../engine/state.ts';

export const GRID = { kind: 'grid', columns: 64, rows: 32 };
export const fixture = (name, patch, layout = GRID) => ({ name, type: 'generic/rgb-pixel', layout, patch });
export const refusal = (code, path) =>
  expect.objectContaining({ code, ...(path && { errors: [expect.objectContaining({ path })] }) });

/** Calls handlers on a rig with one Art-Net output (`id1`) and one wall (`id2`), holding each to its contract. */
export function openRig() {
  let state = blankState();
  let ids = 0;
  const context = {
    newId: () => `id${++ids}`,
    output: { health: () => ({ state: 'sending', packetsSent: 7, framesSkipped: 0, errors: 0 }) },
  };
  function call(name, input = {}) {
    const operation = rigOperations.find((candidate) => candidate.name === name);
    let result = rigHandlers[name](state, operation.input.parse(JSON.parse(JSON.stringify(input))), context);
    if (operation.scope !== 'read') ({ state, result } = result);
    rigSchema.parse(state.rig);
    const checked = (data) => operation.output.parse(data);
    return result instanceof Promise ? result.then(checked) : checked(result);
  }
  call('create_dmx_output', { name: 'Node', protocol: 'artnet', host: '127.0.0.1' });
  call('create_fixtures', { fixtures: [fixture('Wall', { output: 'id1', universe: 0 })] });
  return call;
}
