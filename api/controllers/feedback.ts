import type { State } from '../../engine/state.ts';

/** A control that is being moved is not sent its own, older positions. */
const HANDS_OFF_SECONDS = 0.1;

/** What one controller is showing, so that it is sent only the differences. */
export class Feedback<Value> {
  private readonly shown = new Map<string, Value>();
  private readonly touched = new Map<string, number>();
  private seen: State | undefined;

  /** The control has moved itself to `value`, or to somewhere unknown. */
  touch(control: string, time: number, value?: Value): void {
    this.touched.set(control, time);
    if (value === undefined) this.shown.delete(control);
    else this.shown.set(control, value);
  }

  /** The controls to set. `wanted` is asked only if something may have changed. */
  changes(state: State, time: number, wanted: () => Map<string, Value>): [string, Value][] {
    for (const [control, since] of this.touched) {
      if (time - since < HANDS_OFF_SECONDS) continue;
      this.touched.delete(control);
      this.seen = undefined;
    }
    if (state === this.seen) return [];
    this.seen = state;
    const all = wanted();
    for (const control of this.shown.keys()) if (!all.has(control)) this.shown.delete(control);
    const due = [...all].filter(
      ([control, value]) => !this.touched.has(control) && this.shown.get(control) !== value,
    );
    for (const [control, value] of due) this.shown.set(control, value);
    return due;
  }
}
