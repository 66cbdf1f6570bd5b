import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { changePatch } from '../../../engine/rig/auto-patch.ts';
import { channelMapOf } from '../../../engine/rig/channel-map.ts';
import { channelAt } from '../../../engine/rig/channels.ts';
import { compileRig } from '../../../engine/rig/compile.ts';
import { EXTRACT_WHITE, HIGH_BYTES, LOW_BYTES } from '../../../engine/rig/led-table.ts';
import { output, rigOf, strip } from '../../support/rigs.ts';
import { createSender, listen } from '../../workers/output/sending.ts';

const CANVAS = { width: 400, height: 8 };

/** A unit's channels as letters: a colour's high byte in upper case, its low byte in lower, `+` for a dimmer. */
const KINDS = [
  { letters: 'RGB' },
  { letters: 'GRB', order: 'GRB' },
  { letters: 'BRG', order: 'brg' },
  { letters: 'RGBW', type: 'generic/rgbw-pixel' },
  { letters: 'WGBR', type: 'generic/rgbw-pixel', order: 'WGBR' },
  { letters: 'BbGgRr', mode: '16-bit', order: 'BGR' },
  { letters: 'RrGgBbWw', type: 'generic/rgbw-pixel', mode: '16-bit' },
  { letters: '+RGB', type: 'generic/rgb-par', mode: 'Dimmer, colours', lamp: true },
];

const shape = fc.record({
  kind: fc.constantFrom(...KINDS),
  pixels: fc.oneof(fc.integer({ min: 1, max: 400 }), fc.constantFrom(1, 128, 170, 171)),
  dead: fc.array(fc.nat(), { maxLength: 3 }),
  sampling: fc.constantFrom('point', 'point', 'area'),
  start: fc.oneof(fc.nat(4000), fc.constantFrom(0, 508, 509, 510, 511, 512)),
});
const rigs = fc.record({
  shapes: fc.array(shape, { minLength: 1, maxLength: 6 }),
  splitPixels: fc.boolean(),
});

/** Fixture n lies on row n of the canvas, one pixel to a column. */
function fixturesOf(shapes) {
  return shapes.map(({ kind: { letters, lamp, ...fields }, pixels, dead, sampling }, row) => {
    const count = lamp ? 1 : pixels;
    const region = { y: row / CANVAS.height, width: count / CANVAS.width, height: 1 / CANVAS.height };
    const deadPixels = lamp ? [] : dead.map((pixel) => 1 + (pixel % count));
    const fixture = strip(`f${row}`, count, undefined, { ...fields, region, sampling, dead: deadPixels });
    return { fixture, letters, count, lamp };
  });
}

/** Walks a fixture channel by channel, as a controller would. Undefined if it cannot start there. */
function walk({ letters, count, lamp }, start, wholeIn512, splitPixels) {
  const crosses = (channel) => wholeIn512 && (channel % 512) + letters.length > 512;
  if (crosses(start) && (lamp || !splitPixels)) return undefined;
  const channels = [];
  for (let pixel = 0, channel = start; pixel < count; pixel++) {
    if (crosses(channel) && !splitPixels) channel += 512 - (channel % 512);
    for (const letter of letters) channels.push({ channel: channel++, pixel, letter });
  }
  return channels;
}

/** A picture in 16 bits that no two neighbours share. */
const levelAt = (x, y, color) => (x * 7919 + y * 104_729 + color * 20_011 + 999) % 65_536;

/** The renderer's part, for that picture. White is a fourth colour of it, where the table asks for any. */
function render({ count, words }) {
  return Uint8Array.from({ length: 4 * count }, (_, at) => {
    const [x, y, , style] = words.subarray(at & ~3);
    const level = at % 4 === 3 && !(style & EXTRACT_WHITE) ? 0 : levelAt(x, y, at % 4);
    return style & LOW_BYTES && !(style & HIGH_BYTES) ? level : level >> 8;
  });
}

describe.each(['artnet', 'sacn', 'ddp'])('random %s rigs', (protocol) => {
  const universes = protocol !== 'ddp';
  const origin = protocol === 'sacn' ? 512 : 0;
  const patchAt = (channel) =>
    universes ? { universe: channel >> 9, address: (channel % 512) + 1 } : { address: channel + 1 };
  const channelOf = ({ universe = 0, address }) => universe * 512 + address - 1;

  test('give each channel one owner, or are refused', async () => {
    const outcomes = new Set();
    const property = fc.property(rigs, ({ shapes, splitPixels }) => {
      const parts = fixturesOf(shapes);
      const starts = shapes.map(({ start }) => origin + start);
      const walks = parts.map((part, index) => walk(part, starts[index], universes, splitPixels));
      const fixtures = parts.map(({ fixture }, index) => ({
        ...fixture,
        patch: { output: 'out', ...patchAt(starts[index]) },
      }));
      const rig = rigOf([output(protocol, undefined, { splitPixels })], fixtures, CANVAS);
      const claims = walks.flatMap((channels = [], index) => channels.map(({ channel }) => [channel, index]));
      const owners = new Map(claims);
      const code = walks.includes(undefined)
        ? 'VALIDATION_FAILED'
        : owners.size < claims.length && 'PATCH_CONFLICT';
      outcomes.add(code);
      if (code) return void expect(() => channelMapOf(rig)).toThrow(expect.objectContaining({ code }));

      const runs = channelMapOf(rig).outputs.get('out');
      const channels = [...Array(Math.max(...owners.keys()) + 600).keys()];
      expect(
        channels.find((channel) => channelAt(runs, channel)?.run.fixture !== owners.get(channel)),
      ).toBeUndefined();
    });
    await fc.assert(property, { numRuns: 200 });
    expect([...outcomes]).toEqual(expect.arrayContaining([false, 'PATCH_CONFLICT']));
  });

  test('are addressed without a clash, and their packets decode to the picture', async () => {
    const property = fc.property(rigs, async ({ shapes, splitPixels }) => {
      const parts = fixturesOf(shapes);
      const receiver = await listen();
      const outputs = [output(protocol, receiver, { sync: true, splitPixels })];
      const unpatched = rigOf(
        outputs,
        parts.map(({ fixture }) => fixture),
        CANVAS,
      );
      // The last has a fixed address, and the others find room around it.
      const changes = parts.map(({ fixture }) => ({ fixtures: [fixture.id], output: 'out' }));
      Object.assign(changes.at(-1), patchAt(origin + (shapes.at(-1).start & ~255)));
      const { rig } = changePatch(unpatched, changes);

      const expected = Buffer.alloc(32_768);
      parts.forEach((part, row) => {
        for (const { channel, pixel, letter } of walk(
          part,
          channelOf(rig.fixtures[row].patch),
          universes,
          splitPixels,
        )) {
          const level = letter === '+' ? 65_535 : levelAt(pixel, row, 'RGBW'.indexOf(letter.toUpperCase()));
          expected[channel] = part.fixture.dead.includes(pixel + 1)
            ? 0
            : /[a-z]/.test(letter)
              ? level
              : level >> 8;
        }
      });

      const { sender } = createSender();
      const { routes, leds } = compileRig(rig);
      sender.adopt(sender.prepare(routes));
      await sender.ready();
      sender.send(render(leds));
      await receiver.first(({ kind }) => kind === 'sync');
      const received = Buffer.alloc(expected.length);
      for (const { data, offset, universe = 0 } of receiver.packets)
        data.copy(received, offset ?? 512 * universe);
      expect(received.findIndex((value, channel) => value !== expected[channel])).toBe(-1);
    });
    await fc.assert(property, { numRuns: 40 });
  });
});
