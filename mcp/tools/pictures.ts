import type { CallToolResult } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Operation } from '../../api/contract/operation.ts';
import { MAX_SPAN_SECONDS, MAX_WAIT_SECONDS } from '../../api/contract/picture.ts';
import { pictureResult } from '../result.ts';
import type { Reach } from '../session.ts';
import { parseInput } from './tool.ts';

/** Wider pictures tell a model no more, and pass the size that some clients take. */
const WIDEST_BY_DEFAULT = 768;
const FLASH_WATCH_SECONDS = 1;

export const waitSchema = z.object({
  settle: z.boolean().default(true).describe('False answers at once, even in mid-fade'),
  waitSeconds: z.number().min(3).max(15).default(6).describe('The longest wait for fades to end'),
});

type Input = Record<string, unknown>;

export async function pictureOf(operation: Operation, input: Input, session: Reach): Promise<CallToolResult> {
  const { engine, options } = session;
  // The engine's waiting is asked for, and so no part of the timeout.
  const timeoutMs = options.timeoutMs + (MAX_WAIT_SECONDS + MAX_SPAN_SECONDS) * 1000;
  const request = operation.name === 'get_preview_image' ? await afterSettling(input, session) : { ...input };
  if ('width' in operation.input.shape && input.width === undefined) {
    const { data: canvas } = await engine.call('get_canvas');
    if (canvas.width > WIDEST_BY_DEFAULT) request.width = WIDEST_BY_DEFAULT;
  }
  const { data } = await engine.call(operation.name, request, { timeoutMs });
  const { png, ...facts } = data as { png: Uint8Array } & Input;
  if (facts.settling) facts.note = 'The output is still changing. Call again to see where it ends.';
  return pictureResult(session.toBase64(png), facts);
}

/** Repeats the engine's short wait on a picture of one pixel, and gives the input for the real one. */
async function afterSettling(input: Input, { engine, options }: Reach): Promise<Input> {
  const { settle, waitSeconds } = parseInput(waitSchema, input);
  const deadline = performance.now() / 1000 + waitSeconds;
  let settled = false;
  for (let left = waitSeconds; settle && !settled && left > 0; left = deadline - performance.now() / 1000) {
    const wait = {
      width: 1,
      view: input.view as 'rig' | undefined,
      waitSeconds: Math.min(left, MAX_WAIT_SECONDS),
    };
    const timeoutMs = options.timeoutMs + MAX_WAIT_SECONDS * 1000;
    settled = !(await engine.call('get_preview_image', wait, { timeoutMs })).data.settling;
  }
  const watch = settled && (input.frames ?? 1) === 1;
  return { spanSeconds: watch ? FLASH_WATCH_SECONDS : undefined, ...input, settle: false, waitSeconds: 0 };
}
