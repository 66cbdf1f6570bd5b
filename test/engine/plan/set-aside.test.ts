import { expect, test } from 'vitest';
import { nameOf, SetAside } from '../../../engine/plan/set-aside.ts';

/** `bad@2` is the second version of the shader at `bad`. */
const stage = (name) => ({ path: name.split('@')[0], shader: { id: name }, values: {} });

/** A renderer's handle, as far as looks go. Each step takes a second. */
function desk() {
  const aside = new SetAside();
  let [id, time, plan] = [0, 0, undefined];
  return {
    aside,
    wait: (seconds) => (time += seconds),
    /** Gives what the renderer is told to draw. */
    go([source, ...effects], transition?) {
      const look = { source: stage(source), effects: effects.map(stage), layers: [] };
      plan = {
        takes: [{ id: ++id, look, fade: { seconds: 1 }, transition: transition && stage(transition) }],
      };
      return this.draw();
    },
    draw() {
      const [take] = aside.filter(plan).takes;
      aside.takeStarted(id, ++time);
      plan = { takes: [{ ...plan.takes[0], transition: undefined }] };
      aside.filter(plan);
      return [take.transition?.path, aside.showing].filter(Boolean).join(' to ');
    },
    fail(drawing = true) {
      aside.rendererLost(drawing, ++time);
      return this.draw();
    },
    names: () => aside.suspects.map(nameOf),
  };
}

test('the second failure brings back the look before, until the shader is edited or readmitted', () => {
  const show = desk();
  show.go(['good']);
  show.go(['bad']);
  expect([show.fail(), show.fail()]).toEqual(['bad', 'good']);
  expect([show.go(['other']), show.go(['bad']), show.go(['bad', 'blur'])]).toEqual([
    'other',
    'other',
    'other',
  ]);
  expect([show.go(['bad@2']), show.go(['good']), show.go(['bad'])]).toEqual(['bad', 'good', 'good']);
  show.aside.readmit();
  expect(show.draw()).toBe('bad');
});

test('with no look before it, there is black', () => {
  const show = desk();
  show.go(['bad']);
  expect([show.fail(), show.fail(), show.fail(), show.fail()]).toEqual(['bad', '', '', '']);
  expect(show.names()).toEqual(['bad']);
});

test('a source is not blamed for the effect on it', () => {
  const show = desk();
  show.go(['good']);
  show.go(['good', 'bad']);
  expect([show.fail(), show.fail(), show.go(['good', 'blur'])]).toEqual([
    'good + bad',
    'good',
    'good + blur',
  ]);
});

test('failures that are far apart, or between frames, set nothing aside', () => {
  const show = desk();
  show.go(['good']);
  show.fail();
  show.wait(601);
  expect([show.fail(), show.fail(false), show.fail(false)]).toEqual(['good', 'good', 'good']);
});

test('a transition and the look that it leads to are told apart', () => {
  const show = desk();
  show.go(['bad'], 'wipe');
  show.fail();
  show.fail();
  show.go(['one'], 'burn');
  show.fail();
  show.go(['one'], 'burn');
  show.fail();
  expect(show.names()).toEqual(['bad', 'burn']);
  expect([show.go(['two'], 'burn'), show.go(['one'], 'wipe')]).toEqual(['two', 'wipe to one']);
});
