import { beforeEach, describe, expect, test } from 'vitest';
import { takeStarted } from '../../../engine/live/queue.ts';
import { detachLive, resumeLive } from '../../../engine/live/reconcile.ts';
import { Desk } from '../../support/desk.ts';

let desk;
const numbers = (started) => started.map(([number]) => number);
const cruise = (input) => desk.call('set_cruise_control', input);
const step = async (direction) => (await desk.call('step_cue', { direction })).number;

beforeEach(async () => {
  desk = new Desk();
  await desk.record([1, 2, 2.5, 10]);
});

describe('go, next and back', () => {
  test('walk the show by number and stop at its ends', async () => {
    expect([await step('next'), await step('next'), await step('back')]).toEqual([1, 2, 1]);
    expect((await desk.refusal('step_cue', { direction: 'back' })).message).toMatch(/no earlier cue/);
    await desk.call('go_cue', { number: 2.5 });
    expect(await step('next')).toBe(10);
    expect((await desk.refusal('step_cue')).message).toMatch(/no later cue/);
  });

  test('walk a page in its own order, and going to the page fires nothing', async () => {
    await desk.call('go_cue', { number: 2 });
    const { id } = await desk.call('create_cue_page', { name: 'Drop', cues: [10, 1] });
    expect(await desk.call('go_page', { id })).toMatchObject({ cue: { number: 2 }, nextCue: { number: 10 } });
    expect([await step('next'), await step('next')]).toEqual([10, 1]);
  });

  test('keep their place when the live cue is deleted or its source is changed', async () => {
    await desk.call('go_cue', { number: 2 });
    const { id } = desk.plan.takes[0];
    await desk.call('delete_cue', { number: 2 });
    expect(desk.plan.takes[0].id).toBe(id);
    expect(await step('next')).toBe(2.5);
    await desk.call('activate_content', { path: '/sources/every-type' });
    expect(await desk.call('get_live_state')).toMatchObject({ cue: null, nextCue: { number: 10 } });
    expect(await step('back')).toBe(2.5);
  });

  test("a call's fade time beats the cue's, even 0", async () => {
    await desk.call('update_cue', { number: 1, fadeSeconds: 4, curve: 'ease-in' });
    await desk.call('go_cue', { number: 1 });
    expect(desk.plan.takes[0].fade).toEqual({ seconds: 4, curve: 'ease-in' });
    await desk.call('go_cue', { number: 1, fadeSeconds: 0 });
    expect(desk.plan.takes[0].fade.seconds).toBe(0);
  });

  test('wait for the beat or the bar', async () => {
    await desk.call('resync_tempo');
    desk.play(0.6);
    await desk.call('go_cue', { number: 1, quantize: 'beat' });
    expect(desk.play(0.6)).toEqual([[1, 0.4]]);
    await desk.call('update_cue', { number: 2, quantize: 'bar' });
    await step('next');
    expect(desk.play(1)).toEqual([[2, 0.8]]);
  });
});

describe('follow-ons', () => {
  beforeEach(async () => {
    await desk.call('update_cue', { number: 1, followOn: { seconds: 2 } });
    await desk.call('update_cue', { number: 2, followOn: { beats: 3 } });
  });

  test.each([false, true])('chain on time (main thread blocked: %s)', async (mainThreadBlocked) => {
    await desk.call('go_cue', { number: 1 });
    expect(desk.play(10, { mainThreadBlocked }).flat()).toEqual([1, 0, 2, 2, 2.5, 3.5]);
  });

  test('count down in the live state, and go on through live edits', async () => {
    await desk.call('go_cue', { number: 1 });
    desk.play(0.5);
    await desk.call('update_source', { parameters: { level: 2 } });
    expect(await desk.call('get_live_state')).toMatchObject({
      cue: { number: 1, modified: true },
      queuedCue: { number: 2, inSeconds: 1.5 },
    });
    expect(desk.play(2)).toEqual([[2, 1.5]]);
  });

  test.each([
    ['activate_content', { path: '/sources/plain' }],
    ['set_cruise_control', { action: 'stop' }],
    ['delete_cue', { number: 2 }],
  ])('are cancelled by %s', async (operation, input) => {
    await desk.call('go_cue', { number: 1 });
    desk.play(1);
    await desk.call(operation, input);
    expect(desk.play(10)).toEqual([]);
  });

  test('are never set off by an edit', async () => {
    await desk.call('go_cue', { number: 10 });
    desk.play(5);
    await desk.call('update_cue', { number: 10, followOn: { seconds: 1 } });
    await desk.record([11]);
    expect(desk.play(5)).toEqual([]);
  });

  test('a late report of a queued take does not undo a go', async () => {
    await desk.call('go_cue', { number: 1 });
    const queued = desk.plan.takes[1].id;
    await desk.call('go_cue', { number: 2 });
    expect(takeStarted(desk.state, queued, desk.now)).toBe(desk.state);
  });
});

describe('Cruise Control', () => {
  test('plays a page round and round, ignoring follow-ons', async () => {
    await desk.call('update_cue', { number: 1, followOn: { seconds: 0.2 } });
    const { id } = await desk.call('create_cue_page', { name: 'Loop', cues: [10, 1, 2] });
    await cruise({ action: 'start', page: id, every: { seconds: 1 }, fadeSeconds: 0.5 });
    expect(desk.plan.takes.map((take) => take.fade.seconds)).toEqual(Array(9).fill(0.5));
    const expected = Array.from({ length: 21 }, (_, i) => [[10, 1, 2][i % 3], i]);
    expect(desk.play(20.5)).toEqual(expected);
  });

  test('counts beats, and carries on from the live cue', async () => {
    await desk.call('go_cue', { number: 2.5 });
    desk.play(30);
    await desk.call('set_bpm', { bpm: 60 });
    await cruise({ action: 'start', every: { beats: 2 } });
    expect(desk.play(5).flat()).toEqual([10, 2, 1, 4]);
  });

  test('pauses, skips and resumes', async () => {
    await cruise({ action: 'start', every: { seconds: 2 } });
    desk.play(1);
    await cruise({ action: 'pause' });
    expect(desk.play(10)).toEqual([]);
    expect(await cruise({ action: 'skip' })).toMatchObject({ cruiseControl: { state: 'paused' } });
    expect(desk.play(10)).toEqual([[2, 0]]);
    await cruise({ action: 'resume' });
    expect(desk.play(3)).toEqual([[2.5, 2]]);
  });

  test('a shorter interval does not rush through the time that has passed', async () => {
    await cruise({ action: 'start', every: { seconds: 60 } });
    desk.play(20);
    await cruise({ every: { seconds: 1 } });
    expect(desk.play(1.5)).toEqual([[2, 1]]);
  });

  test('a shuffle plays every cue each round, none twice running, and skips to the one announced', async () => {
    await cruise({ action: 'start', every: { seconds: 0.25 }, order: 'shuffle' });
    const played = numbers(desk.play(9.9));
    const rounds = Array.from({ length: 10 }, (_, i) => played.slice(i * 4, i * 4 + 4));
    for (const round of rounds) expect(round.toSorted((a, b) => a - b)).toEqual([1, 2, 2.5, 10]);
    expect(played.filter((number, i) => number === played[i + 1])).toEqual([]);
    expect(new Set(rounds.map(String)).size).toBeGreaterThan(3);
    const { queuedCue } = await desk.call('get_live_state');
    expect((await cruise({ action: 'skip' })).cue.number).toBe(queuedCue.number);
  });

  test('needs cues, and stops when its page is deleted', async () => {
    const empty = await desk.call('create_cue_page', { name: 'Empty' });
    expect((await desk.refusal('set_cruise_control', { action: 'start', page: empty.id })).code).toBe(
      'CONFLICT',
    );
    const { id } = await desk.call('create_cue_page', { name: 'Loop', cues: [1, 2] });
    await cruise({ action: 'start', page: id, every: { seconds: 1 } });
    desk.play(0.5);
    expect((await desk.refusal('go_page', { id: empty.id })).code).toBe('CONFLICT');
    await desk.call('delete_cue_page', { id });
    expect(desk.play(5)).toEqual([]);
    expect((await desk.call('get_live_state')).cruiseControl.state).toBe('off');
  });
});

test('after a restart the look cuts in and Cruise Control carries on, on a clock that began again', async () => {
  await desk.call('set_globals', { dimmer: 0.3 });
  await desk.call('set_bpm', { bpm: 90 });
  await cruise({ action: 'start', every: { seconds: 2 }, fadeSeconds: 1 });
  desk.play(3);
  const restarted = new Desk();
  restarted.now = 5;
  restarted.state = { ...desk.state, live: resumeLive(structuredClone(desk.state.live), 5) };
  expect(restarted.plan).toMatchObject({ dimmer: 0.3, tempo: { bpm: 90, time: 5 } });
  expect(restarted.plan.takes[0].fade.seconds).toBe(0);
  expect(restarted.play(3).flat()).toEqual([2, 0, 2.5, 2]);
});

test('leaving a show keeps the look and lets go of the rest', async () => {
  const { id } = await desk.call('create_palette', { name: 'Own', colors: ['red', 'lime'] });
  await cruise({ action: 'start' });
  await desk.call('activate_palette', { id });
  const before = desk.plan.takes[0];
  desk.state = {
    ...desk.state,
    show: new Desk().state.show,
    live: detachLive(desk.state.live, desk.state.show),
  };
  expect(desk.plan.takes).toEqual([before]);
  expect(await desk.call('get_live_state')).toMatchObject({ cue: null, cruiseControl: { state: 'off' } });
});

test('a move of the dimmer plans no look again', async () => {
  await cruise({ action: 'start' });
  const { takes } = desk.plan;
  await desk.call('set_globals', { dimmer: 0.5 });
  expect(desk.plan.takes).toBe(takes);
});
