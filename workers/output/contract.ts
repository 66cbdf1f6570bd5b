import type { Source } from '../../engine/formats/packets/protocol.ts';
import type { MergePlan } from '../../engine/merge/plan.ts';
import type { Surroundings } from '../../engine/modulation/fixture-plan.ts';
import type { ChannelTables, Route } from '../../engine/rig/routes.ts';
import type { Changes } from '../shared/changes.ts';

/** Before the first rig, and for the farewell, which should be as quick at 1 frame a second. */
export const DMX_FPS = 44;

export const PACKETS_SENT = 0;
export const FRAMES_SKIPPED = 1;
export const ERRORS = 2;

/** One output's counts, in shared memory so that they outlive both rig and worker. */
export function createCounters(): Float64Array {
  return new Float64Array(new SharedArrayBuffer(3 * Float64Array.BYTES_PER_ELEMENT));
}

export interface SendOptions extends Source {
  /** Send through Node's own sockets, even where the system takes packets in batches. */
  plainSockets?: boolean;
  /** From `createOwnPorts`. */
  ownPorts?: Float64Array;
}

export interface OutputWorkerData extends SendOptions {
  signals: SharedArrayBuffer;
  pulse: SharedArrayBuffer;
  /** Raised after each command, since the worker sleeps where messages cannot wake it. */
  doorbell: Int32Array;
}

export interface RigCommand {
  kind: 'rig';
  fps: number;
  routes: Route[];
  unsent: ChannelTables[];
  merge: MergePlan | undefined;
  frames: SharedArrayBuffer;
  /** By output id. */
  counters: Map<string, Float64Array>;
}

/** Asks for the newest rig's channels from offset `from` on. `into` is shared memory. */
export interface InspectCommand {
  kind: 'inspect';
  id: number;
  from: number;
  into: Uint8Array;
  /** Whatever is sent next will do, even if it was rendered before the request. */
  latest?: boolean;
}

/** Of the frame that was copied. */
export interface Inspected {
  time: number;
  blackout: boolean;
}

export type OutputCommand =
  | RigCommand
  | InspectCommand
  /** For the newest rig. */
  | { kind: 'merge'; merge: MergePlan | undefined }
  /** For the newest rig, from a renderer that replaces another. */
  | { kind: 'frames'; frames: SharedArrayBuffer }
  | { kind: 'surroundings'; changes: Changes<Surroundings> }
  | { kind: 'close' };

export type OutputReport =
  | { kind: 'started' }
  | ({ kind: 'inspected'; id: number } & Inspected)
  /** Sent when a destination's trouble starts, changes or ends. `code` is the system's, as in ECONNREFUSED. */
  | { kind: 'health'; destination: string; code: string | undefined };
