import { describe, expect, it } from 'vitest';
import { parseShader } from '../../../engine/formats/isf/header.ts';
import { DITHER } from '../../../engine/rig/led-table.ts';
import { builtIns, effectShader, flatShader, isf, lookOf, sourceShader } from '../../support/looks.ts';
import { start } from './stepped-renderer.ts';

const { blur, invert } = builtIns('effects');
const level = sourceShader(
  'void main() { gl_FragColor = vec4(level, palette(0.).g, gl_FragCoord.x / 8., 1); }',
  {
    INPUTS: [{ NAME: 'level', TYPE: 'float', DEFAULT: 0.2 }],
  },
);
const takeOf = (look) => [{ id: 1, look }];

describe('a look that does not move', () => {
  it('is sent in every frame and drawn in none, textures and all', () => {
    const live = start();
    const first = live.show(takeOf(lookOf(level, [blur])));
    expect(first[0]).toBe(51);
    expect([live.countDraws(), live.step(), live.step(), live.step()]).toEqual([0, first, first, first]);
  });

  it('follows every kind of change, and then rests again', () => {
    const live = start();
    const shown = (look, changes) => {
      live.plan(takeOf(look), changes);
      const bytes = live.step(12).slice(0, 3);
      expect(live.countDraws()).toBe(0);
      return bytes;
    };
    const lookWith = ({ value = 0.2, mix = 1, ...rest }) =>
      lookOf(
        { shader: level, values: { level: [value] } },
        [
          { shader: blur, values: { radius: [0] } },
          { shader: invert, mix },
        ],
        rest,
      );
    live.show(takeOf(lookWith({})));
    const changes = [
      [{}, [204, 255, 239]],
      [{ mix: 0 }, [51, 0, 16]],
      [{ value: 0.6 }, [153, 0, 16]],
      [{ colors: ['#0f0', '#0f0'] }, [153, 255, 16]],
      [{ hue: 120 }, [16, 153, 255]],
    ];
    let all = {};
    for (const [change, bytes] of changes)
      expect(shown(lookWith((all = { ...all, ...change })))).toEqual(bytes);
    const look = lookWith(all);
    expect(shown(look, { dimmer: 1 / 3 })).toEqual([5, 51, 85]);
    expect(shown(look, { dimmer: 1 / 3, canvas: { width: 9, height: 5 } })).toEqual([5, 51, 85]);
  });

  it('includes one that reads TIME, while the speed is 0', () => {
    const live = start();
    const takes = takeOf(lookOf(flatShader('TIME, 0, 0, 1')));
    live.show(takes, { speed: 0 });
    expect(live.countDraws()).toBe(0);
    live.plan(takes);
    expect([live.step(10)[0], live.step(10)[0]]).toEqual([51, 102]);
  });

  it('is still drawn for LEDs that dither', () => {
    const live = start([[0, 0, 1000, DITHER]]);
    live.show(takeOf(lookOf(level)));
    expect(live.countDraws()).toBe(1);
  });
});

it('draws only the passes after the first stage that moves', () => {
  const live = start();
  const pulse = effectShader(
    'void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage) * vec4(TIME, 1, 1, 1); }',
  );
  live.show(takeOf(lookOf(level, [blur, pulse])));
  expect([live.countDraws(), live.step(49)[0]]).toEqual([1, 51]);
});

const adding = 'void main() { gl_FragColor = vec4(IMG_THIS_PIXEL(sum).r + 0.02, 0, 0, 1); }';
it.each([
  ['BEAT', flatShader('BEAT, 0, 0, 1')],
  ['FRAMEINDEX', flatShader('float(FRAMEINDEX) / 50., 0, 0, 1')],
  ['a time of another dialect', flatShader('iTime, 0, 0, 1')],
  ['feedback', sourceShader(adding, { PASSES: [{ TARGET: 'sum', PERSISTENT: true }] })],
  ['feedback that is not declared', sourceShader(adding, { PASSES: [{ TARGET: 'sum' }] })],
  [
    'TIME in its vertex shader',
    parseShader(
      isf('varying float red; void main() { gl_FragColor = vec4(red, 0, 0, 1); }'),
      'varying float red; void main() { isf_vertShaderInit(); red = TIME; }',
    ),
  ],
])('a look moves on by %s', (_, shader) => {
  const live = start();
  live.show(takeOf(lookOf(shader)));
  const [a, b, c] = [1, 2, 3].map(() => live.step()[0]);
  expect(a < b && b < c).toBe(true);
});
