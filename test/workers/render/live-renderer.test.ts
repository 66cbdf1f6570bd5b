import { describe, expect, it } from 'vitest';
import {
  createLedTable,
  createLedWords,
  DITHER,
  EXTRACT_WHITE,
  HIGH_BYTES,
  LOW_BYTES,
} from '../../../engine/rig/led-table.ts';
import { FrameExchange } from '../../../workers/shared/frame-exchange.ts';
import { builtIns, flatShader, lookOf, rgbAt, sourceShader } from '../../support/looks.ts';
import { gl, start } from './stepped-renderer.ts';

const linear = (seconds) => ({ seconds, curve: 'linear' });
const [red, green, blue] = ['1, 0, 0, 1', '0, 1, 0, 1', '0, 0, 1, 1'].map((color) =>
  lookOf(flatShader(color)),
);

describe('programs', () => {
  it('of looks long out of use are let go once there are many, and those that show are not', () => {
    const passes = Array.from({ length: 10 }, (_, index) => ({ TARGET: `pass${index}` }));
    // Eleven programs, which are alike so that they compile quickly.
    const looks = [0, 1, 2, 3, 4, 5].map((index) =>
      lookOf(
        sourceShader('void main() { gl_FragColor = vec4(1, 0, 1, 1); }', {
          DESCRIPTION: `${index}`,
          PASSES: [...passes, {}],
        }),
      ),
    );
    const live = start();
    for (const [index, look] of looks.entries()) live.show([{ id: index, look }]);
    const isHeld = (index) => {
      live.plan([{ id: 10 + index, look: looks[index] }]);
      return live.needed.splice(0).length === 0;
    };
    live.step(44);
    live.spare();
    expect(live.step()).toEqual([255, 0, 255, 0]);
    expect([5, 1, 0].map(isHeld)).toEqual([true, true, false]);
  });
});

describe('LED values', () => {
  it('are rounded once, after dimmer, gamma and white extraction', () => {
    const live = start([
      [0, 0, 2200, 0],
      [0, 0, 2200, EXTRACT_WHITE],
      [0, 0, 1000, 0],
    ]);
    const [r, g, b] = [1, 0.7, 0.45].map((level) => (level * 0.8) ** 2.2 * 255);
    expect(live.show([{ id: 1, look: lookOf(flatShader('1, 0.7, 0.45, 1')) }], { dimmer: 0.8 })).toEqual(
      [r, g, b, 0, r - b, g - b, 0, b, 204, 142.8, 91.8, 0].map(Math.round),
    );
  });

  it('are the preview’s pixels, the same way up, over several rows of the table', () => {
    const canvas = { width: 700, height: 500 };
    const leds = Array.from({ length: 900 }, (_, i) => [(i * 37) % 700, (i * 101) % 500, 1000, 0]);
    const live = start(leds);
    const bytes = live.show(
      [{ id: 1, look: lookOf(builtIns('sources').plasma, [builtIns('effects').vignette]) }],
      { canvas },
    );
    live.ask(1, Infinity, 700);
    // The picture is large enough to be drawn in bands, and the frames in between must not show in it.
    live.renderer.useSpareTime();
    expect(live.pictures.size).toBe(0);
    live.step(20);
    live.spare();
    expect(leds.flatMap(([x, y]) => [...rgbAt(live.pictures.get(1), x, y), 0])).toEqual(bytes);
  });

  it('take gains after white extraction, and come in 16 bits where asked', () => {
    const styles = [EXTRACT_WHITE, HIGH_BYTES, LOW_BYTES];
    const live = start(
      styles.map((style) => [0, 0, 2000, style]),
      (count) => {
        const gains = createLedWords(count, 4).fill(65535);
        gains.set([32768, 65535, 65535, 16384]);
        return { gains };
      },
    );
    // Squared, the colour is 1, 0.25 and 0.04: 65535, 16383.75 and 2621.4 in 16 bits.
    expect(live.show([{ id: 1, look: lookOf(flatShader('1, 0.5, 0.2, 1')) }])).toEqual([
      122, 54, 0, 3, 255, 64, 10, 0, 255, 0, 61, 0,
    ]);
  });

  it('dither to the right mean, and leave black and full alone', () => {
    const live = start([[0, 0, 1000, DITHER]]);
    live.show([{ id: 1, look: lookOf(flatShader('0, 1, 2.3 / 255., 1')) }]);
    const frames = Array.from({ length: 100 }, () => live.step());
    expect(new Set(frames.map(([r, g, b]) => `${r} ${g} ${b}`))).toEqual(new Set(['0 255 2', '0 255 3']));
    expect(frames.reduce((sum, [, , blue]) => sum + blue, 0) / 100).toBeCloseTo(2.3, 1);
  });

  it('average an area, so that a thin line counts the same wherever it crosses it', () => {
    const line = sourceShader(
      'void main() { gl_FragColor = vec4(equal(floor(gl_FragCoord.xy), vec2(at)), 0, 1); }',
      { INPUTS: [{ NAME: 'at', TYPE: 'long', MAX: 99 }] },
    );
    const live = start([...Array(256).fill([3, 15, 1000, 0]), [0, 0, 1000, 0]], (count) => ({
      areas: { firstLed: 256, taps: 16, sizes: createLedWords(count, 2).fill(16, 512) },
    }));
    for (let at = 0; at < 16; at++) {
      const bytes = live.show([{ id: 1, look: lookOf({ shader: line, values: { at: [at] } }) }], {
        canvas: { width: 16, height: 16 },
      });
      expect([bytes[0], ...bytes.slice(-4)]).toEqual([at === 3 ? 255 : 0, 16, 16, 0, 0]);
    }
  });

  const composed = { hue: 40, mirrorX: true };
  const whiteInTurn = (i) => [2200, i % 2 ? 128 : 0];
  it.runIf(gl.isSoftware).each([
    ['plain', 'alike', {}, 1, whiteInTurn],
    ['wide', 'alike', composed, 0.5, whiteInTurn],
    ['plain', 'simple', {}, 1, (i) => [i % 2 ? 1000 : 2200, EXTRACT_WHITE]],
    ['plain', 'any', {}, 1, (i) => [2200, i % 2 ? HIGH_BYTES : 0]],
  ])('stay the same when %s programs for %s LEDs take over', (variant, leds, composition, mix, styleOf) => {
    const { kaleidoscope, blur, vignette } = builtIns('effects');
    const live = start(
      Array.from({ length: 12_000 }, (_, i) => [i % 150, Math.floor(i / 150), ...styleOf(i)]),
    );
    const chain = [{ shader: kaleidoscope, mix }, blur, kaleidoscope, vignette];
    const look = lookOf(builtIns('sources').plasma, chain, { ...composition, radialSymmetry: 3 });
    const quick = live.show([{ id: 1, look }], { speed: 0, canvas: { width: 150, height: 80 } });
    expect(live.needed).toMatchObject([{ variant, leds }]);
    live.compile();
    expect(Math.max(...quick)).toBeGreaterThan(200);
    expect(Math.max(...live.step().map((byte, i) => Math.abs(byte - quick[i])))).toBeLessThanOrEqual(2);
  });

  it('go on for the old rig while a large new one is made ready, and then go to that', () => {
    const live = start();
    live.show([{ id: 1, look: red }]);
    const leds = createLedTable(400_000);
    leds.words.set([0, 0, 1000, 0], 399_999 * 4);
    const frames = FrameExchange.allocate(leds.count);
    const large = new FrameExchange(frames);
    live.renderer.receive({ type: 'leds', leds, frames });
    expect([live.step(2), large.take()]).toEqual([[255, 0, 0, 0], false]);
    live.compile();
    live.step(2);
    expect([live.step(), large.take()]).toEqual([undefined, true]);
    expect([...large.current.subarray(399_999 * 4, 400_000 * 4)]).toEqual([255, 0, 0, 0]);
  });

  it('are not published before the first look is ready', () => {
    const live = start();
    live.plan([{ id: 1, look: red }]);
    expect(live.step(3)).toBeUndefined();
  });
});

describe('fades', () => {
  it('start when the new look is ready, and the old one shows until then', () => {
    const live = start();
    live.show([{ id: 1, look: red }]);
    live.plan([{ id: 2, look: blue, fade: linear(1) }]);
    expect(live.step(100)).toEqual([255, 0, 0, 0]);
    live.compile();
    expect(live.step(10)).toEqual([204, 0, 51, 0]);
    expect(live.step(41)).toEqual([0, 0, 255, 0]);
  });

  it('go on from the mix that is showing when interrupted', () => {
    const live = start();
    live.show([
      { id: 1, look: red },
      { id: 8, look: blue, after: { amount: 99, unit: 'seconds' } },
      { id: 9, look: green },
    ]);
    live.plan([{ id: 2, look: blue, fade: linear(1) }]);
    live.step(20);
    live.plan([{ id: 3, look: green, fade: linear(1) }]);
    expect(live.step(10)).toEqual([0.6 * 0.8, 0.2, 0.4 * 0.8, 0].map((level) => Math.round(level * 255)));
  });

  it('follow a transition shader, and go on from its picture when interrupted', () => {
    const image = (NAME) => ({ NAME, TYPE: 'image' });
    const shader = sourceShader(
      'void main() { gl_FragColor = isf_FragNormCoord.x < progress ? IMG_THIS_PIXEL(endImage) : IMG_THIS_PIXEL(startImage); }',
      { INPUTS: [image('startImage'), image('endImage'), { NAME: 'progress', TYPE: 'float' }] },
    );
    const wipe = { fade: linear(1), transition: { shader, values: {} } };
    const live = start([
      [0, 0, 1000, 0],
      [7, 0, 1000, 0],
    ]);
    live.show([
      { id: 1, look: red },
      { id: 9, look: green, after: { amount: 99, unit: 'seconds' } },
    ]);
    expect(live.show([{ id: 2, look: blue, ...wipe }])).toEqual([255, 0, 0, 0, 255, 0, 0, 0]);
    expect(live.step(24)).toEqual([0, 0, 255, 0, 255, 0, 0, 0]);
    live.plan([{ id: 3, look: green, ...wipe }]);
    expect(live.step(10)).toEqual([0, 51, 204, 0, 204, 51, 0, 0]);
    expect(live.step(20)).toEqual([0, 153, 102, 0, 0, 153, 102, 0]);
    expect(live.step(21)).toEqual([0, 255, 0, 0, 0, 255, 0, 0]);
  });

  it('take gamma and white after the mix with the tuned programs too', () => {
    const live = start(Array.from({ length: 12_000 }, (_, i) => [0, 0, 2200, i % 2 ? EXTRACT_WHITE : 0]));
    live.show([{ id: 1, look: red }]);
    live.compile();
    live.plan([{ id: 2, look: lookOf(flatShader('1, 1, 0.5, 1')), fade: linear(1) }]);
    live.compile();
    const [r, g, b] = [1, 0.8, 0.4].map((level) => level ** 2.2 * 255);
    expect(live.step(40).slice(0, 8)).toEqual([r, g, b, 0, r - b, g - b, 0, b].map(Math.round));
  });

  it('keep more than 8 bits through the mix', () => {
    const dim = (id, fade) => ({ id, fade, look: lookOf(flatShader('vec3(200.4 / 255.), 1')) });
    const live = start([[0, 0, 4000, 0]]);
    const steady = live.show([dim(1, linear(0))]);
    live.plan([dim(2, linear(1))]);
    // From 200 of 255 the answer would be 96.
    expect([steady[0], live.step(10)[0]]).toEqual([97, 97]);
  });

  it('cross palettes of different lengths in OKLab', () => {
    const shader = flatShader('palette(0.5), 1');
    const live = start();
    live.show([{ id: 1, look: lookOf(shader, [], { colors: ['black', 'black'] }) }]);
    live.plan([
      { id: 1, look: { ...lookOf(shader), palette: { colors: ['red', 'white', 'blue'], fade: linear(1) } } },
    ]);
    expect(live.step(25)).toEqual([99, 99, 99, 0]);
  });
});

describe('previews', () => {
  it('wait for a plan that came before them, and for its fade', () => {
    const live = start();
    live.show([{ id: 1, look: red }]);
    live.plan([{ id: 2, look: blue, fade: linear(0.2) }]);
    live.ask(1);
    live.spare();
    live.compile();
    live.step(9);
    live.spare();
    expect(live.pictures.size).toBe(0);
    live.step(2);
    live.spare();
    expect(live.pictures.get(1).settling).toBe(false);
    expect(rgbAt(live.pictures.get(1), 0, 0)).toEqual([0, 0, 255]);
  });

  it('give the current frame and the time left when their wait is over', () => {
    const live = start();
    live.show([{ id: 1, look: red }]);
    live.show([{ id: 2, look: blue, fade: linear(10) }]);
    live.step(99);
    live.ask(1, 0);
    live.spare();
    expect(live.pictures.get(1)).toMatchObject({ settling: true, remainingSeconds: expect.closeTo(8) });
    expect(rgbAt(live.pictures.get(1), 0, 0)).toEqual([204, 0, 51]);
  });

  it('skip the black first frame of a feedback shader, and do not step it', () => {
    const counter = sourceShader(
      'void main() { gl_FragColor = vec4(FRAMEINDEX == 0 ? 0. : IMG_THIS_PIXEL(count).r + 10. / 255., 0, 0, 1); }',
      { PASSES: [{ TARGET: 'count', PERSISTENT: true }] },
    );
    const live = start();
    live.show([{ id: 1, look: lookOf(counter) }]);
    for (const id of [1, 2, 3, 4]) {
      live.ask(id);
      live.spare();
      live.step();
    }
    expect([1, 3, 4].map((id) => rgbAt(live.pictures.get(id), 0, 0)[0])).toEqual([20, 20, 30]);
    expect(live.step()[0]).toBe(50);
  });
});
