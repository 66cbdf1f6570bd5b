import type { Workload } from '../../engine/content/workload.ts';
import type { Shader, SuppliedImage } from '../../engine/formats/isf/shader.ts';
import type { Detail } from '../../engine/media/feed.ts';
import type { LookPlan, Plan, Size } from '../../engine/plan/plan.ts';
import type { Suspect } from '../../engine/plan/set-aside.ts';
import type { LedTable } from '../../engine/rig/led-table.ts';
import type { Fault } from '../media/messages.ts';
import type { Tap } from '../video/tap.ts';

/** Opaque RGBA, top row first. */
export interface Picture extends Size {
  pixels: Uint8Array;
}

export interface Progress {
  settling: boolean;
  /** Left of a timed fade or of a wait for the beat. */
  remainingSeconds?: number;
}

export interface LookPreview {
  look: LookPlan;
  canvas: Size;
  width: number;
  bpm: number;
  /** What modulators and audio inputs read throughout. */
  controls?: Plan['controls'];
  audio?: Float32Array;
  /** Seconds after the look's start, ascending. */
  moments: number[];
  /** How fine its clips and text are made; by default as the canvas. */
  detail?: Detail;
}

/** What the renderer says of the clips, inputs and text that it has open. */
export interface FeedReports {
  readonly faults: Fault[];
  /** Each feed of that take has its first picture, or a fault. */
  on(event: 'loaded', listener: (takeId: number) => void): unknown;
  off(event: 'loaded', listener: (takeId: number) => void): unknown;
}

export interface RenderOptions {
  software: boolean;
  /** Playback began a take, a queued one included, at this time. */
  onTakeStarted(id: number, time: number): void;
  onWarning(message: string): void;
}

/** Tries shaders and their pictures in another process. Both refuse with `SHADER_REJECTED`. */
export interface Auditioner {
  audition: (shader: Shader, workload: Workload) => Promise<void>;
  decodePicture: (files: Uint8Array[]) => Promise<SuppliedImage>;
}

/** `startRenderer(signals, media, options, onFreshFrames): Promise<RenderHandle>` in handle.ts makes one. */
export interface RenderHandle {
  /** The GL renderer's name. */
  readonly name: string;
  readonly feeds: FeedReports;
  /** The name of the look being drawn. */
  readonly showing: string;
  /** The looks and transitions that kept stopping the renderer, and that it is no longer given. */
  readonly setAside: readonly Suspect[];
  readmit(): void;
  setPlan(plan: Plan): void;
  setLeds(leds: LedTable, frames: SharedArrayBuffer): void;
  /** The pictures of video outputs, which are drawn straight into shared memory. */
  setTaps(taps: Tap[]): void;
  progress(): Progress;
  /** The live picture, never wider than the canvas. It waits up to `waitSeconds` to settle; 0 answers at once. */
  preview(request: { waitSeconds: number; width: number }): Promise<Picture & Progress>;
  /** A look at the given moments after its start, drawn in another process without touching the output. */
  previewLook(request: LookPreview): Promise<Picture[]>;
  /** Compiles and draws a shader in another process. Refuses with `SHADER_REJECTED`. */
  audition(shader: Shader, workload: Workload): Promise<void>;
  /** For the files of the library folder. It has a process of its own, so no caller waits for a collection. */
  readonly chores: Auditioner;
  close(): Promise<void>;
}
