import { setTimeout as delay } from 'node:timers/promises';
import { invalidField } from '../../engine/refusal.ts';
import { toMilliseconds } from '../../engine/timelines/schema.ts';
import type { PreviewInput } from '../contract/picture.ts';
import type { Services } from './handler.ts';
import { ROOM_BYTES, withPictureRoom } from './picture-room.ts';

const DEFAULT_WIDTH = 1024;

export interface RigViewInput extends PreviewInput {
  wiring: boolean;
  addresses: boolean;
}

/** The rig as last sent, once both the picture and the scenes have settled or the wait has run out. */
export async function previewRig(input: RigViewInput, waitSeconds: number, services: Services) {
  const { width = DEFAULT_WIDTH, frames, wiring, addresses } = input;
  if (frames > 1) throw invalidField('frames', 'the rig view shows one moment', 'Leave it out.');
  const { director, renderer } = services;
  const deadline = services.now() + waitSeconds;
  await renderer.preview({ waitSeconds, width: 1 });
  await delay(Math.max(0, Math.min(deadline, director.planner.settlesAt) - services.now()) * 1000);

  // Its copy of every channel may be large, and the pool draws only two at a time.
  return withPictureRoom(ROOM_BYTES / 8, async () => {
    const { placed, bytes, time } = await director.inspect(({ space }) => ({ from: 0, length: space.size }));
    const { settling, remainingSeconds = 0 } = renderer.progress();
    const remaining = Math.max(remainingSeconds, director.planner.settlesAt - time);
    const { rig, tables } = placed;
    return {
      ...(await services.drawRig({ rig, tables, bytes, width, wiring, addresses })),
      settling: settling || remaining > 0,
      transitionRemainingSeconds: remaining > 0 ? toMilliseconds(remaining) : undefined,
    };
  });
}
