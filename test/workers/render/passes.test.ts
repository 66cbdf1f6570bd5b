import { describe, expect, it } from 'vitest';
import { structureOf } from '../../../engine/graph/structure.ts';
import { Studio } from '../../../workers/render/backstage/studio.ts';
import { createContext } from '../../../workers/render/gl/context.ts';
import { effectShader, flatShader, lookOf, rgbAt, sourceShader } from '../../support/looks.ts';

const canvas = { width: 8, height: 4 };
const gl = createContext({ software: false });
const studio = new Studio(gl);
const draw = (look, moment = 0, size = canvas) =>
  studio.drawLook({ look, canvas: size, width: size.width, bpm: 120, moments: [moment] })[0];
const colorOf = (look, moment = 0) => rgbAt(draw(look, moment), 0, 0);
const effect = (expression) =>
  effectShader(`void main() { vec4 c = IMG_THIS_PIXEL(inputImage); gl_FragColor = ${expression}; }`);
/** Red counts pixels from the left and green from the bottom, in tens. */
const ruler = sourceShader('void main() { gl_FragColor = vec4(floor(gl_FragCoord.xy) * 10. / 255., 0, 1); }');

describe('a fused stage keeps the meaning of a pass', () => {
  it('has its origin at the bottom left, in a picture whose first row is the top', () => {
    const picture = draw(lookOf(ruler));
    expect([rgbAt(picture, 0, 0), rgbAt(picture, 7, 3)]).toEqual([
      [0, 30, 0],
      [70, 0, 0],
    ]);
  });

  it('moves gl_FragCoord with the read, and stops at the edge', () => {
    const shift = effectShader(
      'void main() { gl_FragColor = IMG_PIXEL(inputImage, gl_FragCoord.xy + vec2(3, 0)); }',
    );
    const picture = draw(lookOf(ruler, [shift]));
    expect([0, 4, 7].map((x) => rgbAt(picture, x, 0)[0])).toEqual([30, 70, 70]);
    expect(rgbAt(draw(lookOf(ruler, [{ shader: shift, mix: 0 }])), 0, 0)[0]).toBe(0);
    expect(rgbAt(draw(lookOf(ruler, [{ shader: shift, mix: 0.2 }])), 1, 0)[0]).toBe(16);
  });

  it('clamps colour and zeroes NaN between stages', () => {
    const wild = flatShader('4., -1., sqrt(TIME - 1.), 1');
    expect(colorOf(lookOf(wild, [effect('vec4(c.rgb * 0.2 + 0.2, 1)')]))).toEqual([102, 51, 51]);
  });

  it.each([
    'fract(n)',
    'smoothstep(0., 1., n) * n',
    'pow(TIME - 1., 2.2)',
    'length(vec2(n, 1))',
    'n * n',
    'abs(n) + 0.5',
    'sin(n) * n',
    'fract(n) * fract(n)',
  ])('zeroes a NaN that the compiler may take to be in range: %s', (expression) => {
    const wild = sourceShader(
      `void main() { float n = log(TIME - 1.); gl_FragColor = vec4(${expression}, 0, 0, 1); }`,
    );
    expect(colorOf(lookOf(wild, [effect('vec4(c.rgb + 0.2, 1)')]))).toEqual([51, 51, 51]);
  });

  it('keeps alpha straight and flattens it once', () => {
    const faint = flatShader('1, 1, 0, 0.4');
    expect(colorOf(lookOf(faint, [effect('c'), effect('c')]))).toEqual([102, 102, 0]);
    expect(colorOf(lookOf(faint, [effect('vec4(c.rgb, 1)')]))).toEqual([255, 255, 0]);
  });

  it('makes a discarded pixel transparent, for later effects to fill', () => {
    const holed = sourceShader('void main() { gl_FragColor = vec4(1); if (gl_FragCoord.x < 1.) discard; }');
    const picture = draw(lookOf(holed, [effect('vec4(c.a, 1. - c.a, 0, 1)')]));
    expect([rgbAt(picture, 0, 0), rgbAt(picture, 1, 0)]).toEqual([
      [0, 255, 0],
      [255, 0, 0],
    ]);
  });

  it('lets stages use the same names, their own palette and BEAT, and globals set from inputs', () => {
    const glsl = (input) => `
      struct Tint { float dimmer; };
      float BEAT = amount * 2.0;
      float calls;
      vec3 palette(Tint tint) { calls += 1.0; return vec3(tint.dimmer * calls); }
      void main() { gl_FragColor = vec4(${input} + palette(Tint(BEAT)), 1.0); }`;
    const INPUTS = [{ NAME: 'amount', TYPE: 'float', DEFAULT: 0.1 }];
    const add = effectShader(glsl('IMG_NORM_PIXEL(inputImage, vec2(0.5)).rgb'), { INPUTS });
    const look = lookOf(sourceShader(glsl('vec3(0)'), { INPUTS }), [
      add,
      { shader: add, values: { amount: [0.2] } },
    ]);
    expect(colorOf(look)).toEqual([204, 204, 204]);
  });

  it('passes more parameters than fit in varyings', () => {
    const INPUTS = Array.from({ length: 40 }, (_, i) => ({
      NAME: `c${i}`,
      TYPE: 'color',
      DEFAULT: [1 / 255, i / 2550, 0, 1],
    }));
    const sum = sourceShader(`void main() { gl_FragColor = ${INPUTS.map(({ NAME }) => NAME).join('+')}; }`, {
      INPUTS,
    });
    expect(colorOf(lookOf(sum))).toEqual([40, 78, 0]);
  });

  it('gives typed parameters, TIME and BEAT', () => {
    const shader = sourceShader(
      'void main() { gl_FragColor = vec4(vec3(float(n) + (on ? p.y : 0.), TIME * 10., BEAT * 10.) / 255., 1); }',
      {
        INPUTS: [
          { NAME: 'n', TYPE: 'long', MAX: 9 },
          { NAME: 'on', TYPE: 'bool' },
          { NAME: 'p', TYPE: 'point2D' },
        ],
      },
    );
    expect(colorOf(lookOf({ shader, values: { n: [7], p: [1, 20] } }), 3)).toEqual([27, 30, 60]);
  });

  it('steps a persistent buffer once a frame, and sizes passes by expression', () => {
    const counter = sourceShader(
      `void main() {
        if (PASSINDEX == 0) gl_FragColor = vec4(IMG_THIS_PIXEL(count).r + 1.0, RENDERSIZE, 1);
        else gl_FragColor = vec4(IMG_THIS_PIXEL(count).rgb * vec3(1, 10, 10) / 255.0, 1);
      }`,
      {
        PASSES: [
          {
            TARGET: 'count',
            PERSISTENT: true,
            FLOAT: true,
            WIDTH: 'floor($WIDTH / 3.0)',
            HEIGHT: '$HEIGHT/100',
          },
          {},
        ],
      },
    );
    // The first frame, a run-up of 24, and the moment itself.
    expect(colorOf(lookOf(counter), 5)).toEqual([26, 20, 10]);
  });
});

// A GPU uses its own.
it.runIf(gl.isSoftware)('gives sines and cosines that are right to six places, also of large angles', () => {
  for (const angle of [0, 1e-3, 0.7, Math.PI / 2, -2.5, 4, 99.25, -16_000.5].map(Math.fround)) {
    const errors = `vec2(sin(angle), cos(vec2(angle)).y) - vec2(${Math.sin(angle).toFixed(9)}, ${Math.cos(angle).toFixed(9)})`;
    const shader = sourceShader(
      `void main() { gl_FragColor = vec4(lessThan(abs(${errors}), vec2(2e-6)), 0, 1); }`,
      {
        INPUTS: [{ NAME: 'angle', TYPE: 'float' }],
      },
    );
    expect([angle, colorOf(lookOf({ shader, values: { angle: [angle] } }))]).toEqual([angle, [255, 255, 0]]);
  }
});

it('gives arc tangents that are right to five places, all the way round', () => {
  const around = sourceShader(`void main() {
    vec2 p = gl_FragCoord.xy - 20.5;
    float angle = atan(p.y, p.x);
    vec2 miss = vec2(cos(angle), sin(angle)) * length(p) - p;
    bool isRight = length(miss) <= 2e-5 * length(p) && abs(angle) < 3.1416;
    gl_FragColor = vec4(isRight, atan(p.yy, p.xx).y == angle, abs(atan(TIME + 1.) - 0.785398) < 2e-5, 1);
  }`);
  expect(new Set(draw(lookOf(around), 0, { width: 41, height: 41 }).pixels)).toEqual(new Set([255]));
});

describe('palette()', () => {
  const at = (t, colors) => colorOf(lookOf(flatShader(`palette(${t}), 1`), [], { colors }));

  it('gives its colours exactly, and holds past the ends', () => {
    const colors = ['#123456', '#ff8000', '#00ff01', '#fefdfc'];
    expect(['-1.', '0.', '1./3.', '2./3.', '1.', '9.'].map((t) => at(t, colors))).toEqual([
      [18, 52, 86],
      [18, 52, 86],
      [255, 128, 0],
      [0, 255, 1],
      [254, 253, 252],
      [254, 253, 252],
    ]);
  });

  it('blends in OKLab', () => {
    // Lightness 0.5 is 0.125 in linear light, which sRGB writes as 99.
    expect(at('0.5', ['black', 'white'])).toEqual([99, 99, 99]);
  });
});

describe('the composition', () => {
  it('turns hue and scales saturation', () => {
    const orange = flatShader('1, 0.4, 0, 1');
    expect(colorOf(lookOf(orange, [], { hue: 120 }))).toEqual([0, 255, 102]);
    expect(colorOf(lookOf(orange, [], { hue: -180 }))).toEqual([0, 153, 255]);
    // 0.2126 + 0.4 × 0.7152 of full scale.
    expect(colorOf(lookOf(orange, [], { saturation: 0 }))).toEqual([127, 127, 127]);
  });

  it('mirrors the left half and the top half', () => {
    expect(rgbAt(draw(lookOf(ruler, [], { mirrorX: true })), 6, 3)).toEqual([10, 0, 0]);
    expect(rgbAt(draw(lookOf(ruler, [], { mirrorY: true })), 6, 3)).toEqual([60, 30, 0]);
  });

  it('repeats the top wedge around the centre', () => {
    const picture = draw(lookOf(ruler, [], { radialSymmetry: 4 }), 0, { width: 9, height: 9 });
    const arms = [
      [4, 1],
      [7, 4],
      [4, 7],
      [1, 4],
    ].map(([x, y]) => rgbAt(picture, x, y));
    expect(arms).toEqual(Array(4).fill([40, 70, 0]));
  });
});

describe('a faulty shader', () => {
  const audition = (glsl) => () => studio.audition(sourceShader(glsl), canvas);

  it('is refused with the line of its own file', () => {
    const head = '#define ONE \\\n  1.0\n#if 0\nnonsense\n#endif\nvoid main() {\n';
    expect(audition(`${head}  gl_FragColor = vec4(missing);\n}`)).toThrow(
      /^Line 8: (.missing. undeclared|undefined variable "missing")/,
    );
    expect(audition(`${head}  gl_FragColor = = ONE;\n}`)).toThrow(/^Line 8: syntax error at "="/);
    expect(audition('float x;')).toThrow('no main()');
  });

  it('is refused with its cost when it never ends', () => {
    const endless =
      'void main() { float x = TIME; while (x < 9.) x = sin(sin(x) + gl_FragCoord.x); gl_FragColor = vec4(x); }';
    expect(audition(endless)).toThrow(/too slow: .*about \d+ ms/);
  });

  it('is left out of a look, whose other stages still draw', () => {
    const look = lookOf(flatShader('1, 0, 0, 1'), [effect('missing'), effect('c.grba')]);
    expect(studio.compile(structureOf(look), canvas).omissions).toEqual([expect.stringContaining('missing')]);
    expect(colorOf(look)).toEqual([0, 255, 0]);
  });
});
