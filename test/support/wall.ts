import type { Engine } from './engine.ts';

/** A source of one colour, given as GLSL components such as `1.0, 0.0, 0.0`. */
export const flatShader = (rgb: string) => `/*{}*/\nvoid main() { gl_FragColor = vec4(${rgb}, 1.0); }\n`;

/** Patches two LEDs with no gamma to a receiver, so that their channels are the canvas's own values. */
export async function addWall(engine: Engine, receiver: { host: string; port: number }, protocol = 'artnet') {
  const { host, port } = receiver;
  const { id } = await engine.call('create_dmx_output', { name: 'Receiver', protocol, host, port });
  const layout = { kind: 'grid', columns: 2, rows: 1 };
  const patch = { output: id, universe: 1, address: 1 };
  await engine.call('create_fixtures', {
    fixtures: [{ name: 'Wall', type: 'generic/rgb-pixel', layout, gamma: 1, patch }],
  });
  return id;
}

export async function showColor(engine: Engine, color: string, fadeSeconds = 0) {
  const contents = { source: { path: '/sources/solid' }, palette: [color, color] };
  const { number } = await engine.call('record_cue', { contents });
  await engine.call('go_cue', { number, fadeSeconds });
}
