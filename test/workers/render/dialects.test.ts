import { describe, expect, it } from 'vitest';
import { parseShader, withPictures } from '../../../engine/formats/isf/header.ts';
import { Studio } from '../../../workers/render/backstage/studio.ts';
import { createContext } from '../../../workers/render/gl/context.ts';
import { effectShader, flatShader, isf, lookOf, rgbAt } from '../../support/looks.ts';

const canvas = { width: 8, height: 4 };
const studio = new Studio(createContext({ software: false }));

function draw(shader, moment = 2) {
  studio.audition(shader, canvas);
  return studio.drawLook({ look: lookOf(shader), canvas, width: 8, bpm: 120, moments: [moment] })[0];
}
const colorOf = (source) => rgbAt(draw(parseShader(source)), 0, 0);

describe('shaders pasted from elsewhere', () => {
  it('Shadertoy: its uniforms, an output that starts at zero, and no alpha', () => {
    const source = 'void mainImage(out vec4 O, vec2 U) { O += vec4(U / iResolution.xy, iTime * 0.1, 0); }';
    expect(colorOf(source)).toEqual([16, 223, 51]);
  });

  it('Shadertoy: channels hold noise that tiles', () => {
    const source = `void mainImage(out vec4 O, vec2 U) {
      O = texture(iChannel0, vec2(floor(U.x) * 0.5, 0.0) + 0.5 / iChannelResolution[0].xy);
    }`;
    const picture = draw(parseShader(source));
    expect(rgbAt(picture, 2, 0)).toEqual(rgbAt(picture, 0, 0));
    expect(rgbAt(picture, 1, 0)).not.toEqual(rgbAt(picture, 0, 0));
  });

  it('GLSL Sandbox: declared uniforms and a back buffer', () => {
    const source = `#extension GL_OES_standard_derivatives : enable
      precision mediump float;
      uniform float time; uniform vec2 mouse, resolution; uniform sampler2D backbuffer;
      void main(void) { gl_FragColor = vec4(time * 0.1, resolution.x / 255., texture2D(backbuffer, mouse).b + 1. / 255., 0); }`;
    expect(colorOf(source)).toEqual([51, 8, 26]);
  });

  it('gl-transitions: parameters with their defaults', () => {
    const shader = parseShader(`
      uniform vec3 tint; // = vec3(0.2, 0.4, 0.6)
      uniform ivec2 cells /* = ivec2(4) */;
      uniform float a, b; // = 0.5
      vec4 transition(vec2 uv) { return vec4(tint * float(cells.y) * a * b * ratio * progress, 0) + getToColor(uv); }`);
    expect(shader.kind).toBe('transition');
    expect(shader.parameters.map(({ name }) => name)).toEqual(['progress', 'tint', 'cells', 'a', 'b']);
    expect(rgbAt(draw(shader), 0, 0)).toEqual([51, 102, 153]);
  });
});

describe('sloppy ISF', () => {
  const main = (body) => `void main() { ${body} }`;
  const shown = 'gl_FragColor = vec4(0.2, 0.4, 0.6, 1);';
  it.each([
    [
      'stray commas and comments in the header',
      `/*{ "INPUTS": [ {"NAME": "x", "TYPE": "FLOAT", "DEFAULT": null,}, ], // so\n}*/ ${main(shown)}`,
    ],
    [
      'a byte-order mark and old line ends',
      `\uFEFF/*{}*/\r#define C 0.2\r${main('gl_FragColor = vec4(C, 2. * C, 3. * C, 1);')}`,
    ],
    [
      'its own version and output',
      isf(`#version 300 es\nout vec4 color;\n${main('color = vec4(0.2, 0.4, 0.6, 1);')}`),
    ],
    [
      'reserved words as names',
      isf(
        main(
          'float sample = 0.2, input = 0.4, filter = buffer; gl_FragData[0] = vec4(sample, input, filter, 1);',
        ),
        { INPUTS: [{ NAME: 'buffer', TYPE: 'float', DEFAULT: 0.6 }] },
      ),
    ],
    [
      'a bias argument',
      isf(main(`${shown} gl_FragColor += IMG_NORM_PIXEL(mask, vv_FragNormCoord, -9.0) * _mask_imgRect;`), {
        INPUTS: [{ NAME: 'mask', TYPE: 'audioFFT' }],
      }),
    ],
    [
      'a constant made from a uniform',
      isf(`const float K = TIME * 0.1;\n${main('gl_FragColor = vec4(K, 2 * K, 3 * K, 1);')}`),
    ],
    [
      'a built-in given another overload',
      isf(
        `float sign(float a, float b) { return sign(a) * b; }\n${main('gl_FragColor = vec4(sign(9., 0.2), 0.4, 0.6, 1);')}`,
      ),
    ],
    [
      'variables without a first value',
      isf(main('vec4 sum; for (int i; i < 2; i++) sum += vec4(0.1, 0.2, 0.3, 0.5); gl_FragColor = sum;')),
    ],
  ])('%s', (_, source) => {
    expect(colorOf(source)).toEqual([51, 102, 153]);
  });
});

describe('the rest of ISF', () => {
  it('keeps the persistent buffers of version 1', () => {
    const header = {
      PERSISTENT_BUFFERS: { count: { FLOAT: true, WIDTH: 2 } },
      PASSES: [{ TARGET: 'count' }],
    };
    const source = isf(
      'void main() { gl_FragColor = vec4(IMG_THIS_PIXEL(count).r + 0.1 / 255., RENDERSIZE.x / 255., 0, 1); }',
      header,
    );
    expect(colorOf(source)).toEqual([3, 2, 0]);
  });

  it('runs a vertex shader that hands on a varying and moves the corners', () => {
    const header = { INPUTS: [{ NAME: 'level', TYPE: 'float', DEFAULT: 0.4 }] };
    const shader = parseShader(
      isf(
        'varying float shade;\nvoid main() { gl_FragColor = vec4(isf_FragNormCoord.x, shade, 0, 1); }',
        header,
      ),
      'varying float shade;\nvoid main() { isf_vertShaderInit(); shade = level; gl_Position.x = gl_Position.x * 0.5 + 0.5; }',
    );
    const picture = draw(shader);
    expect([3, 4, 7].map((x) => rgbAt(picture, x, 0))).toEqual([
      [0, 0, 0],
      [32, 102, 0],
      [223, 102, 0],
    ]);
  });

  it('shows imported pictures, whose first row is the bottom', () => {
    const shader = parseShader(
      isf('void main() { gl_FragColor = IMG_THIS_PIXEL(logo); }', {
        IMPORTED: { logo: { PATH: 'logo.png' } },
      }),
    );
    expect(shader.imports).toEqual([{ name: 'logo', paths: ['logo.png'] }]);
    const logo = { width: 1, height: 2, pixels: Uint8Array.of(9, 0, 0, 255, 0, 9, 0, 255), version: 0 };
    const picture = draw(withPictures(shader, new Map([['logo', logo]])));
    expect([rgbAt(picture, 0, 0), rgbAt(picture, 0, 3)]).toEqual([
      [0, 9, 0],
      [9, 0, 0],
    ]);
  });
});

describe('habits of public collections', () => {
  const levels = (glsl, header) => colorOf(isf(glsl, header));
  const main = (color) => `void main() { gl_FragColor = vec4(vec3(${color}) / 255., 1); }`;

  it('an overload beside the built-in function, with as many arguments', () => {
    const own = 'float cross(vec2 a, vec2 b) { return 7.; } int mod(int a, int b) { return 9; }';
    const calls =
      'cross(vec2(1), vec2(1)), cross(vec3(2, 0, 0), vec3(0, 3, 0)).z, mod(7., 4.) + float(mod(1, 1))';
    expect(levels(own + main(calls))).toEqual([7, 6, 12]);
  });

  it('newer keywords as names, __LINE__, token pasting and empty directives', () => {
    const head =
      '#define HERE __LINE__\n# // nothing\n#define JOIN(a,b) a##b\nfloat smooth = 1., case1 = 2.; float case = 3.;\n';
    expect(levels(head + main('HERE, smooth + JOIN(case,1), case'))).toEqual([6, 3, 3]);
  });

  it('small whole powers of negative numbers', () => {
    const powers =
      '30. + pow(-1. - TIME, 3.0), pow(vec2(-TIME), vec2(6.)).y, EIGHT + pow(-TIME, 2.) + pow(-TIME, 4.)';
    expect(levels(`const float EIGHT = pow(2., 3.);${main(powers)}`)).toEqual([3, 64, 28]);
  });

  it('the lengths of arrays', () => {
    const arrays = 'float row[int(pow(2., 2.))]; int own() { vec2 pairs[7]; return pairs.length(); }';
    expect(levels(arrays + main('row.length(), own(), row.length() + 1'))).toEqual([4, 7, 5]);
  });

  it("Shadertoy's channels, undeclared, among other samplers or stubbed out", () => {
    const among = 'uniform sampler2D iChannel0, spare, iChannel1;';
    expect(levels(among + main('textureSize(iChannel1, 0) / 4, 0'))).toEqual([64, 64, 0]);
    expect(levels(main('textureSize(iChannel2, 0) / 2, 0'))).toEqual([128, 128, 0]);
    expect(levels(`float iChannel0 = 1., iChannel1 = 2.;${main('iChannel0, iChannel1, 0')}`)).toEqual([
      1, 2, 0,
    ]);
  });

  it('a menu of words, and the buttons of a mouse that is only a point', () => {
    const INPUTS = [
      { NAME: 'mode', TYPE: 'long', VALUES: ['Pass', 'Reject', 'Both'], DEFAULT: 'Both' },
      { NAME: 'iMouse', TYPE: 'point2D', DEFAULT: [4, 5] },
    ];
    expect(levels(main('mode, iMouse.y, iMouse.z'), { INPUTS })).toEqual([2, 5, 0]);
  });

  it('a cube map, whose faces run +x, -x, +y, -y, +z, -z', () => {
    const IMPORTED = { sky: { TYPE: 'cube', PATH: [...'abcdef'] } };
    const at = (direction) => `255. * textureCube(sky, vec3(${direction})).r`;
    const shader = parseShader(isf(main(['2, 1, 0', '0, -3, 1', '0, 1, -2'].map(at).join()), { IMPORTED }));
    const pixels = Uint8Array.from([60, 50, 40, 30, 20, 10].flatMap((level) => [level, 0, 0, 255]));
    const sky = { width: 1, height: 6, pixels, version: 0 };
    expect(rgbAt(draw(withPictures(shader, new Map([['sky', sky]]))), 0, 0)).toEqual([10, 40, 60]);
  });

  it("an unconnected image holds an effect's input, or else a pattern; unconnected audio is silent", () => {
    const INPUTS = [{ NAME: 'other', TYPE: 'image' }];
    const glsl = 'void main() { gl_FragColor = IMG_THIS_PIXEL(other); }';
    const look = lookOf(flatShader('1, 0.2, 0, 1'), [effectShader(glsl, { INPUTS })]);
    expect(rgbAt(studio.drawLook({ look, canvas, width: 8, bpm: 120, moments: [0] })[0], 0, 0)).toEqual([
      255, 51, 0,
    ]);
    expect(Math.max(...levels(glsl, { INPUTS }))).toBeGreaterThan(50);
    expect(levels(glsl, { INPUTS: [{ NAME: 'other', TYPE: 'audio' }] })).toEqual([128, 128, 128]);
  });
});

it("the names that JavaScript's objects have are ordinary names", () => {
  const code = `float toString(float valueOf) { return valueOf; }
    void main() {
      #ifndef hasOwnProperty
      gl_FragColor = vec4(toString(constructor), 1, 0, 1);
      #endif
    }`;
  const INPUTS = [{ NAME: 'constructor', TYPE: 'float', DEFAULT: 0.2 }];
  expect(colorOf(isf(code, { INPUTS }))).toEqual([51, 255, 0]);
});
