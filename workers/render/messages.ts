import type { MessagePort } from 'node:worker_threads';
import type { Graph } from '../../engine/graph/graph.ts';
import type { Structure } from '../../engine/graph/structure.ts';
import type { Detail } from '../../engine/media/feed.ts';
import type { Plan } from '../../engine/plan/plan.ts';
import type { LedTable } from '../../engine/rig/led-table.ts';
import type { Fault } from '../media/messages.ts';
import type { Changes } from '../shared/changes.ts';
import type { Tap } from '../video/tap.ts';
import type { Picture, Progress } from './contract.ts';

export interface RenderWorkerData {
  signals: SharedArrayBuffer;
  pulse: SharedArrayBuffer;
  software: boolean;
  stuckDisplays: bigint[];
  /** Read between frames, since the worker's own loop never yields. */
  inbox: MessagePort;
}

/** What a render thread would go on using if it hung. */
export interface Footprint {
  /** Its id with Linux. */
  systemThread?: number;
  ownDisplay?: bigint;
}

export interface PreviewRequest {
  id: number;
  width: number;
  /** When to stop waiting for the picture to settle. */
  deadline: number;
}

export type ToRenderer =
  /** Only the parts that have changed, which keeps a stream of fader moves cheap. */
  | { type: 'plan'; revision: number; plan: Changes<Plan> }
  | { type: 'leds'; leds: LedTable; frames: SharedArrayBuffer }
  /** Before the first plan that has a feed. `port` leads to the media worker. */
  | { type: 'media'; detail: Detail; port?: MessagePort }
  | { type: 'graph'; key: string; graph?: Graph }
  | { type: 'preview'; request: PreviewRequest }
  | { type: 'taps'; taps: Tap[] }
  | { type: 'stop' };

export type FromRenderer =
  | { type: 'started'; renderer: string; footprint: Footprint }
  | { type: 'needed'; structure: Structure }
  | { type: 'take'; id: number; time: number }
  | { type: 'loaded'; id: number }
  | { type: 'faults'; faults: Fault[] }
  | { type: 'progress'; revision: number; settling: boolean; endsAt?: number }
  | { type: 'picture'; ids: number[]; picture: Picture & Progress }
  | { type: 'warning'; message: string };
