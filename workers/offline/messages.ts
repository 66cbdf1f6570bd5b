import type { ErrorCode } from '../../engine/error-schema.ts';
import type { Rendered } from '../../engine/jobs/render-schema.ts';
import type { Score } from '../../engine/jobs/score.ts';
import type { Gl } from '../render/gl/context.ts';

export interface Request {
  score: Score;
  /** In the process's working folder. It is never a name of the user's. */
  file: string;
  software: boolean;
}

export interface Task extends Request {
  gl: Gl;
  onStep: (time: number) => void;
}

export type Outcome = Omit<Rendered, 'bytes' | 'frames' | 'fps'>;

export type Report =
  | { type: 'progress'; share: number }
  | { type: 'done'; outcome: Outcome }
  | { type: 'failed'; detail: string; code?: ErrorCode; hint?: string };
