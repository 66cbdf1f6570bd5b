import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { Crossfade, MAX_IN_FLIGHT } from '../../../engine/fades/crossfade.ts';

const FRAME = 1 / 44;

it('never jumps, stays bounded and ends on its target, however it is interrupted', async () => {
  const interruption = fc.record({
    frames: fc.integer({ min: 1, max: 60 }),
    seconds: fc.integer({ min: 1, max: 8 }),
  });
  await fc.assert(
    fc.property(fc.array(interruption, { minLength: 1, maxLength: 30 }), (interruptions) => {
      const crossfade = new Crossfade();
      let time = 0;
      crossfade.begin(-1, { seconds: 0, curve: 'linear' }, time);
      crossfade.advance(time);
      const weights = () => new Map(crossfade.entries.map(({ value, weight }) => [value, weight]));
      const step = () => {
        const before = weights();
        crossfade.advance((time += FRAME));
        const after = weights();
        const moved = [...new Set([...before.keys(), ...after.keys()])].map((key) =>
          Math.abs((after.get(key) ?? 0) - (before.get(key) ?? 0)),
        );
        // A frame of the shortest fade, and a frame of making room.
        expect(Math.max(...moved)).toBeLessThanOrEqual(2 * FRAME + 1e-9);
        expect(after.size).toBeLessThanOrEqual(MAX_IN_FLIGHT);
        expect([...after.values()].reduce((a, b) => a + b)).toBeCloseTo(1, 9);
      };
      interruptions.forEach(({ frames, seconds }, index) => {
        const fade = { seconds, curve: 'linear' };
        for (let waited = 0; !crossfade.hasRoomFor(fade); waited += FRAME) {
          expect(waited).toBeLessThan(0.35);
          step();
        }
        crossfade.begin(index, fade, time);
        for (let i = 0; i < frames; i++) step();
      });
      crossfade.advance(time + 8);
      expect([...weights()]).toEqual([[interruptions.length - 1, 1]]);
    }),
    { numRuns: 30 },
  );
});
