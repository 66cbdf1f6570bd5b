import { rmSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';
import { Tokens } from '../../api/access/tokens.ts';
import { SCOPES } from '../../api/contract/operation.ts';
import { TimeCodeSource } from '../../api/controllers/time-code.ts';
import { ScheduleRunner } from '../../api/schedule/runner.ts';
import { Timekeeper } from '../../api/timekeeper.ts';
import { createCall } from '../../api/wrapper/call.ts';
import { ENGINE } from '../../api/wrapper/caller.ts';
import { findOperation } from '../../api/wrapper/operations.ts';
import { Store } from '../../api/wrapper/store.ts';
import { resumeChases } from '../../engine/chases/run.ts';
import { parameterOffset } from '../../engine/graph/stage-values.ts';
import { skipMissedLaps, takeStarted } from '../../engine/live/queue.ts';
import { resumeLive } from '../../engine/live/reconcile.ts';
import { liveSchema } from '../../engine/live/schema.ts';
import { Playback } from '../../engine/playback/playback.ts';
import { scheduleSchema } from '../../engine/schedule/schema.ts';
import { checkShow } from '../../engine/show/check.ts';
import { showSchema } from '../../engine/show/schema.ts';
import { resumeTimelines } from '../../engine/timelines/transport.ts';
import { Desk } from './desk.ts';
import { temporaryFolder } from './engine.ts';

export const OPERATOR = { surface: 'console', name: 'local', scopes: SCOPES };
export const AGENT = { surface: 'mcp', name: 'local', scopes: ['read', 'control', 'configure'] };

const FRAME = 0.05;
const round = (number) => Math.round(number * 1000) / 1000;

/** The wrapper, playback, the timekeeper and the schedule on clocks that the test turns, with no GL or HTTP. */
export class ClockedEngine {
  now = 100;
  warnings = [];
  /** `[operation, input]` of everything that the schedule has called. */
  scheduled = [];
  timeCode = new TimeCodeSource();
  whileSaving = async () => {};
  private reports = [];

  constructor(date = '2027-06-01T12:00:00Z') {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'], now: new Date(date) });
    const folder = temporaryFolder();
    this.tokens = new Tokens(folder, () => {});
    onTestFinished(() => {
      vi.useRealTimers();
      rmSync(folder, { recursive: true });
    });
    this.boot(new Desk().state);
  }

  private boot(state) {
    const runtime = {
      compileRig: async () => ({}),
      setPlan: (plan) => (this.plan = structuredClone(plan)),
      setRig() {},
    };
    this.store = new Store(state, { runtime, save: () => this.whileSaving(), onWarning() {} });
    void this.store.start();
    const renderer = { progress: () => ({ settling: false }), setAside: [] };
    this.send = createCall(this.store, { now: () => this.now, tokens: this.tokens, renderer });
    this.playback = new Playback({
      readiness: () => 'ready',
      onTakeStarted: (id, time) => this.reports.push({ id, time }),
    });
    this.timekeeper = new Timekeeper(this.store, this.timeCode, () => this.now);
    this.timekeeper.start();
    const call = async (name, input, options) => {
      const reply = await this.send(name, input, options);
      this.scheduled.push([name, input]);
      return reply;
    };
    const clocks = { wall: () => Date.now(), steady: () => this.now * 1000 };
    this.schedule = new ScheduleRunner(
      { store: this.store, call, tokens: this.tokens },
      (text) => this.warnings.push(text),
      clocks,
    );
  }

  /** Through JSON and the schemas, as the data folder does it. */
  async restart(date) {
    this.timekeeper.stop();
    this.schedule.stop();
    const { state } = this.store;
    const [live, schedule] = JSON.parse(JSON.stringify([state.live, state.schedule]));
    vi.setSystemTime(date);
    this.now = 7;
    const stored = {
      ...state,
      schedule: scheduleSchema.parse(schedule),
      live: resumeLive(liveSchema.parse(live), this.now),
    };
    this.boot(resumeChases(resumeTimelines(stored, { now: this.now, date: Date.now() }), this.now));
    await this.schedule.look();
  }

  async call(name, input = {}, caller = OPERATOR) {
    const { data } = await this.send(name, input, { caller });
    checkShow(showSchema.parse(this.store.state.show));
    liveSchema.parse(this.store.state.live);
    return findOperation(name).output.parse(data);
  }

  refusal(...args) {
    return this.call(...args).then(
      () => Promise.reject(new Error(`${args[0]} was not refused`)),
      (error) => error,
    );
  }

  /** Each cue shows the plain source with a tenth of its number as `level`. */
  async record(numbers, fields = {}) {
    for (const number of numbers) {
      const source = { path: '/sources/plain', parameters: { level: number / 10 } };
      await this.call('record_cue', { number, contents: { source }, ...fields });
    }
  }

  /** The source's level in the last frame, mixed over the looks of a crossfade. */
  get level() {
    const levelOf = ({ value, weight }) => (value.stages[0]?.values[parameterOffset(0)] ?? 0) * weight;
    return round(this.playback.looks.entries.reduce((sum, entry) => sum + levelOf(entry), 0));
  }

  get cue() {
    const { show, live } = this.store.state;
    return show.cues.find(({ id }) => id === live.deck.cue)?.number;
  }

  /** Draws a frame now and 20 a second from then on. Gives `[cue number, seconds from now]` for each cue that starts. */
  async play(seconds, { mainThreadBlocked = false, eachFrame = () => {} } = {}) {
    const from = this.now;
    const started = [];
    for (let frame = 0; frame <= Math.round(seconds / FRAME); frame++) {
      this.now = from + frame * FRAME;
      if (frame > 0 && mainThreadBlocked) vi.setSystemTime(Date.now() + FRAME * 1000);
      else if (frame > 0) vi.advanceTimersByTime(FRAME * 1000);
      if (!mainThreadBlocked) await nextTurn();
      eachFrame(round(frame * FRAME));
      this.playback.advance(this.plan, this.now, new Date(0));
      for (const { id, time } of mainThreadBlocked ? [] : this.reports.splice(0)) {
        const transition = (state) => ({ state: skipMissedLaps(takeStarted(state, id, time), this.now) });
        this.store.control({ operation: 'take_started', caller: ENGINE }, transition);
        if (this.cue) started.push([this.cue, round(time - from)]);
      }
    }
    return started;
  }

  /** Lets time pass until `date`, looking at the schedule twice a minute. */
  async waitUntil(date) {
    do {
      const step = Math.min(30_000, Date.parse(date) - Date.now());
      this.now += step / 1000;
      vi.setSystemTime(Date.now() + step);
      await this.schedule.look();
    } while (Date.now() < Date.parse(date));
  }

  /** The wall clock is set, and no time passes. */
  async setClock(date) {
    vi.setSystemTime(date);
    await this.schedule.look();
  }
}
