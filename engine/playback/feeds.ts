import type { SuppliedImage } from '../formats/isf/shader.ts';
import type { Feed } from '../media/feed.ts';
import type { LookPlan } from '../plan/plan.ts';
import { memoize } from '../memoize.ts';

/** One opening of a feed, with a position of its own. */
export interface Reel {
  readonly feed: Feed;
  /** An input that is lost is still ready, as it may come back. */
  readonly status: 'loading' | 'ready' | 'failed';
  /** Seconds into the clip, or since the text appeared. */
  readonly position: number;
  /** The canvas or the rig has changed since it was opened, what fed it has been replaced, or it has run too long. */
  readonly outdated: boolean;
  readonly image: SuppliedImage | undefined;
  /** The width, height and aspect of the picture in `image`. */
  readonly shape: Float32Array;
  /** By the stage's clock and by the real one. A date is in milliseconds. */
  advance(stageSeconds: number, realSeconds: number, date: number): void;
  close(): void;
}

export type OpenReel = (feed: Feed, position: number, date: number) => Reel;

export const feedsOf = memoize(({ source, layers }: LookPlan): Feed[] =>
  [source, ...layers.map((layer) => layer.source)].flatMap((stage) => stage?.feed ?? []),
);

/** The reels that are open. One that goes a frame without being run is closed, so none outlives its look. */
export class Feeds {
  /** Of the frame. */
  date = 0;
  private readonly reels = new Map<Reel, { claimed: boolean; run: boolean }>();

  constructor(private readonly open: OpenReel) {}

  /** Asked in every frame for the take that comes next, whose reels it opens ahead. */
  isLoading(look: LookPlan): boolean {
    let loading = false;
    for (const feed of feedsOf(look)) {
      const reel = this.waiting(feed, false) ?? this.add(feed, 0);
      this.run(reel, 0, 0);
      loading ||= reel.status === 'loading';
    }
    return loading;
  }

  claim(feed: Feed, position: number): Reel {
    const reel = (position === 0 && this.waiting(feed, true)) || this.add(feed, position);
    this.reels.get(reel)!.claimed = true;
    return reel;
  }

  /** Two looks may share a reel while one fades into the other. It moves once. */
  run(reel: Reel, stageSeconds: number, realSeconds: number): void {
    const use = this.reels.get(reel)!;
    if (!use.run) reel.advance(stageSeconds, realSeconds, this.date);
    use.run = true;
  }

  /** Ends a frame. */
  sweep(): void {
    this.reels.forEach(this.closeUnlessRun);
  }

  private waiting({ key }: Feed, run: boolean): Reel | undefined {
    for (const [reel, use] of this.reels) {
      if (!use.claimed && use.run === run && reel.feed.key === key && !reel.outdated) return reel;
    }
    return undefined;
  }

  private add(feed: Feed, position: number): Reel {
    const reel = this.open(feed, position, this.date);
    this.reels.set(reel, { claimed: false, run: false });
    return reel;
  }

  private readonly closeUnlessRun = (use: { run: boolean }, reel: Reel): void => {
    if (!use.run) {
      reel.close();
      this.reels.delete(reel);
    }
    use.run = false;
  };
}

/** A stage's feed. When that is edited, the old reel plays until the new one is ready. */
export class FeedPlayer {
  /** It may be another look's, if `wanted` has failed. */
  showing: Reel | undefined;
  private wanted: Reel | undefined;

  constructor(private readonly feeds: Feeds) {}

  get loading(): boolean {
    return this.wanted?.status === 'loading';
  }

  /** For a fresh instance of the same look. */
  takeOver(other: FeedPlayer): void {
    this.showing = other.showing;
    this.wanted = other.wanted;
  }

  /** A clip that is playing goes on if the file that should replace it cannot be played. */
  fallBackOn({ showing }: FeedPlayer): void {
    if (showing?.feed.kind === 'file') this.showing = showing;
  }

  advance(feed: Feed, stageSeconds: number, realSeconds: number): void {
    const wanted = this.reelFor(feed);
    const moves = wanted.status === 'ready' || wanted.position > 0;
    this.feeds.run(wanted, moves ? stageSeconds : 0, moves ? realSeconds : 0);
    if (wanted.status === 'ready') this.showing = wanted;
    if (this.showing) this.feeds.run(this.showing, stageSeconds, realSeconds);
  }

  private reelFor(feed: Feed): Reel {
    const { wanted, showing } = this;
    if (!wanted) return (this.wanted = this.feeds.claim(feed, 0));
    if (wanted.feed.key === feed.key && !wanted.outdated) return wanted;
    const same = isSameContent(wanted.feed, feed);
    // Under a moving fader each version is let finish, or none would ever show.
    if (same && wanted.status === 'loading' && !wanted.outdated) return wanted;
    if (feed.kind === 'missing') this.showing = undefined;
    return (this.wanted = this.feeds.claim(feed, same && showing === wanted ? wanted.position : 0));
  }
}

function isSameContent(a: Feed, b: Feed): boolean {
  const lengthOf = (feed: Feed) =>
    feed.kind === 'text' && feed.wording.kind === 'countdown' && feed.wording.until + feed.wording.seconds;
  return a.path === b.path && lengthOf(a) === lengthOf(b);
}
