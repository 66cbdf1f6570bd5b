import { describe, expect, it } from 'vitest';
import { structureOf } from '../../../engine/graph/structure.ts';
import { Studio } from '../../../workers/render/backstage/studio.ts';
import { createContext } from '../../../workers/render/gl/context.ts';
import { builtIns, effectShader, lookOf } from '../../support/looks.ts';

const canvas = { width: 192, height: 108 };
const gl = createContext({ software: false });
const fused = new Studio(gl);
const passByPass = new Studio(gl, false);
const sources = builtIns('sources');
const effects = builtIns('effects');

function expectSamePicture(look) {
  const [a, b] = [fused, passByPass].map(
    (studio) => studio.drawLook({ look, canvas, width: canvas.width, bpm: 120, moments: [1.3] })[0].pixels,
  );
  const errors = Array.from(a, (value, i) => Math.abs(value - b[i])).filter((_, i) => i % 4 < 3);
  expect(a.filter((value, i) => i % 4 < 3 && value > 40).length).toBeGreaterThan(errors.length / 50);
  // Textures round to 8 bits and blend neighbours, which shows only along sharp edges.
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(1.5);
  expect(errors.filter((error) => error > 12).length / errors.length).toBeLessThan(0.02);
}

const passesOf = (look, studio = fused) => {
  const { graph, omissions } = studio.compile(structureOf(look), canvas);
  expect(omissions).toEqual([]);
  return graph.passes.length;
};

describe('the fused picture is the pass-by-pass one', () => {
  it.each(Object.keys(sources))('for the source %s', (name) => {
    const look = lookOf(sources[name], [effects.vignette]);
    expect([passesOf(look), passesOf(look, passByPass)]).toEqual([0, 1]);
    expectSamePicture(look);
  });

  it.each(Object.keys(effects))('for the effect %s, whole and half mixed', (name) => {
    for (const mix of [1, 0.5]) {
      expectSamePicture(lookOf(sources.plasma, [{ shader: effects[name], mix }, effects.vignette]));
    }
  });

  it('for a long chain, which is one draw', () => {
    const look = lookOf(
      sources.plasma,
      ['kaleidoscope', 'hue-rotate', 'vignette', 'saturation'].map((n) => effects[n]),
    );
    expect(passesOf(look)).toBe(0);
    expectSamePicture(look);
  });
});

describe('what gets a texture', () => {
  const read = 'IMG_NORM_PIXEL(inputImage, isf_FragNormCoord * 0.9)';
  const main = (body) => `void main() { ${body} }`;
  it.each([
    ['one moved read', main(`gl_FragColor = ${read};`), 0],
    [
      'reads in exclusive branches',
      main(`if (gl_FragCoord.x > 99.) gl_FragColor = ${read}; else gl_FragColor = ${read}.bgra;`),
      0,
    ],
    ['a helper called once', `vec4 get() { return ${read}; } ${main('gl_FragColor = get();')}`, 0],
    [
      'this pixel in a loop',
      main('for (int i = 0; i < 2; i++) gl_FragColor += IMG_THIS_PIXEL(inputImage) / 2.;'),
      0,
    ],
    [
      'a helper called twice',
      `vec4 get() { return ${read}; } ${main('gl_FragColor = (get() + get()) / 2.;')}`,
      1,
    ],
    ['a moved read in a loop', main(`for (int i = 0; i < 2; i++) gl_FragColor += ${read} / 2.;`), 1],
    [
      'a read that steers another',
      main('gl_FragColor = IMG_NORM_PIXEL(inputImage, IMG_THIS_PIXEL(inputImage).rg * .1);'),
      1,
    ],
    [
      'the sampler passed on',
      `vec4 get(sampler2D s) { return IMG_THIS_PIXEL(s); } ${main('gl_FragColor = get(inputImage);')}`,
      1,
    ],
    ['derivatives', main('gl_FragColor = vec4(IMG_THIS_PIXEL(inputImage).rg, dFdx(gl_FragCoord.x), 1.);'), 2],
  ])('%s', (_, glsl, passes) => {
    const look = lookOf(sources.plasma, [effectShader(glsl), effects.vignette]);
    expect(passesOf(look)).toBe(passes);
    expectSamePicture(look);
  });
});

it('writes an effect’s own passes alike in every look, so that they are compiled once', () => {
  const [short, long] = [[], [effects.vignette, effects.invert]].map((before) => {
    const look = lookOf(sources.plasma, [...before, effects.blur]);
    const { passes, last } = fused.compile(structureOf(look), canvas).graph;
    return [passes[1].fragment, last.fragment];
  });
  expect(long).toEqual(short);
});
