import { describe, expect, it } from 'vitest';
import { ClockedEngine } from '../../support/clocked-engine.ts';
import { mergedRig, mover, pixels } from '../../workers/output/merge/merged-rig.ts';

describe('a chase of cues', () => {
  async function withChase(fields = {}) {
    const engine = new ClockedEngine();
    await engine.record([1, 2, 3], { fadeSeconds: 5, quantize: 'bar' });
    const steps = [{ cue: 1 }, { cue: 2 }, { cue: 3 }];
    const { id } = await engine.call('create_chase', { name: 'Pulse', steps, ...fields });
    return { engine, id };
  }

  it('starts at once, steps on the beat, and stays on it when the tempo changes', async () => {
    const { engine, id } = await withChase({ order: 'bounce' });
    await engine.play(0.2);
    await engine.call('start_chase', { id });
    expect(await engine.play(1.05)).toEqual([
      [1, 0],
      [2, 0.3],
      [3, 0.8],
    ]);
    await engine.call('set_bpm', { bpm: 60 });
    expect(await engine.play(3)).toEqual([
      [2, 0.5],
      [1, 1.5],
      [2, 2.5],
    ]);
    await engine.call('stop_chase');
    expect([await engine.play(3), engine.level]).toEqual([[], 0.2]);
  });

  it('waits for the bar, and fades for its share of a step', async () => {
    const { engine, id } = await withChase({ beats: 2, fade: 0.5 });
    await engine.play(0.5);
    await engine.call('start_chase', { id, quantize: 'bar' });
    expect(await engine.play(2.75)).toEqual([
      [1, 1.5],
      [2, 2.5],
    ]);
    expect(engine.level).toBe(0.15);
    expect((await engine.call('list_chases')).items[0].step).toBe(2);
  });

  it('steps on while the main thread is blocked, and is back in step after more than its queue', async () => {
    const { engine, id } = await withChase();
    await engine.call('start_chase', { id });
    await engine.play(2.6, { mainThreadBlocked: true });
    expect(engine.level).toBe(0.3);
    await engine.play(6, { mainThreadBlocked: true });
    await engine.play(0.15);
    expect([engine.level, engine.cue]).toEqual([0.3, 3]);
    expect(await engine.play(0.5)).toEqual([[1, 0.25]]);
  });

  it('is back in step within a few frames after the machine has slept for a month', async () => {
    const { engine, id } = await withChase();
    await engine.call('start_chase', { id });
    await engine.play(0.1);
    // A whole number of rounds, and one step.
    engine.now += 30 * 86_400 + 0.5;
    await engine.play(0.2);
    expect(engine.cue).toBe(2);
    expect(await engine.play(1)).toEqual([
      [3, 0.2],
      [1, 0.7],
    ]);
  });

  it('runs again after a restart', async () => {
    const { engine, id } = await withChase();
    await engine.call('start_chase', { id });
    await engine.play(0.7);
    await engine.restart('2027-06-02T00:00:00Z');
    expect(await engine.play(1)).toEqual([
      [1, 0],
      [2, 0.5],
      [3, 1],
    ]);
  });
});

describe('in the merge', () => {
  const scene = (rig, attributes, fields = {}) =>
    rig.call('record_scene', { name: 'S', settings: [{ fixture: 'Par', attributes }], ...fields }).id;
  const run = (rig, scenes, fields = {}, quantize = 'off') => {
    const { id } = rig.call('create_chase', {
      name: 'C',
      steps: scenes.map((each) => ({ scene: each })),
      ...fields,
    });
    rig.call('start_chase', { id, quantize });
    return id;
  };
  const play = (rig, address, from, to) => {
    const keyframes = [
      { time: 0, value: from },
      { time: 4, value: to },
    ];
    const { id } = rig.call('create_timeline', { name: 'T', tracks: [{ address, keyframes }] });
    rig.call('play_timeline', { id });
    return id;
  };

  it('a chase of scenes needs no new plan, follows the tempo, and lets go', () => {
    const rig = mergedRig([pixels('Par', 1, 1)]);
    rig.canvas = 9;
    rig.time = 100.25;
    run(rig, [scene(rig, { color: '#c80000' }), scene(rig, { color: '#0000c8' })], { fade: 0.5 }, 'beat');
    expect(rig.channels(1, 3)).toEqual([9, 9, 9]);
    expect(rig.channels(1, 3, 0.25)).toEqual([200, 0, 0]);
    expect(rig.channels(1, 3, 0.625)).toEqual([100, 0, 100]);
    expect(rig.channels(1, 3, 1000.25)).toEqual([0, 0, 200]);
    rig.call('set_bpm', { bpm: 30 });
    expect(rig.channels(1, 3, 0.75)).toEqual([50, 0, 150]);
    rig.call('stop_chase');
    expect(rig.channels(1, 3)).toEqual([9, 9, 9]);
  });

  it('its steps rank by priority, under the hand, and a chase of intensities scales one of colours', () => {
    const rig = mergedRig([pixels('Par', 1, 1)]);
    run(rig, [scene(rig, { intensity: 0.5 }), scene(rig, { intensity: 1 })], { beats: 2 });
    run(rig, [scene(rig, { color: '#c80000' }), scene(rig, { color: '#00c800' })]);
    expect([0, 0.5, 0.5].map((seconds) => rig.channels(1, 3, seconds))).toEqual([
      [100, 0, 0],
      [0, 100, 0],
      [200, 0, 0],
    ]);
    rig.call('recall_scene', { id: scene(rig, { color: 'white' }, { priority: 10 }) });
    expect(rig.channels(1, 3)).toEqual([200, 0, 0]);
    rig.call('recall_scene', { id: scene(rig, { blue: 0.2 }, { priority: 90 }) });
    rig.call('set_attributes', { fixture: 'Par', attributes: { red: 0.4 } });
    expect(rig.channels(1, 3)).toEqual([102, 0, 51]);
    expect(rig.channels(1, 3, 1.5)).toEqual([51, 100, 26]);
  });

  it('a track moves a head in 16 bits over what is set by hand, and a seek gives the same', () => {
    const rig = mergedRig([mover('Par', 1)]);
    rig.call('set_attributes', { fixture: 'Par', attributes: { pan: 1 } });
    const id = play(rig, 'fixture/par/pan', 0, 0.8);
    expect(rig.channels(1, 2, 1.5)).toEqual([0x4c, 0xcd]);
    expect(rig.channels(1, 2, 2.5)).toEqual([0xcc, 0xcc]);
    rig.call('seek_timeline', { id, position: 1.5 });
    expect(rig.channels(1, 2)).toEqual([0x4c, 0xcd]);
    rig.call('stop_timeline');
    expect(rig.channels(1, 2)).toEqual([255, 255]);
  });

  it("a track's intensity scales the canvas through the gamma, in place of one set by hand", () => {
    const rig = mergedRig([pixels('Par', 1, 1, { gamma: 2 })]);
    rig.canvas = 200;
    rig.call('set_attributes', { fixture: 'Par', attributes: { intensity: 0 } });
    play(rig, 'fixture/Par/intensity', 0, 1);
    expect(rig.channels(1, 3, 2)).toEqual([50, 50, 50]);
  });

  it('names the chases that use a scene, and refuses mixed steps', () => {
    const rig = mergedRig([pixels('Par', 1, 1)]);
    const [red, blue] = [scene(rig, { color: 'red' }), scene(rig, { color: 'blue' })];
    const id = run(rig, [red, blue]);
    rig.call('record_cue', { number: 1 });
    expect(() => rig.call('update_chase', { id, steps: [{ scene: red }, { cue: 1 }] })).toThrow(
      'all cues or all scenes',
    );
    expect(() => rig.call('delete_scene', { id: red })).toThrow('used by the chase "C"');
    rig.call('delete_scene', { id: red, force: true });
    expect(rig.channels(1, 3)).toEqual([0, 0, 255]);
  });
});
