import { describe, expect, it } from 'vitest';
import { AGENT, ClockedEngine } from '../../support/clocked-engine.ts';

const track = (address, ...keyframes) => ({
  address,
  keyframes: keyframes.map(([time, value, curve]) => ({ time, value, curve })),
});
const DIMMER = track('master/dimmer', [0, 0], [2, 1], [4, 0.2, 'ease-in'], [5, 0.8, 'step']);
const CUES = [
  { time: 0, cue: 1 },
  { time: 1, cue: 2, fadeSeconds: 2 },
  { time: 4, cue: 3 },
];

async function withTimeline(fields = {}) {
  const engine = new ClockedEngine();
  await engine.record([1, 2, 3]);
  const { id } = await engine.call('create_timeline', {
    name: 'Opener',
    seconds: 6,
    tracks: [DIMMER],
    cues: CUES,
    ...fields,
  });
  const shown = () => [engine.level, Math.round(engine.playback.dimmer * 1000) / 1000];
  const transport = async () => {
    const { state, position } = await engine.call('get_timeline', { id });
    return [state, position && Math.round(position * 1000) / 1000];
  };
  return { engine, id, shown, transport };
}

describe('playing', () => {
  /** Position, the cues' level, and the dimmer. */
  const EXPECTED = [
    [0.5, 0.1, 0.25],
    [1.5, 0.125, 0.75],
    [3, 0.2, 0.8],
    [4.5, 0.3, 0.2],
    [5.5, 0.3, 0.8],
  ];

  it.each([false, true])(
    'follows keyframes and fires cues (main thread blocked: %s)',
    async (mainThreadBlocked) => {
      const { engine, id, shown } = await withTimeline();
      await engine.call('play_timeline', { id });
      for (const [position, ...values] of EXPECTED) {
        await engine.play(100 + position - engine.now, { mainThreadBlocked });
        expect(shown()).toEqual(values);
      }
    },
  );

  it('gives the same in the first frame after a seek, forwards or back, even within a fade', async () => {
    const { engine, id, shown } = await withTimeline();
    await engine.call('play_timeline', { id });
    for (const [position, ...values] of [...EXPECTED, ...EXPECTED.toReversed()]) {
      await engine.call('seek_timeline', { id, position });
      await engine.play(0);
      expect(shown()).toEqual(values);
      await engine.play(0.2);
    }
  });

  it('pauses with its values, and carries on without firing its cue again', async () => {
    const { engine, id, shown, transport } = await withTimeline();
    await engine.call('play_timeline', { id });
    await engine.play(0.5);
    await engine.call('pause_timeline', { id });
    expect(await engine.play(3)).toEqual([]);
    expect([shown(), await transport()]).toEqual([
      [0.1, 0.25],
      ['paused', 0.5],
    ]);
    await engine.call('play_timeline', { id });
    expect(await engine.play(1)).toEqual([[2, 0.5]]);
  });

  it('loops without drift, and an edit of its length moves nothing', async () => {
    const { engine, id, transport } = await withTimeline({ loop: true });
    await engine.call('play_timeline', { id });
    const times = [0, 6, 12].flatMap((lap) => [
      [1, lap],
      [2, lap + 1],
      [3, lap + 4],
    ]);
    expect(await engine.play(17)).toEqual(times);
    await engine.call('update_timeline', { id, seconds: 8, allowLive: true });
    expect(await transport()).toEqual(['playing', 5]);
    expect(await engine.play(3.5)).toEqual([[1, 3]]);
  });

  it.each([
    ['keep', 0.8],
    ['release', 1],
  ])('ends by itself, with atEnd %s', async (atEnd, dimmer) => {
    const { engine, id, shown, transport } = await withTimeline({ atEnd });
    await engine.call('play_timeline', { id });
    expect(await engine.play(7)).toHaveLength(3);
    expect([shown(), await transport()]).toEqual([
      [0.3, dimmer],
      ['stopped', null],
    ]);
    expect((await engine.call('get_access')).showRunning).toBeNull();
  });

  it('holds Cruise Control and follow-ons back until it ends', async () => {
    const { engine, id } = await withTimeline();
    await engine.call('update_cue', { number: 2, followOn: { seconds: 0.5 } });
    await engine.call('set_cruise_control', { action: 'start', every: { seconds: 2.5 } });
    await engine.call('play_timeline', { id });
    expect(await engine.play(7)).toEqual([
      [1, 0],
      [2, 1],
      [3, 4],
      [1, 6.5],
    ]);
  });

  it('lets the timeline that started last win an address, and names an effect by its shader', async () => {
    const engine = new ClockedEngine();
    await engine.record([1]);
    await engine.call('go_cue', { number: 1 });
    const effect = await engine.call('add_effect', { path: '/effects/gain' });
    const make = (value) =>
      engine.call('create_timeline', {
        name: 'T',
        seconds: 9,
        tracks: [track('Source/Level', [0, value]), track('effect/gain/mix', [0, 0])],
      });
    const [first, second] = [await make(0.5), await make(1.5)];
    expect(first.tracks.map(({ address }) => address)).toEqual(['source/level', `effect/${effect.id}/mix`]);
    await engine.call('play_timeline', { id: first.id });
    await engine.call('play_timeline', { id: second.id });
    await engine.play(0.5);
    expect(engine.level).toBe(1.5);
    await engine.call('stop_timeline', { id: second.id });
    await engine.play(0.5);
    expect(engine.level).toBe(0.5);
  });

  it.each([
    ['where it would be by now', {}, '12:00:04.5', ['playing', 4.5], [0.3, 0.2]],
    ['laps later', { loop: true }, '12:10:00.5', ['playing', 0.5], [0.1, 0.25]],
    ['over', {}, '13:00:00', ['stopped', null], [0.3, 0.8]],
    ['where it began, if the date has gone back', {}, '03:00:00', ['playing', 0], [0.1, 0]],
  ])('is %s after a restart', async (_what, fields, time, state, values) => {
    const { engine, id, shown, transport } = await withTimeline(fields);
    await engine.call('play_timeline', { id });
    await engine.play(0.5);
    await engine.restart(`2027-06-01T${time}Z`);
    await engine.play(0);
    expect([await transport(), shown()]).toEqual([state, values]);
  });
});

describe('time code', () => {
  const JITTER = [0.012, 0, 0.02, 0.004, 0.016];
  /** One code a frame, each a little late. */
  const feed = (engine, start) => (time) => {
    const late = JITTER[Math.round(time * 20) % JITTER.length];
    engine.timeCode.emit('code', { source: 'midi', fps: 25, seconds: start + time - late, time: engine.now });
  };

  it('is followed smoothly, through a jump, a stop and the end', async () => {
    const { engine, id, shown, transport } = await withTimeline({ timeCodeStart: 3600 });
    await engine.call('play_timeline', { id, followTimeCode: true });
    expect(await transport()).toEqual(['waiting', null]);
    let moves = 0;
    engine.store.on('change', ({ operation }) => (moves += operation === 'time_code'));
    expect(await engine.play(2.5, { eachFrame: feed(engine, 3599) })).toEqual([
      [1, 1],
      [2, 2],
    ]);
    expect([shown(), moves]).toEqual([[0.125, 0.75], 1]);

    await engine.play(0.5, { eachFrame: feed(engine, 3604) });
    expect(shown()).toEqual([0.3, 0.2]);
    await engine.play(0.9);
    expect(await transport()).toEqual(['playing', 5.4]);
    await engine.play(0.3);
    expect([await transport(), shown()]).toEqual([
      ['paused', 4.488],
      [0.3, 0.2],
    ]);

    engine.timeCode.emit('code', { source: 'midi', fps: 25, seconds: 3600.5, time: engine.now });
    await engine.play(0.5);
    expect([await transport(), shown()]).toEqual([
      ['paused', 0.5],
      [0.1, 0.25],
    ]);
    await engine.play(2, { eachFrame: feed(engine, 3605) });
    expect([await transport(), shown()]).toEqual([
      ['waiting', null],
      [0.3, 0.8],
    ]);
  });

  it('takes neither a burst after a stall nor a second sender for a jump', async () => {
    const { engine, id, transport } = await withTimeline();
    await engine.play(1, { eachFrame: feed(engine, 0) });
    await engine.call('play_timeline', { id, followTimeCode: true });
    await engine.play(0.1, { eachFrame: feed(engine, 1) });
    await engine.play(2, { mainThreadBlocked: true });
    for (let seconds = 1.15; seconds < 3.11; seconds += 0.05)
      engine.timeCode.emit('code', { source: 'midi', fps: 25, seconds, time: engine.now });
    expect(await transport()).toEqual(['playing', 3.1]);
    const eachFrame = (time) => {
      feed(engine, 3.1)(time);
      engine.timeCode.emit('code', { source: 'artnet', fps: 25, seconds: time, time: engine.now });
    };
    await engine.play(1, { eachFrame });
    expect(await transport()).toEqual(['playing', 4.1]);
  });
});

describe('protection', () => {
  it('makes the show run, and lets only its starter stop it without "live"', async () => {
    const { engine, id } = await withTimeline();
    await engine.call('play_timeline', { id }, AGENT);
    expect(await engine.refusal('set_globals', { dimmer: 0 }, AGENT)).toMatchObject({
      code: 'SHOW_RUNNING',
      message: expect.stringContaining('playing the timeline "Opener" through mcp'),
    });
    await engine.call('seek_timeline', { id, position: 1 });
    expect(await engine.call('stop_timeline', {}, AGENT)).toEqual({ stopped: [id] });
    await engine.call('play_timeline', { id });
    for (const name of ['stop_timeline', 'pause_timeline', 'play_timeline'])
      expect((await engine.refusal(name, { id }, AGENT)).code).toBe('SHOW_RUNNING');
  });

  it('refuses edits while it plays without allowLive, by any road', async () => {
    const { engine, id } = await withTimeline();
    await engine.call('update_timeline', { id, name: 'Renamed' });
    await engine.call('play_timeline', { id });
    const edit = { id, loop: true };
    for (const [name, input] of [
      ['update_timeline', edit],
      ['delete_timeline', { id }],
      ['delete_cue', { number: 2, force: true }],
      ['batch', { operations: [{ operation: 'update_timeline', input: edit }] }],
      ['undo', {}],
    ])
      expect((await engine.refusal(name, input)).message).toContain('"Renamed" while it plays');
    await engine.call('undo', { allowLive: true });
    expect((await engine.refusal('redo')).code).toBe('CONFLICT');
    await engine.call('batch', {
      operations: [{ operation: 'update_timeline', input: { ...edit, allowLive: true } }],
    });
    await engine.call('delete_timeline', { id, allowLive: true });
    expect((await engine.call('get_live_state')).timelines).toEqual([]);
  });

  it('names what uses a cue, and leaves nothing broken when it goes', async () => {
    const { engine, id } = await withTimeline();
    const chase = await engine.call('create_chase', { name: 'Pulse', steps: [{ cue: 2 }] });
    const actions = [{ operation: 'go_cue', input: { number: 2 } }];
    await engine.call('create_schedule_entry', { name: 'Evening', when: { at: '18:00' }, actions });
    await engine.call('start_chase', { id: chase.id });
    await engine.call('update_cue', { number: 2, newNumber: 7 });
    expect((await engine.refusal('delete_cue', { number: 7 })).message).toBe(
      'Cue 7 is used by the timeline "Opener" and the chase "Pulse" and the schedule entry "Evening".',
    );
    await engine.call('delete_cue', { number: 7, force: true });
    expect((await engine.call('get_timeline', { id })).cues.map(({ cue }) => cue)).toEqual([1, 3]);
    expect((await engine.call('get_live_state')).chases).toEqual([]);
    expect((await engine.call('get_schedule')).items).toEqual([]);
    await engine.call('undo');
    expect((await engine.call('get_schedule')).items[0].actions[0].input).toEqual({ number: 7 });
  });

  it.each([
    [{ tracks: [track('source/nothing', [0, 1])] }, 'has no'],
    [{ tracks: [track('source/level', [1, 3])] }, 'the value 3 at 1 s must be a number from 0 to 2'],
    [{ tracks: [track('master/blackout', [0, 1])] }, 'cannot drive master/blackout'],
    [{ tracks: [DIMMER, DIMMER] }, 'appears twice'],
    [{ seconds: 4.5 }, '5 s is too late'],
    [{ cues: [{ time: 1, cue: 9 }] }, 'There is no cue 9'],
  ])('refuses %j', async (changes, message) => {
    const { engine, id } = await withTimeline();
    expect((await engine.refusal('update_timeline', { id, ...changes })).message).toContain(message);
  });
});

it('lists what tracks could drive and do drive, from its cues and the rig too', async () => {
  const { engine, id } = await withTimeline();
  const layout = { kind: 'grid', columns: 2, rows: 1 };
  await engine.call('create_fixtures', {
    fixtures: [{ name: 'Left/top', type: 'generic/rgb-pixel', layout }],
  });
  const listed = async (input) => (await engine.call('list_track_parameters', { id, ...input })).items;
  const addresses = async (search) => (await listed({ search })).map(({ address }) => address);
  expect(await addresses('master')).toEqual(['master/speed']);
  expect(await addresses('source/level')).toEqual(['source/level']);
  expect(await addresses('left intensity')).toEqual(['fixture/Left%2Ftop/intensity']);

  const tracks = [track('source/level', [0, 1]), track('fixture/Left%2Ftop/intensity', [0, 1])];
  await engine.call('update_timeline', { id, tracks });
  expect(await listed({ driven: true })).toMatchObject([
    { owner: 'source', name: 'level', min: 0, max: 2 },
    { owner: 'Left/top', name: 'intensity', min: 0, max: 1 },
  ]);
  expect(await addresses('left intensity')).toEqual([]);
  await engine.call('update_timeline', { id, cues: [] });
  expect(await listed({ driven: true })).toMatchObject([{ owner: 'Left/top' }]);
});
