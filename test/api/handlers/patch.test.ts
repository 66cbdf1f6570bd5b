import { describe, expect, test } from 'vitest';
import { openRig, refusal } from '../../support/open-rig.ts';

const strip = (count, fields = {}) => ({
  name: `${count}`,
  type: 'generic/rgb-pixel',
  layout: { kind: 'strip', count },
  ...fields,
});
const PAR = { name: 'Par', type: 'generic/rgbw-par' };
const TILE = { name: 'Tile', type: 'generic/rgb-tile' };

/** The wall of `openRig` ends on channel 24 of universe 12. */
function rigWith(...fixtures) {
  const call = openRig();
  const ids = call('create_fixtures', { fixtures }).fixtures.map(({ id }) => id);
  const place = (at) => (at ? [at.universe, at.address].filter((part) => part !== undefined).join('/') : '');
  const patch = (...changes) =>
    call('update_patch', { changes: changes.map((change) => ({ output: 'id1', ...change })) })
      .fixtures.map(({ patch, lastChannel }) => `${place(patch)}-${place(lastChannel)}`)
      .join(' ');
  return { call, ids, patch };
}

describe('update_patch', () => {
  test('takes the first free channels, and keeps pixels and lamps whole', () => {
    const { ids, patch } = rigWith(strip(161), TILE, strip(200), PAR);
    expect(patch({ fixtures: ids })).toBe('12/25-12/507 13/1-13/48 13/49-14/138 14/139-14/142');
    expect(patch({ fixtures: ids })).toBe('12/25-12/507 13/1-13/48 13/49-14/138 14/139-14/142');
  });

  test('goes on from an address, with gaps or a universe each', () => {
    const { ids, patch } = rigWith(PAR, PAR, PAR);
    expect(patch({ fixtures: ids, universe: 20, address: 503, gap: 2 })).toBe(
      '20/503-20/506 20/509-20/512 21/3-21/6',
    );
    expect(patch({ fixtures: ids, newUniverse: true })).toBe('13/1-13/4 14/1-14/4 15/1-15/4');
  });

  test('swaps two fixtures, and fills a hole only with what fits', () => {
    const { ids, patch } = rigWith(PAR, PAR, strip(3), strip(2));
    const at = (index, address) => ({ fixtures: [ids[index]], universe: 20, address });
    patch(at(0, 1), at(1, 11));
    expect(patch(at(0, 11), at(1, 1))).toBe('20/11-20/14 20/1-20/4');
    expect(patch({ fixtures: [ids[2]], universe: 20 }, { fixtures: [ids[3]], universe: 20 })).toBe(
      '20/15-20/23 20/5-20/10',
    );
    expect(patch({ fixtures: [ids[0]], output: null })).toBe('-');
  });

  test('sees past a lamp in the spare channels of a wall', () => {
    const { ids, patch } = rigWith({ name: 'Dimmer', type: 'generic/dimmer' }, PAR);
    expect(patch({ fixtures: [ids[0]], universe: 0, address: 512 })).toBe('0/512-0/512');
    expect(patch({ fixtures: [ids[1]], universe: 5 })).toBe('12/25-12/28');
  });

  test('packs all 512 channels where the output says so', () => {
    const { call, ids, patch } = rigWith(strip(171), strip(170), PAR);
    call('update_dmx_output', { id: 'id1', splitPixels: true });
    expect(patch({ fixtures: ids, universe: 20 })).toBe('20/1-21/1 21/2-21/511 22/1-22/4');
  });

  test("leaves the universes of another output to the same host, and counts DDP's bytes", () => {
    const { call, ids, patch } = rigWith(strip(200), PAR);
    const add = (protocol) => call('create_dmx_output', { name: 'Two', protocol, host: '127.0.0.1' }).id;
    expect(patch({ fixtures: ids, output: add('artnet') })).toBe('13/1-14/90 14/91-14/94');
    expect(patch({ fixtures: ids, output: add('sacn') })).toBe('1/1-2/90 2/91-2/94');
    expect(patch({ fixtures: ids, output: add('ddp') })).toBe('1-600 601-604');
  });

  test('refuses a clash by name, and changes nothing', () => {
    const { call, ids, patch } = rigWith(PAR);
    expect(() => patch({ fixtures: ids, universe: 12, address: 23 })).toThrow(
      'Fixtures "Wall" and "Par" both use channels 23 to 24 of universe 12 on output "Node".',
    );
    expect(call('get_fixture', { id: ids[0] }).patch).toBeUndefined();
  });

  test.each([
    [{ universe: 20, address: 510 }, 'VALIDATION_FAILED', 'changes.0.address'],
    [{ universe: 20, address: 600 }, 'VALIDATION_FAILED', 'changes.0.address'],
    [{ universe: 40_000 }, 'VALIDATION_FAILED', 'changes.0.universe'],
    [{ fixtures: undefined }, 'VALIDATION_FAILED', 'changes.0.fixtures'],
    [{ fixtures: ['constructor'] }, 'NOT_FOUND', 'changes.0.fixtures.0'],
    [{ tag: 'none' }, 'NOT_FOUND', 'changes.0.tag'],
  ])('refuses %j', (change, code, path) => {
    const { ids, patch } = rigWith(PAR);
    expect(() => patch({ fixtures: ids, ...change })).toThrow(refusal(code, path));
  });
});

test.each([
  [{ ...PAR, type: 'generic/none' }, 'NOT_FOUND', 'type'],
  [{ ...PAR, mode: 'None' }, 'VALIDATION_FAILED', 'mode'],
  [strip(2, { layout: undefined }), 'VALIDATION_FAILED', 'layout'],
  [{ ...TILE, layout: { kind: 'strip', count: 15 } }, 'VALIDATION_FAILED', 'layout'],
  [strip(2, { order: 'GRBW' }), 'VALIDATION_FAILED', 'order'],
  [strip(2, { order: 'GGB' }), 'VALIDATION_FAILED', 'order'],
  [strip(2, { dead: [3] }), 'VALIDATION_FAILED', 'dead'],
])('create_fixtures refuses %j', (fixture, code, field) => {
  expect(() => rigWith(PAR, fixture)).toThrow(refusal(code, `fixtures.1.${field}`));
});

describe('groups and tags', () => {
  test('select fixtures to list, patch, change and delete', () => {
    const { call, ids, patch } = rigWith({ ...PAR, tags: ['Left'] }, strip(2, { tags: ['left'] }), strip(1));
    const { id: group } = call('create_group', { name: 'G', fixtures: [ids[2], ids[0], ids[2]] });
    const names = (filter) => call('list_fixtures', filter).items.map(({ name }) => name);
    expect([names({ tag: 'LEFT' }), names({ group })]).toEqual([
      ['Par', '2'],
      ['Par', '1'],
    ]);
    expect(patch({ group, universe: 20 })).toBe('20/1-20/3 20/4-20/7');
    expect(call('update_fixtures', { tag: 'left', set: { order: 'grb' } })).toEqual({ updated: 2 });
    expect(ids.map((id) => call('get_fixture', { id }).order)).toEqual(['GRB', 'GRB', undefined]);
    expect(call('delete_fixtures', { tag: 'left' })).toEqual({ deleted: 2 });
    expect(call('get_group', { id: group }).fixtures).toEqual([ids[2]]);
    expect(() => call('delete_fixtures')).toThrow(refusal('VALIDATION_FAILED', 'fixtures'));
  });

  test('only one group may place a fixture', () => {
    const { call, ids } = rigWith(PAR);
    const where = () => call('get_emitter_geometry', { fixture: ids[0] }).items[0].canvasPosition;
    const first = call('create_group', { name: 'A', fixtures: ids, region: { width: 0.5 } });
    const second = call('create_group', { name: 'B', fixtures: ids });
    const place = () => call('update_group', { id: second.id, region: { y: 0.5, height: 0.5 } });
    expect(where()).toEqual([0.25, 0.5]);
    expect(place).toThrow('from the group "A"');
    call('delete_group', { id: first.id });
    place();
    expect(where()).toEqual([0.5, 0.75]);
  });
});

describe('emitter geometry', () => {
  const from = (start) => ({ kind: 'grid', columns: 4, rows: 4, start });

  test('is corrected by type, mode and fixture, the narrowest first, and the patch stays', () => {
    const { call, ids, patch } = rigWith(TILE);
    const [fixture] = ids;
    patch({ fixtures: ids });
    const { patch: before } = call('get_fixture', { id: fixture });
    const first = () => {
      const geometry = call('get_emitter_geometry', { fixture });
      return `${geometry.from} ${geometry.items[0].position}`;
    };
    const targets = [{ type: TILE.type }, { type: TILE.type, mode: '4x4' }, { fixture }];
    const seen = [first()];
    ['top-right', 'bottom-left', 'bottom-right'].forEach((start, index) => {
      call('set_emitter_geometry', { ...targets[index], layout: from(start) });
      seen.push(first());
    });
    expect(seen).toEqual([
      'profile 0.125,0.125',
      'type 0.875,0.125',
      'mode 0.125,0.875',
      'fixture 0.875,0.875',
    ]);
    expect(call('get_fixture', { id: fixture }).patch).toEqual(before);
    for (const target of targets.toReversed()) {
      expect(first()).toBe(seen.pop());
      call('set_emitter_geometry', { ...target, layout: null });
    }
    expect(first()).toBe(seen.pop());
  });

  test.each([{ type: TILE.type }, { fixture: 'id2' }])('of %j keeps its number of emitters', (target) => {
    expect(() =>
      rigWith(TILE).call('set_emitter_geometry', { ...target, layout: { kind: 'strip', count: 3 } }),
    ).toThrow(refusal('VALIDATION_FAILED', 'layout'));
  });
});
