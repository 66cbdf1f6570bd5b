import type { RestartedPart } from '../../../engine/restart-schema.ts';
import { now } from '../../../workers/shared/clock.ts';
import type { Stage } from '../stage.ts';
import { waitFor } from '../wait.ts';

const restartsOf = async (stage: Stage, part: RestartedPart) =>
  (await stage.call('get_status')).restarts[part];

/** Injects a fault and waits until the engine has counted a restart of that part. */
export async function restartAfter(stage: Stage, part: RestartedPart, inject: () => unknown): Promise<void> {
  const before = await restartsOf(stage, part);
  await inject();
  await waitFor(`a restart of ${part}`, async () => (await restartsOf(stage, part)) > before, 60);
}

/** When the first frame from `time` on arrived that is unlike the one before, and is followed by another such. */
export async function movingAgain(stage: Stage, time = now()): Promise<number> {
  return waitFor('the picture to move', async () => {
    const moves = (await stage.seen()).frames.slice(1).filter((frame) => frame.changed && frame.time >= time);
    return moves.length > 1 && moves[0]!.time;
  });
}
