import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { startEngine } from '../../support/engine.ts';
import { isf } from '../../support/looks.ts';

const image = (NAME) => ({ NAME, TYPE: 'image' });
const SHADERS = {
  flat: isf('void main() { gl_FragColor = tint; }', { INPUTS: [{ NAME: 'tint', TYPE: 'color' }] }),
  swap: isf('void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage).bgra; }', {
    INPUTS: [image('inputImage')],
  }),
  halves: isf(
    'void main() { gl_FragColor = vec4(isf_FragNormCoord.y > 0.5, 0, isf_FragNormCoord.y < 0.5, 1); }',
  ),
  // Whatever the progress, the new look has the left half.
  split: isf(
    'void main() { gl_FragColor = isf_FragNormCoord.x < 0.5 ? IMG_THIS_PIXEL(endImage) : IMG_THIS_PIXEL(startImage); }',
    { INPUTS: [image('startImage'), image('endImage'), { NAME: 'progress', TYPE: 'float' }] },
  ),
};
const flat = (tint, more = {}) => ({ path: '/sources/flat', parameters: { tint }, ...more });

let engine;
const shown = async (x = 0, y = 0) => (await engine.picture({ width: 512 })).at(x, y);

beforeAll(async () => {
  engine = await startEngine();
  for (const [name, source] of Object.entries(SHADERS)) await engine.call('create_shader', { name, source });
  await engine.call('record_cue', { number: 1, contents: { source: flat('rgb(200 100 50)') } });
});
beforeEach(() => engine.call('go_cue', { number: 1 }));
afterAll(() => engine.close());

describe('layers', () => {
  it('blend by their mode', async () => {
    const { id } = await engine.call('add_layer', flat('rgb(102 204 0)'));
    for (const [blend, expected] of Object.entries({
      normal: [102, 204, 0],
      add: [255, 255, 50],
      screen: [222, 224, 50],
      multiply: [80, 80, 0],
      overlay: [189, 160, 0],
      lighten: [200, 204, 50],
      darken: [102, 100, 0],
      difference: [98, 104, 50],
      subtract: [98, 0, 50],
    })) {
      await engine.call('update_layer', { id, blend });
      expect([blend, await shown()]).toEqual([blend, expected]);
    }
  });

  it('have their own opacity, alpha, order and effects, and leave the base to the single-source operations', async () => {
    const top = await engine.call('add_layer', flat('rgb(250 0 0 / 0.5)', { opacity: 0.4 }));
    expect(await shown()).toEqual([210, 80, 40]);
    const effect = await engine.call('add_effect', { path: '/effects/swap', layer: top.id });
    await engine.call('add_effect', { path: '/effects/blur', layer: top.id });
    await engine.call('activate_content', flat('black'));
    expect(await shown()).toEqual([0, 0, 50]);
    await engine.call('update_effect', { id: effect.id, enabled: false });
    const cover = await engine.call('add_layer', flat('lime'));
    expect(await shown()).toEqual([0, 255, 0]);
    await engine.call('update_layer', { id: cover.id, position: 1 });
    expect(await shown()).toEqual([50, 204, 0]);

    await engine.call('record_cue', { number: 2 });
    await engine.call('remove_layer', { id: top.id });
    await engine.call('update_layer', { id: cover.id, enabled: false });
    expect(await shown()).toEqual([0, 0, 0]);
    await engine.call('go_cue', { number: 2 });
    expect(await shown()).toEqual([50, 204, 0]);
  });
});

describe('a transition', () => {
  it('draws a cue’s fade from both looks the right way up, and cannot be deleted from under the cue', async () => {
    const contents = { source: { path: '/sources/halves' } };
    await engine.call('record_cue', {
      number: 3,
      fadeSeconds: 600,
      contents,
      transition: { path: '/transitions/split' },
    });
    await shown();
    await engine.call('go_cue', { number: 3 });
    const corners = async () => {
      const picture = await engine.picture({ width: 512, settle: false });
      return [picture.at(0, 0), picture.at(0, 287), picture.at(511, 0)];
    };
    await expect.poll(corners, { timeout: 30_000 }).toEqual([
      [255, 0, 0],
      [0, 0, 255],
      [200, 100, 50],
    ]);
    await expect(engine.call('delete_shader', { path: '/transitions/split' })).rejects.toThrow('cue 3');
  });
});
