import { Refusal } from '../../engine/refusal.ts';
import type { FrameHistory } from './frame-history.ts';

const STALL_SECONDS = 2;
/** At the lowest rates, a few frames take longer than that. */
const STALL_FRAMES = 3;

/** Why the frame loop is not running, if it is not. */
export function stallOf(history: Pick<FrameHistory, 'ages'>, fps: number): Refusal | undefined {
  const { rendered, sent } = history.ages();
  const limit = Math.max(STALL_SECONDS, STALL_FRAMES / fps);
  const stalled = (detail: string) =>
    new Refusal('FRAME_LOOP_STALLED', detail, 'get_status and list_log say what went wrong.');
  if (rendered === undefined || sent === undefined) return stalled('The first frame has yet to go out.');
  // The output asks for each frame, so when it stops the renderer does too.
  if (sent > limit) return stalled(`The output has sent no frame for ${Math.floor(sent)} s.`);
  if (rendered > limit) return stalled(`The renderer has drawn no frame for ${Math.floor(rendered)} s.`);
  return undefined;
}
