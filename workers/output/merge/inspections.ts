import { now } from '../../shared/clock.ts';
import type { InspectCommand } from '../contract.ts';
import type { Merge, MergedOutput } from './merge.ts';

/** The first frame after a request may have been rendered before the change that the caller wants to see. */
const FRESH_FRAMES = 2;
/** After this long the renderer is late or hung, and a repeated frame is the truth. */
const PATIENCE_SECONDS = 0.5;

interface Inspection extends InspectCommand {
  askedAt: number;
  freshFrames: number;
  left: MergedOutput[] | undefined;
}

/** Copies of what was sent, made in the time between frames. */
export class Inspections {
  private pending: Inspection[] = [];

  constructor(private readonly onDone: (id: number, time: number, blackout: boolean) => void) {}

  add(command: InspectCommand): void {
    this.pending.push({
      ...command,
      askedAt: now(),
      freshFrames: command.latest ? FRESH_FRAMES : 0,
      left: undefined,
    });
  }

  /** Call it straight after the frame of `time`. Outputs that there is no time for before `until` wait for the next. */
  serve(merge: Merge, fresh: boolean, time: number, until: number): void {
    if (this.pending.length === 0) return;
    let first = true;
    for (const inspection of this.pending) {
      const { from, into } = inspection;
      if (fresh) inspection.freshFrames++;
      if (inspection.freshFrames < FRESH_FRAMES && time < inspection.askedAt + PATIENCE_SECONDS) continue;
      const to = from + into.length;
      inspection.left ??= [...merge.outputs.values()].filter(
        ({ space }) => space.start < to && space.end > from,
      );
      for (; inspection.left.length > 0 && (first || now() < until); first = false) {
        const output = inspection.left.pop()!;
        output.merge.refresh(output);
        const start = Math.max(from, output.space.start);
        into.set(output.merge.levels.bytes.subarray(start, Math.min(to, output.space.end)), start - from);
      }
      if (inspection.left.length === 0) this.onDone(inspection.id, time, merge.blackout);
    }
    this.pending = this.pending.filter(({ left }) => left?.length !== 0);
  }
}
