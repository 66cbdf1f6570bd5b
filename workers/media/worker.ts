import { type MessagePort, parentPort } from 'node:worker_threads';
import type { FeedPicture } from '../../engine/media/feed.ts';
import { messageOf } from '../../engine/refusal.ts';
import { playClip } from './clip.ts';
import { Inputs, type Watcher } from './inputs.ts';
import type { FromMedia, ReelRequest, TextTime, ToMedia } from './messages.ts';
import { RingWriter } from './ring.ts';
import { playText } from './text.ts';

const post = (message: FromMedia) => parentPort!.postMessage(message);
const inputs = new Inputs((path, status) => post({ type: 'input', path, status }));

/** Starts filling a ring. For a text, gives the function that is told the time. */
function play(request: Extract<ReelRequest, { type: 'open' }>, ring: RingWriter) {
  const { feed, detail, position } = request;
  if (feed.kind === 'text') return playText(ring, feed, detail, request);
  if (feed.kind === 'missing') {
    ring.report('failed', 'It is not in the library folder.');
  } else if (feed.kind === 'file') {
    playClip(ring, feed, detail, position).catch((error) => ring.report('failed', messageOf(error)));
  } else {
    const show = showLatest(ring);
    if (feed.still === undefined) inputs.watch(feed, detail, show, ring.signal);
    else show(feed.still ?? undefined);
  }
  return undefined;
}

/** Pictures that come faster than the renderer takes them are dropped, but never the last. */
function showLatest(ring: RingWriter): Watcher {
  let waiting: FeedPicture | undefined;
  const putWaiting = () => {
    ring.put(waiting!);
    waiting = undefined;
  };
  return (picture, fault) => {
    if (picture && (waiting || !ring.put(picture))) {
      if (!waiting) ring.room().then(putWaiting, () => undefined);
      waiting = picture;
    }
    ring.report('ready', fault);
  };
}

/** Serves one renderer. Its feeds end when it does. */
function serve(port: MessagePort): void {
  const reels = new Map<number, { stop: AbortController; tell?: (time: TextTime) => void }>();
  port.on('message', (request: ReelRequest) => {
    if (request.type === 'open') {
      const stop = new AbortController();
      reels.set(request.id, { stop, tell: play(request, new RingWriter(request.memory, stop.signal)) });
    } else if (request.type === 'time') {
      reels.get(request.id)?.tell?.(request);
    } else {
      reels.get(request.id)?.stop.abort();
      reels.delete(request.id);
    }
  });
  port.on('close', () => reels.forEach(({ stop }) => stop.abort()));
}

let served: MessagePort | undefined;

parentPort!.on('message', (message: ToMedia) => {
  if (message.type === 'connect') {
    serve((served = message.port));
  } else if (message.type === 'disconnect') {
    served?.close();
  } else if (message.type === 'push') {
    inputs.push(message.path, message.picture);
    post({ type: 'pushed' });
  } else {
    const seen = new AbortController();
    const answer: Watcher = (picture) => {
      post({ type: 'still', id: message.id, picture });
      seen.abort();
    };
    inputs.watch(message.feed, message.detail, answer, seen.signal);
  }
});
