import type { monitorOperations } from '../contract/monitor.ts';
import { stallOf } from '../monitor/health.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';

export const monitorHandlers: Handlers<typeof monitorOperations> = {
  get_health({ rig }, _input, { frameHistory }) {
    const stall = stallOf(frameHistory, rig.canvas.fps);
    if (stall) throw stall;
    return { healthy: true };
  },

  get_frame_timing: ({ rig: { canvas } }, { seconds }, { frameHistory }) => ({
    fps: canvas.fps,
    budgetSeconds: 1 / canvas.fps,
    ...frameHistory.recent(seconds),
  }),

  list_log: (_state, input, { log }) =>
    pageOf(
      log.list(input.level),
      input,
      ({ event, message }) => `${event} ${message}`,
      (entry) => entry,
    ),
};
