import { expect, test } from 'vitest';
import { completeType } from '../../../../engine/fixture-types/complete.ts';
import { personalityOf } from '../../../../engine/rig/build-personality.ts';
import { lightOfBytes } from '../../../../engine/rig/sent-color.ts';
import { mergedRig, mover, pixels } from './merged-rig.ts';

const typeWith = (...channels) => ({
  manufacturer: 'Acme',
  name: 'Scan',
  modes: [{ name: 'Main', channels }],
});
const SCANNER = typeWith({ attribute: 'pan' }, { attribute: 'shutter', rest: 200, closed: 4 });

test('a light with only a shutter is open until blackout or dimmer 0', () => {
  const rig = mergedRig([pixels('Strip', 1, 100)]);
  rig.call('create_fixture_type', SCANNER);
  rig.call('create_fixtures', { fixtures: [mover('Scan', 1, { type: 'acme/scan' })] });
  const under = (dimmer, blackout = false) => {
    rig.call('set_globals', { dimmer, blackout });
    return rig.channels(1, 2).join();
  };
  expect([under(1), under(0.01), under(0), under(1, true)]).toEqual(['128,200', '128,200', '128,4', '128,4']);
  rig.call('set_attributes', { fixture: 'Scan', attributes: { shutter: 1 } });
  expect([under(1), under(0.01), under(0), under(1, true)]).toEqual(['128,255', '128,255', '128,4', '128,4']);
});

test('the rig view lights such a lamp by its shutter, and a smoke machine never', () => {
  const lightOf = (type, bytes) => {
    const light = new Float64Array(3);
    lightOfBytes(personalityOf(completeType(type).modes[0], {}), 0, bytes, 0, light);
    return [...light];
  };
  expect(lightOf(SCANNER, [128, 200])).toEqual([1, 1, 1]);
  expect(lightOf(SCANNER, [128, 4])).toEqual([0, 0, 0]);
  expect(lightOf(typeWith({ attribute: 'other' }), [0])).toEqual([0, 0, 0]);
});
