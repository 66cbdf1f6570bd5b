import { UNIVERSE_CHANNELS } from '../formats/packets/protocol.ts';
import { firstWhere } from '../search.ts';
import type { UnitChannel, UnitControl } from './personality.ts';
import { runEnd, type Run } from './routes.ts';

// Questions about runs, for the main thread (`channelMapOf`) and the output thread (`readRoute`) alike.

export interface OwnedChannel extends UnitChannel {
  run: Run;
  /** Within the fixture, from 0. A channel that serves the whole fixture has none. */
  pixel: number | undefined;
}

/** The index of the first of an output's runs that ends after `channel`, or their number if none does. */
export function firstRunFrom(runs: readonly Run[], channel: number): number {
  return firstWhere(runs.length, (index) => runEnd(runs[index]!) > channel);
}

/** What one channel of an output is, unless nobody owns it. */
export function channelAt(runs: readonly Run[], channel: number): OwnedChannel | undefined {
  const run = runs[firstRunFrom(runs, channel)];
  if (!run || run.start > channel) return undefined;
  const { channels } = run.personality;
  const found = channels[(channel - run.start) % channels.length]!;
  const unit = Math.floor((channel - run.start) / channels.length);
  return { ...found, run, pixel: pixelOf(run, unit, found.control) };
}

export function pixelOf(run: Run, unit: number, { emitter }: UnitControl): number | undefined {
  return emitter === undefined
    ? undefined
    : run.firstPixel + unit * run.personality.emitters.length + emitter;
}

/** Cuts a run where a unit begins in a new universe: the first channel and pixel of each part, and its last pixel + 1. */
export function* byUniverse({ start, count, firstPixel, personality: { channels, emitters } }: Run) {
  for (let unit = 0; unit < count;) {
    const channel = start + unit * channels.length;
    const room = UNIVERSE_CHANNELS - (channel % UNIVERSE_CHANNELS);
    const from = firstPixel + unit * emitters.length;
    unit = Math.min(count, unit + Math.ceil(room / channels.length));
    yield { channel, from, to: firstPixel + unit * emitters.length };
  }
}
