import { describe, expect, it } from 'vitest';
import { AGENT, ClockedEngine, OPERATOR } from '../../support/clocked-engine.ts';

const june = (day, time) => `2027-06-0${day}T${time}Z`;
const entry = (at, ...actions) => ({
  name: at,
  when: { at },
  actions: actions.map(([operation, input]) => ({ operation, input })),
});

async function facade() {
  const engine = new ClockedEngine(june(1, '12:00'));
  await engine.record([1, 2, 3]);
  await engine.call('update_schedule', { timeZone: 'UTC' });
  await engine.schedule.look();
  for (const fields of [
    entry('01:00', ['set_globals', { blackout: true }]),
    entry('18:00', ['go_cue', { number: 1 }], ['set_globals', { blackout: false, dimmer: 0.8 }]),
    entry('22:00', ['go_cue', { number: 2 }], ['set_globals', { dimmer: 0.4 }]),
    entry('23:00', ['nudge_tempo', { beats: 1 }]),
  ])
    await engine.call('create_schedule_entry', fields);
  const wall = () => [
    engine.cue,
    engine.store.state.live.masters.dimmer,
    engine.store.state.live.masters.blackout,
  ];
  return { engine, wall };
}

describe('running', () => {
  it('calls each action once, at its time', async () => {
    const { engine, wall } = await facade();
    await engine.waitUntil(june(1, '17:59:59'));
    expect(engine.scheduled).toEqual([]);
    await engine.waitUntil(june(1, '18:00'));
    expect(wall()).toEqual([1, 0.8, false]);
    await engine.waitUntil(june(2, '02:00'));
    expect([wall(), engine.scheduled.length, engine.warnings]).toEqual([[2, 0.4, true], 6, []]);
  });

  it('does not take a look that starts during a set-up write for a hand on the deck', async () => {
    const { engine } = await facade();
    await engine.call('go_cue', { number: 3 });
    await engine.waitUntil(june(1, '12:00'));
    await engine.waitUntil(june(1, '12:01'));
    engine.whileSaving = () => engine.play(0);
    await engine.call('update_cue', { number: 1, name: 'Dusk' });
    await engine.waitUntil(june(1, '12:02'));
    const { deck, scheduleMarks } = engine.store.state.live;
    expect(deck.take.startedAt).toBe(160);
    expect(scheduleMarks).toContainEqual({
      subject: 'live.deck',
      time: Date.parse(june(1, '12:00')),
      byHand: true,
    });
  });

  it('makes up for days off with the state that should hold, and nothing relative', async () => {
    const { engine, wall } = await facade();
    await engine.restart(june(5, '19:00'));
    expect(wall()).toEqual([1, 0.8, false]);
    expect(engine.scheduled.map(([name]) => name).filter((name) => name !== 'set_globals')).toEqual([
      'go_cue',
      'go_cue',
    ]);
  });

  it('leaves what an operator did before a restart, until the next run', async () => {
    const { engine, wall } = await facade();
    await engine.waitUntil(june(1, '18:00:10'));
    await engine.call('go_cue', { number: 3 });
    await engine.restart(june(1, '18:00:20'));
    expect([wall(), engine.scheduled.length]).toEqual([[3, 0.8, false], 2]);
    await engine.restart(june(1, '22:30'));
    expect(wall()).toEqual([2, 0.4, false]);
  });

  it('waits for a clock that is set late, and then leaves what was done by hand meanwhile', async () => {
    const { engine, wall } = await facade();
    await engine.waitUntil(june(2, '02:00'));
    await engine.restart('1970-01-01T00:00:30Z');
    expect(wall()).toEqual([2, 0.4, true]);
    await engine.call('set_globals', { dimmer: 0.1 });
    await engine.waitUntil('1970-01-01T00:05:00Z');
    await engine.setClock(june(2, '19:00'));
    expect(wall()).toEqual([1, 0.1, false]);
  });

  it('follows a clock that is put far back, and runs nothing twice when it steps back a little', async () => {
    const { engine, wall } = await facade();
    await engine.restart(june(9, '03:00'));
    await engine.setClock(june(2, '19:00'));
    expect(wall()).toEqual([1, 0.8, false]);
    await engine.waitUntil(june(2, '23:00:10'));
    await engine.setClock(june(2, '22:59'));
    await engine.restart(june(2, '22:59:30'));
    await engine.waitUntil(june(2, '23:10'));
    expect(engine.scheduled.filter(([name]) => name === 'nudge_tempo')).toHaveLength(1);
  });

  it('joins a missed timeline where it would be', async () => {
    const { engine } = await facade();
    const { id } = await engine.call('create_timeline', { name: 'Night', seconds: 3600 });
    await engine.call('create_schedule_entry', entry('20:00', ['play_timeline', { id }]));
    await engine.restart(june(2, '20:10'));
    expect(await engine.call('get_timeline', { id })).toMatchObject({ state: 'playing', position: 600 });
    await engine.restart(june(3, '21:10'));
    expect((await engine.call('get_timeline', { id })).state).toBe('stopped');
  });

  it('lists the next runs', async () => {
    const { engine } = await facade();
    await engine.call('update_schedule', { timeZone: 'America/New_York' });
    expect((await engine.call('list_schedule_runs', { count: 1 })).runs).toMatchObject([
      {
        time: '2027-06-01T22:00:00.000Z',
        localTime: '2027-06-01 18:00:00',
        operations: ['go_cue', 'set_globals'],
      },
    ]);
  });
});

describe('rights', () => {
  const dim = entry('12:01', ['set_globals', { dimmer: 0.3 }]);

  it("are the creator's, or those of whoever edited it last", async () => {
    const { engine, wall } = await facade();
    const { id } = await engine.call('create_schedule_entry', dim);
    await engine.call('update_schedule_entry', { id, name: 'Mine' }, AGENT);
    await engine.call('set_show_mode', { enabled: true });
    await engine.waitUntil(june(1, '12:02'));
    expect(wall()[1]).toBe(1);
    expect(engine.warnings).toEqual([
      expect.stringContaining('"Mine" could not set_globals: A show is running'),
    ]);
  });

  it('outlast the requiring of a key', async () => {
    const { engine, wall } = await facade();
    await engine.call('update_settings', { requireKey: true });
    await engine.waitUntil(june(1, '18:01'));
    expect(wall()).toEqual([1, 0.8, false]);
  });

  it('end with the token', async () => {
    const { engine, wall } = await facade();
    const { secret } = engine.tokens.create({ name: 'tablet', scopes: OPERATOR.scopes });
    await engine.call('create_schedule_entry', dim, {
      ...OPERATOR,
      name: 'tablet',
      tokenId: engine.tokens.verify(secret, 'hash').id,
    });
    await engine.waitUntil(june(1, '12:02'));
    expect(wall()[1]).toBe(0.3);
    engine.tokens.revoke('tablet');
    await engine.waitUntil(june(2, '12:02'));
    expect(wall()[1]).toBe(0.4);
    expect((await engine.call('get_schedule')).items.at(-1).warnings).toEqual([
      expect.stringContaining('revoked'),
    ]);
  });

  it.each([{ key: 'sesame' }, { url: 'rtmp://127.0.0.1/sesame' }])(
    'keep %o from all who read',
    async (secret) => {
      const { engine } = await facade();
      const fields = entry('12:01', ['update_video_output', { id: 'a', ...secret }]);
      await expect(engine.call('create_schedule_entry', fields)).rejects.toThrow('no URL or stream key');
    },
  );

  it('do not let a token do later what it may not do now', async () => {
    const { engine } = await facade();
    const scopes = ['configure'];
    const { secret } = engine.tokens.create({ name: 'editor', scopes });
    const editor = {
      surface: 'rest',
      name: 'editor',
      scopes,
      tokenId: engine.tokens.verify(secret, 'hash').id,
    };
    await engine.call(
      'create_schedule_entry',
      entry('12:01', ['update_settings', { osc: { enabled: true } }]),
      editor,
    );
    await engine.waitUntil(june(1, '12:02'));
    expect(engine.store.state.settings.osc.enabled).toBe(false);
    expect(engine.warnings).toEqual([expect.stringContaining('needs the scope "control"')]);
  });

  it("cannot be borrowed by moving another's entry or bringing it back", async () => {
    const { engine } = await facade();
    expect((await engine.refusal('update_schedule', { timeZone: 'Asia/Tokyo' }, AGENT)).code).toBe(
      'FORBIDDEN',
    );
    await engine.call('delete_schedule_entry', { id: engine.store.state.schedule.entries[0].id });
    expect((await engine.refusal('undo', {}, AGENT)).code).toBe('FORBIDDEN');
    const editor = { ...AGENT, scopes: ['configure'] };
    expect((await engine.refusal('create_schedule_entry', dim, editor)).code).toBe('FORBIDDEN');
  });
});

it.each([
  [entry('12:00', ['set_globals', { dimmer: 2 }]), 'actions.0.input.dimmer'],
  [entry('12:00', ['go_cue', { number: 9 }]), 'actions.0.input'],
  [entry('12:00', ['create_token', {}]), 'actions.0.operation'],
  [entry('12:00', ['list_cues', {}]), 'actions.0.operation'],
  [entry('25:00', ['tap_tempo', {}]), 'when.at'],
  [entry('sunset', ['tap_tempo', {}]), 'when.at'],
  [{ ...entry('x', ['tap_tempo', {}]), when: { cron: '61 * * * *' } }, 'when.cron'],
  [{ ...entry('x', ['tap_tempo', {}]), when: { at: '1:00', dates: ['02-30'] } }, 'when.dates.0'],
])('refuses to store %j', async (input, path) => {
  const { engine } = await facade();
  expect((await engine.refusal('create_schedule_entry', input)).errors[0].path).toBe(path);
});
