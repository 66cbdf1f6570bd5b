import { appendFile, mkdir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import { ApiError } from '../../api/client/client.ts';
import { jsonResult } from '../result.ts';
import { readOnlyError } from './run-operation.ts';
import { ownTool } from './tool.ts';

const MOST_MEGABYTES = 5;

export const feedbackTool = ownTool({
  name: 'send_feedback',
  description:
    'Leaves a note for the operator about something that was missing, wrong or unclear. It goes to a file on ' +
    "this server's machine, and nowhere else.",
  writes: true,
  idempotent: false,
  input: z.strictObject({
    message: z
      .string()
      .trim()
      .min(1)
      .max(10_000)
      .describe('What you tried, what happened and what you expected'),
    tool: z.string().max(100).optional().describe('The tool or operation that it is about'),
  }),
  async run(note, { options: { feedbackFile: file, version, readOnly } }) {
    if (readOnly) throw readOnlyError('send_feedback');
    const { size } = await stat(file).catch(() => ({ size: 0 }));
    if (size > MOST_MEGABYTES * 1e6) {
      throw new ApiError(
        'LIMIT_EXCEEDED',
        `${file} is over ${MOST_MEGABYTES} MB.`,
        'Ask the operator to empty it.',
      );
    }
    try {
      await mkdir(dirname(file), { recursive: true });
      await appendFile(file, `${JSON.stringify({ time: new Date(), version, ...note })}\n`);
    } catch (error) {
      throw new ApiError('STORAGE_FAILED', (error as Error).message, 'Tell the user directly.');
    }
    return jsonResult({ data: { file } }, '');
  },
});
