import { describe, expect, test } from 'vitest';
import { compileRig } from '../../../engine/rig/compile.ts';
import { readRoute } from '../../../engine/rig/routes.ts';
import { output, RGBW, rigOf, strip } from '../../support/rigs.ts';

const NODE = { host: '127.0.0.2' };

const refusal = (code, message) =>
  expect.objectContaining({ code, message: expect.stringContaining(message) });

test('a rig is compiled again only when an LED or a channel may have moved', () => {
  const rig = rigOf([output('artnet')], [strip('a', 1)], { width: 100, height: 100 });
  const group = { id: 'g', name: 'G', fixtures: ['a'] };
  const compiled = compileRig(rig);
  expect(compileRig({ ...rig, groups: [group], powerBudgets: [], videoOutputs: [] })).toBe(compiled);

  const placed = { ...rig, groups: [{ ...group, region: { x: 0, y: 0, width: 0.5, height: 1 } }] };
  expect([placed, rig].map((each) => compileRig(each).leds.words[0])).toEqual([25, 50]);
});

test('gamma and white extraction follow the fixture, patched or not', () => {
  const fixtures = [strip('a', 1, undefined, { gamma: 2.2 }), strip('b', 1, { universe: 0 }, RGBW)];
  const { leds, routes } = compileRig(rigOf([output('artnet')], fixtures, { width: 1, height: 1 }));
  expect([...leds.words.subarray(0, 8)]).toEqual([0, 0, 2200, 0, 0, 0, 1000, 255]);
  expect(routes).toEqual([]);
});

describe('addresses', () => {
  const runsOf = (protocol, fixtures) =>
    readRoute(compileRig(rigOf([output(protocol, NODE)], fixtures)).routes[0]).runs.map(
      ({ start, firstLed, count, personality }) => [start, firstLed, count, personality.channels.length],
    );

  test('a long fixture goes on at channel 1, with no pixel split', () => {
    expect(runsOf('artnet', [strip('a', 200, { universe: 2, address: 500 })])).toEqual([
      [1024 + 499, 0, 4, 3],
      [1536, 4, 170, 3],
      [2048, 174, 26, 3],
    ]);
  });

  test('a fixture may end on channel 512', () => {
    expect(runsOf('sacn', [strip('a', 1, { universe: 63999, address: 510 })])).toEqual([
      [63999 * 512 + 509, 0, 1, 3],
    ]);
  });

  test.each([
    ['sacn', { universe: 0 }, 'patch.universe'],
    ['artnet', { universe: 32768 }, 'patch.universe'],
    ['artnet', { universe: 32767, address: 510 }, 'past the last universe'],
    ['artnet', {}, 'needs a universe'],
    ['artnet', { universe: 0, address: 511 }, 'patch.address'],
    ['ddp', { universe: 1 }, 'DDP has none'],
    ['ddp', { address: 99_999_996 }, 'patch.address'],
    ['ddp', { output: 'constructor' }, 'patch.output'],
  ])('%s refuses %j', (protocol, patch, message) => {
    const rig = rigOf([output(protocol)], [strip('a', 2, patch)]);
    expect(() => compileRig(rig)).toThrow(refusal('VALIDATION_FAILED', message));
  });
});

describe('conflicts', () => {
  test('name both fixtures and the channels', () => {
    const fixtures = [strip('Bar', 4, { universe: 1, address: 25 }), strip('Wall', 180, { universe: 0 })];
    expect(() => compileRig(rigOf([output('artnet')], fixtures))).toThrow(
      refusal('PATCH_CONFLICT', '"Wall" and "Bar" both use channels 25 to 30 of universe 1'),
    );
  });

  const pair = (protocol, first, second, patch = { universe: 1 }) =>
    rigOf(
      [output(protocol, first), output(protocol, second, { id: 'two' })],
      [strip('a', 1, patch), strip('b', 1, { ...patch, output: 'two', address: 100 })],
    );

  test('one universe may not reach one destination from two outputs', () => {
    const rig = pair('artnet', { host: 'LocalHost' }, { host: '127.0.0.1', port: 6454 });
    expect(() => compileRig(rig)).toThrow(
      refusal('PATCH_CONFLICT', 'both send universe 1 to 127.0.0.1:6454'),
    );
  });

  test.each([
    ['another host', pair('artnet', NODE, { host: '127.0.0.3' }), 2],
    ['another port', pair('sacn', NODE, { ...NODE, port: 1 }), 2],
    ['no host', pair('artnet', undefined, undefined), 0],
    ['other DDP channels', pair('ddp', NODE, NODE, {}), 2],
  ])('%s is no conflict', (_case, rig, routes) => {
    expect(compileRig(rig).routes).toHaveLength(routes);
  });
});

test('limits are refused before any memory is spent', () => {
  const layout = { kind: 'grid', columns: 4_000_000, rows: 4_000_000 };
  const huge = rigOf([output('ddp')], [strip('a', 1, {}, { layout })]);
  expect(() => compileRig(huge)).toThrow(refusal('LIMIT_EXCEEDED', 'LEDs'));
  const wide = rigOf([], [], { width: 8192, height: 8192 });
  expect(() => compileRig(wide)).toThrow(refusal('LIMIT_EXCEEDED', 'canvas pixels'));
});

describe('hosts', () => {
  const hostOf = (host) => rigOf([output('ddp', { host })], []).outputs[0].host;

  test('are read as people type them', () => {
    expect([' 127.000.001.010 ', 'WLED-007.local'].map(hostOf)).toEqual(['127.0.1.10', 'wled-007.local']);
  });

  test.each(['', '127.1', '0x7f000001', '127.0.0.256', '0.0.0.0', '127.0.0.1:6454', 'http://wled', '::1'])(
    '"%s" is refused',
    (host) => expect(() => hostOf(host)).toThrow('IPv4 address or host name'),
  );
});
