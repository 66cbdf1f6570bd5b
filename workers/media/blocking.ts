import type { Detail } from '../../engine/media/feed.ts';
import type { OpenReel } from '../../engine/playback/feeds.ts';
import { MediaHandle } from './handle.ts';
import { Reels } from './reels.ts';

let reels: Reels | undefined;

/**
 * For drawing away from real time, one look or show at a time. `openReel` goes to a `Playback`, whose every step
 * then waits for its own frames, so the same steps give the same pictures. Disposing of it ends its decoders.
 */
export function blockingFeeds(detail: Detail): Disposable & { openReel: OpenReel } {
  return {
    openReel(feed, position, date) {
      if (!reels) {
        reels = new Reels({ blocking: true });
        // A worker that fails shows as frames that do not come, and the next use starts another.
        reels.port = new MediaHandle(() => undefined).connect(() => (reels = undefined));
      }
      reels.detail = detail;
      return reels.open(feed, position, date);
    },
    [Symbol.dispose]: () => reels?.closeAll(),
  };
}
