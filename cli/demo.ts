import type { Call } from '../api/wrapper/call.ts';
import { ENGINE } from '../api/wrapper/caller.ts';

const WALL = { width: 64, height: 32 };

const RIG = [
  { operation: 'create_dmx_output', input: { name: 'This machine', protocol: 'artnet', host: '127.0.0.1' } },
  { operation: 'update_canvas', input: WALL },
  {
    operation: 'create_fixtures',
    input: {
      fixtures: [
        {
          name: 'Wall',
          type: 'generic/rgb-pixel',
          layout: { kind: 'grid', columns: WALL.width, rows: WALL.height },
          patch: { output: { $ref: '0.id' }, universe: 0, address: 1 },
        },
      ],
    },
  },
];

function cue(name: string, source: string, palette: string, ...effects: string[]) {
  const contents = {
    source: { path: `/sources/${source}` },
    palette,
    effects: effects.map((effect) => ({ path: `/effects/${effect}` })),
  };
  return { operation: 'record_cue', input: { name, fadeSeconds: 2, contents } };
}

const SHOW = [
  cue('Plasma', 'plasma', 'synthwave'),
  cue('Kaleidoscope', 'clouds', 'aurora', 'kaleidoscope'),
  cue('Fire rings', 'rings', 'fire', 'vignette'),
  cue('Spiral', 'spiral', 'rainbow', 'trails'),
  { operation: 'go_cue', input: { number: 1, fadeSeconds: 0 } },
];

export async function buildDemo(call: Call): Promise<void> {
  await call('batch', { operations: [...RIG, ...SHOW] }, { caller: ENGINE });
}
