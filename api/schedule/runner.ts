import { uptime } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../engine/refusal.ts';
import { due, GRACE, isClockSet, type Run, SMALL_STEP_BACK } from '../../engine/schedule/due.ts';
import type { Action, Marks } from '../../engine/schedule/schema.ts';
import { timelineWithId } from '../../engine/timelines/lookup.ts';
import type { Tokens } from '../access/tokens.ts';
import type { Call } from '../wrapper/call.ts';
import { ENGINE } from '../wrapper/caller.ts';
import type { Store } from '../wrapper/store.ts';
import { callerFor } from './actions.ts';
import { changedSubjects, setsState, splitUp, subjectsOf } from './subjects.ts';

const LOOK_MS = 1000;
/** The two clocks are not read at the same instant, and a smaller difference is no jump. */
const JUMP_MS = 2000;

/** Both in milliseconds. `steady` never jumps, and counts on while the machine sleeps. */
export interface Clocks {
  wall(): number;
  steady(): number;
}

const SYSTEM_CLOCKS: Clocks = { wall: () => Date.now(), steady: () => uptime() * 1000 };

/** Looks at the schedule once a second, and calls what is due. */
export class ScheduleRunner {
  private lookedAt: number | undefined;
  private readonly marks: Map<string, Marks[number]>;
  /** What has been set by hand since the last look. */
  private readonly touched = new Set<string>();
  /** The steady time of each mark by hand, so that it can be dated again when the wall clock is put right. */
  private readonly touchedAt = new Map<string, number>();
  private timer: NodeJS.Timeout | undefined;
  private stopped = false;

  constructor(
    private readonly api: { store: Store; call: Call; tokens: Tokens },
    private readonly onWarning: (message: string) => void,
    private readonly clocks = SYSTEM_CLOCKS,
  ) {
    let seen = api.store.state;
    this.marks = new Map(seen.live.scheduleMarks.map((mark) => [mark.subject, mark]));
    api.store.on('change', ({ state, caller: { surface } }) => {
      if (surface !== 'engine' && surface !== 'schedule')
        for (const subject of changedSubjects(seen, state)) this.touched.add(subject);
      seen = state;
    });
  }

  /** Resolves when the state that should hold now has been applied. */
  async start(): Promise<void> {
    await this.look().catch((error) => this.onWarning(`The schedule could not be read: ${messageOf(error)}`));
    // Just after each second begins, which is when runs fall due.
    if (!this.stopped)
      this.timer = setTimeout(() => void this.start(), LOOK_MS - (this.clocks.wall() % LOOK_MS) + 2);
  }

  /** Before the store closes, so that the last touches are saved. */
  stop(): void {
    clearTimeout(this.timer);
    this.dateTouches(this.clocks.wall());
    this.saveMarks();
    this.stopped = true;
  }

  async look(): Promise<void> {
    const now = this.clocks.wall();
    this.dateTouches(now);
    const { runs, catchingUp, lookedAt } = due(this.api.store.state.schedule, this.lookedAt, now);
    this.lookedAt = lookedAt;
    if (catchingUp) {
      // What ran under a clock that was far ahead says nothing of the present.
      for (const [subject, { time, byHand }] of this.marks)
        if (!byHand && time > now + SMALL_STEP_BACK) this.marks.delete(subject);
    }
    // All are judged before any runs, so that two at the same time do not rule each other out.
    const planned = runs.map((run) => ({ run, actions: this.actionsOf(run, now, catchingUp) }));
    for (const { run, actions } of planned)
      for (const action of actions) await this.perform(run, action, now);
    this.saveMarks();
  }

  private actionsOf({ entry, time }: Run, now: number, catchingUp: boolean): Action[] {
    const isOpen = (action: Action) =>
      subjectsOf(action).every((subject) => {
        const mark = this.marks.get(subject);
        return !mark || mark.time < time || (mark.byHand && !catchingUp);
      });
    if (!catchingUp) return entry.actions.filter(isOpen);
    const actions = entry.actions.flatMap(splitUp).filter(isOpen);
    return now - time <= GRACE ? actions : actions.filter((action) => entry.catchUp && setsState(action));
  }

  private async perform({ entry, time }: Run, action: Action, now: number): Promise<void> {
    if (this.stopped) return;
    const { call, tokens } = this.api;
    try {
      await call(action.operation, this.inputOf(action, now - time), { caller: callerFor(entry, tokens) });
      for (const subject of subjectsOf(action)) {
        this.marks.set(subject, { subject, time, byHand: false });
        this.touchedAt.delete(subject);
      }
    } catch (error) {
      this.onWarning(
        `The schedule's entry "${entry.name}" could not ${action.operation}: ${messageOf(error)}`,
      );
    }
  }

  /** A timeline that should have begun long ago joins where it would be by now. */
  private inputOf({ operation, input }: Action, lateMs: number): Action['input'] {
    const timeline =
      operation === 'play_timeline' && timelineWithId(this.api.store.state.show, input.id as string);
    if (!timeline || input.followTimeCode || lateMs <= GRACE) return input;
    const elapsed = ((input.position as number | undefined) ?? 0) + lateMs / 1000;
    return {
      ...input,
      position: timeline.loop ? elapsed % timeline.seconds : Math.min(elapsed, timeline.seconds),
    };
  }

  private dateTouches(now: number): void {
    const steady = this.clocks.steady();
    for (const subject of this.touched) this.touchedAt.set(subject, steady);
    for (const [subject, at] of isClockSet(now) ? this.touchedAt : []) {
      const time = Math.round(now - (steady - at));
      const mark = this.marks.get(subject);
      if (this.touched.has(subject) || !mark?.byHand || Math.abs(mark.time - time) > JUMP_MS)
        this.marks.set(subject, { subject, time, byHand: true });
    }
    this.touched.clear();
  }

  private saveMarks(): void {
    const { store } = this.api;
    const scheduleMarks = [...this.marks.values()];
    const { schedule, live } = store.state;
    if (this.stopped || schedule.entries.length === 0 || isDeepStrictEqual(scheduleMarks, live.scheduleMarks))
      return;
    store.control({ operation: 'schedule_looked', caller: ENGINE }, (state) => ({
      state: { ...state, live: { ...state.live, scheduleMarks } },
      result: undefined,
    }));
  }
}
