import type { State } from '../../engine/state.ts';
import type { Slow } from '../contract/status.ts';
import type { Services } from '../handlers/handler.ts';

const WINDOW_SECONDS = 3;
const LATE_SHARE = 0.05;
/** A part that takes less of the frame than this is not what makes frames late. */
const HEAVY_SHARE = 0.75;

const milliseconds = (seconds: number) => `${(seconds * 1000).toFixed(1)} ms`;

/** What has kept frames from being on time in the last few seconds, if anything has. */
export function whatIsSlow(
  { rig, live }: State,
  services: Pick<Services, 'frameHistory' | 'renderer' | 'now'>,
): Slow | null {
  const { fps } = rig.canvas;
  const budgetSeconds = 1 / fps;
  // A look does not answer for the frames of the one before it.
  const ownSeconds = Math.floor(services.now()) - Math.ceil(live.deck.take.startedAt ?? -Infinity);
  if (ownSeconds < 1) return null;
  const { total, buckets } = services.frameHistory.recent(Math.min(WINDOW_SECONDS, ownSeconds));
  const { renderSeconds, outputSeconds, sent, repeated } = total;
  const newFramesPerSecond = Math.round((10 * (sent - repeated)) / buckets.length) / 10;
  if (!outputSeconds || sent - repeated >= Math.floor(fps * buckets.length * (1 - LATE_SHARE))) return null;

  const finding = (part: Slow['part'], frameSeconds: number, subject: string, advice: string): Slow => ({
    part,
    look: services.renderer.showing,
    frameSeconds,
    budgetSeconds,
    newFramesPerSecond,
    message:
      `${subject} takes ${milliseconds(frameSeconds)} a frame, of the ${milliseconds(budgetSeconds)} that ` +
      `${fps} frames a second allow, and the picture changes ${newFramesPerSecond} times a second. ${advice}`,
  });
  const lowerRate = `lower the fps to ${Math.max(1, Math.floor(newFramesPerSecond))} with update_canvas`;
  if (outputSeconds.mean > budgetSeconds * HEAVY_SHARE)
    return finding('output', outputSeconds.mean, 'Sending', `Patch fewer universes, or ${lowerRate}.`);
  // With no frame finished there is no time to give. The watchdog deals with a renderer that stays so.
  if (!renderSeconds) return null;
  const look = `The look ${services.renderer.showing}`;
  if (renderSeconds.mean <= budgetSeconds * HEAVY_SHARE) {
    const advice = 'The time is lost elsewhere: close other programs, previews and video outputs.';
    return finding('machine', renderSeconds.mean, look, advice);
  }
  const fading = services.renderer.progress().remainingSeconds
    ? ' A fade draws two looks until it ends.'
    : '';
  const advice = `Take out an effect or layer, choose a lighter source, or ${lowerRate}.${fading}`;
  return finding('look', renderSeconds.mean, look, advice);
}
