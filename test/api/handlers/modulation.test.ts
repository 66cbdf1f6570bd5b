import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { startEngine } from '../../support/engine.ts';
import { isf } from '../../support/looks.ts';

const PATIENT = { timeout: 30_000 };
vi.setConfig({ testTimeout: 90_000, hookTimeout: 90_000 });

let engine;
beforeAll(async () => {
  engine = await startEngine();
});
afterAll(() => engine.close());

const knob = { kind: 'control', name: 'knob' };

test('a blind preview runs envelopes up to its moment, and a modulated symmetry of 1 folds nothing', async () => {
  const source = isf('void main() { gl_FragColor = vec4(red, isf_FragNormCoord.x, 0, 1); }', {
    INPUTS: [{ NAME: 'red', TYPE: 'float' }],
  });
  const { path } = await engine.call('create_shader', { name: 'Ramp', source });
  const modulation = {
    modulators: [
      { id: 'clock', kind: 'lfo', shape: 'square', period: { seconds: 4 }, width: 0.1 },
      { id: 'fall', kind: 'envelope', gate: 'clock', decaySeconds: 2.5 },
      { id: 'knob', ...knob },
    ],
    wires: [
      { from: 'fall', to: 'source/red' },
      { from: 'knob', to: 'composition/radialSymmetry', range: [1, 4] },
    ],
  };
  const input = { contents: { source: { path }, modulation }, atSeconds: 5, width: 10 };
  const plain = await engine.picture(input, 'preview_look');
  expect(Math.abs(plain.at(0, 2)[0] - 153)).toBeLessThan(4);
  expect([plain.at(0, 2)[1], plain.at(9, 2)[1]]).toEqual([13, 242]);
  await engine.call('set_control_value', { name: 'knob', value: 1 });
  const folded = await engine.picture(input, 'preview_look');
  expect(folded.at(0, 2)).toEqual(folded.at(9, 2));
});

test("a control value moves a fixture's channel in the output thread, also after a restart", async () => {
  const { id: output } = await engine.call('create_dmx_output', { name: 'Node', protocol: 'artnet' });
  const patch = { output, universe: 0, address: 1 };
  await engine.call('create_fixtures', { fixtures: [{ name: 'Spot', type: 'generic/moving-head', patch }] });
  await engine.call('modulate_parameter', { address: 'fixture/Spot/pan', modulator: knob, range: [1, 0] });
  const pan = async () => (await engine.call('read_universe', { output, universe: 0, count: 2 })).values;
  for (const [value, byte] of [
    [0.2, 204],
    [0.6, 102],
  ]) {
    await engine.call('set_control_value', { name: 'knob', value });
    await expect.poll(pan, PATIENT).toEqual([byte, byte]);
  }
  const { channels } = await engine.call('read_universe', { output, universe: 0, count: 3 });
  expect(channels.map(({ source }) => source)).toEqual(['modulation', 'modulation', 'rest']);
  await engine.stop();
  engine = await startEngine({ data: engine.data });
  await expect.poll(pan, PATIENT).toEqual([102, 102]);
});
