import type { ErrorCode } from '../../../engine/error-schema.ts';
import type { Studio } from './studio.ts';

export type Job = 'compile' | 'audition' | 'decodePicture' | 'drawLook';

export interface Request<J extends Job = Job> {
  job: J;
  parameters: Parameters<Studio[J]>;
}

export type Reply = { result: unknown } | { fault: string; code?: ErrorCode; hint?: string };

export type Answer = Reply & { residentBytes?: number };
