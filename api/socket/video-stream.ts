import { memoize } from '../../engine/memoize.ts';
import type { Viewer } from '../../workers/video/handle.ts';
import type { Api } from '../api.ts';
import { findWatchable } from '../rest/video.ts';
import { encodeFrame } from './frame-sources.ts';
import type { Peer } from './peer.ts';

/** One copy of a picture serves all who watch. */
const encoded = memoize(({ bytes, ...size }: Parameters<Viewer['send']>[0]) =>
  encodeFrame({ ...size, pixels: bytes }),
);

/** Sends the pictures of page outputs, as the preview's are sent. */
export class VideoStream {
  private readonly leavers = new Map<Peer, () => void>();

  constructor(private readonly api: Pick<Api, 'store' | 'video'>) {}

  watch(peer: Peer, id: string): void {
    const output = findWatchable(this.api, peer.caller, id, 'page');
    if (!peer.open) return;
    const leave = this.api.video.watch(output, {
      isReady: () => peer.open && peer.wantsFrame,
      send: (frame) => peer.stillAdmitted() && peer.sendFrame(encoded(frame)),
    });
    this.remove(peer);
    this.leavers.set(peer, leave);
  }

  remove(peer: Peer): void {
    this.leavers.get(peer)?.();
    this.leavers.delete(peer);
  }
}
