import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { builtInShaders } from '../../../engine/storage/built-in-shaders.ts';
import { Backstage } from '../../../workers/render/backstage/backstage.ts';
import { frameCost } from '../../../workers/render/backstage/cost.ts';
import { Studio } from '../../../workers/render/backstage/studio.ts';
import { createContext } from '../../../workers/render/gl/context.ts';
import { flatShader, lookOf, sourceShader } from '../../support/looks.ts';

const studio = new Studio(createContext({ software: true }));
const PANEL = { width: 16, height: 16, ledCount: 256 };
const HUGE = { width: 4096, height: 4096, ledCount: 500_000 };
const looping = (laps, header) =>
  sourceShader(
    `void main() {
      float x = gl_FragCoord.x;
      for (int i = 0; i < ${laps}; i++) x = sin(sin(x) + gl_FragCoord.y + TIME);
      gl_FragColor = vec4(x);
    }`,
    header,
  );

describe('the cost of a frame', () => {
  it('is found from a share of it, without counting the fixed cost more than once', () => {
    const shares = [];
    const cost = frameCost((share) => (shares.push(share), 3 + 2000 * share), 1e6, 100);
    expect(cost).toBeCloseTo(2003);
    expect(Math.max(...shares)).toBeLessThan(0.02);
    expect(frameCost((share) => 3 + 50 * share, 1e6, 100)).toBeLessThanOrEqual(100);
  });

  it('leaves out a first draw that compiles', () => {
    const times = [900];
    expect(frameCost(() => times.pop() ?? 1, 4096, 100)).toBe(4);
  });
});

// Each of these is far over or under the limit, on any processor.
describe('an audition', () => {
  it('judges by the LEDs, and by the canvas only where that must be filled', () => {
    const heavy = looping(5000);
    expect(() => studio.audition(heavy, HUGE)).toThrow(/too slow: about \d+ ms a frame for 500000 LEDs/);
    studio.audition(looping(200), { ...HUGE, ledCount: 256 });
    const buffered = looping(200, { PASSES: [{ TARGET: 'kept', PERSISTENT: true }] });
    studio.audition(buffered, PANEL);
    expect(() => studio.audition(buffered, { ...HUGE, ledCount: 256 })).toThrow('whole 4096 × 4096 canvas');
  });

  it('finds what turns slow later, or at the end of a range', () => {
    const rig = { ...PANEL, ledCount: 500_000 };
    expect(() => studio.audition(looping('(TIME > 60. ? 5000 : 0)'), rig)).toThrow('once TIME reaches 70');
    const INPUTS = [{ NAME: 'detail', TYPE: 'long', MIN: 1, MAX: 15_000, DEFAULT: 1 }];
    expect(() => studio.audition(looping('detail', { INPUTS }), rig)).toThrow('with detail at 15000');
  });

  it.each([
    'while (true) {}',
    'for (;;) x += 1.0;',
    'do x = sin(x); while (x > -9.0 && TIME > 60.0);',
    'for (int i = 0; i >= 0; i += int(x < 0.0)) x = fract(x * 1.1);',
    'for (int i = 0; i < 9000; i++) for (int j = 0; j < 9000; j++) x = fract(x * 1.1);',
    'while (PASSINDEX == 0) x += 1.0;',
  ])('refuses %s on the smallest rig, where it would be cut off in time', (loop) => {
    const PASSES = loop.includes('PASS') ? [{ TARGET: 'first', WIDTH: 1, HEIGHT: 1 }, {}] : [];
    const glsl = `void main() { float x = gl_FragCoord.x; ${loop} gl_FragColor = vec4(x); }`;
    expect(() => studio.audition(sourceShader(glsl, { PASSES }), PANEL)).toThrow(/too slow.* \d+ ms/);
  });

  it('takes a while loop that ends, whatever colour it draws', () => {
    const glsl = 'void main() { float x; while (x < 50.0) x++; gl_FragColor = vec4(x, 0, x, 1); }';
    expect(() => studio.audition(sourceShader(glsl), PANEL)).not.toThrow();
  });

  it.each([
    ['#define A \\\n 1\n#error Not here', /^Line 4: .*Not here/],
    ['\n#include "common.glsl"', 'Line 3: #include is not supported'],
    ['#define TWO(a, b) a\n#if 1\n\nfloat x = TWO(1.0);\n#endif', /^Line 5: .*TWO/],
    ['\n#ifdef A\nfloat x;', 'Line 3: this has no #endif'],
    ['\n\n#endif', /^Line 4: /],
    ['\n#if (1 +\n#endif', /^Line 3: /],
  ])('points to the line of a preprocessor error in %j', (head, error) => {
    expect(() => studio.audition(sourceShader(`${head}\nvoid main() {}`), PANEL)).toThrow(error);
  });
});

describe('its process', () => {
  const backstage = new Backstage({ software: true, idleSeconds: 60 });
  afterAll(() => backstage.close());

  /** The job gets a second try, in a second process. */
  async function crashTwice() {
    for (let crash = 0; crash < 2; crash++) {
      const { child } = backstage;
      child.kill('SIGSEGV');
      await new Promise((resolve) => child.once('close', () => setImmediate(resolve)));
    }
  }

  it('is replaced between jobs once it has grown', async () => {
    const worn = new Backstage({ software: true });
    onTestFinished(() => worn.close());
    const first = worn.child;
    first.prependListener('message', (answer) => (answer.residentBytes += 400e6));
    const shader = flatShader('1, 0, 0, 1');
    const preview = {
      look: lookOf(shader),
      canvas: { width: 1, height: 1 },
      width: 1,
      bpm: 120,
      moments: [0],
    };
    const served = [];
    for (let job = 0; job < 52; job++) {
      served.push(worn.child === first);
      expect([...(await worn.run('drawLook', preview))[0].pixels]).toEqual([255, 0, 0, 255]);
    }
    expect([served.filter(Boolean).length, first.killed]).toEqual([50, true]);
  });

  it.each([
    ['hangs', () => vi.advanceTimersByTime(60_000), 'did not finish'],
    ['crashes', crashTwice, 'crashed'],
  ])('is replaced when a shader %s', async (_what, befall, cause) => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const verdict = backstage.run('audition', looping(60_000), HUGE);
    await new Promise(setImmediate);
    void befall();
    await expect(verdict).rejects.toMatchObject({
      code: 'SHADER_REJECTED',
      message: expect.stringContaining(cause),
    });
    vi.useRealTimers();
    await expect(backstage.run('audition', flatShader('1'), PANEL)).resolves.toBeUndefined();
  });
});

it('lists each of gl-transitions with its credit and its true parameters', () => {
  const packaged = [...builtInShaders()].filter(([path]) => path.startsWith('/transitions/gl/'));
  expect(packaged.length).toBeGreaterThan(100);
  const names = ({ parameters }) => parameters.map(({ name }) => name).sort();
  for (const [path, { shader, summary }] of packaged) {
    expect([path, shader.kind, names(shader)]).toEqual([path, 'transition', names(summary)]);
    expect(shader.description).toMatch(/by (?!undefined).+ \((MIT|BSD).* licence\)/);
  }
});
