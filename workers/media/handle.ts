import { MessageChannel, type MessagePort, type Worker } from 'node:worker_threads';
import type { Detail, Feed, FeedPicture, InputFeed, MediaFile } from '../../engine/media/feed.ts';
import type { ClipInfo, InputStatus } from '../../engine/media/schema.ts';
import type { LookPlan, StagePlan } from '../../engine/plan/plan.ts';
import { messageOf } from '../../engine/refusal.ts';
import { Backoff, URGENT } from '../shared/backoff.ts';
import { startThread } from '../shared/launch.ts';
import { countRestart } from '../shared/restarts.ts';
import type { FromMedia, ToMedia } from './messages.ts';
import { probe } from './probe.ts';

const PROBE_SECONDS = 10;
/** Pushed frames beyond this are dropped, so that a fast sender fills no memory. */
const MOST_PUSHES_WAITING = 8;

/** The media worker, which starts when it is first needed. */
export class MediaHandle {
  private worker: Worker | undefined;
  private readonly statuses = new Map<string, InputStatus>();
  private readonly stills = new Map<number, (picture?: FeedPicture) => void>();
  private readonly backoff = new Backoff(URGENT);
  private onLost: (() => void) | undefined;
  private lastStillId = 0;
  private pushesWaiting = 0;

  constructor(private readonly onWarning: (message: string) => void) {}

  /** A port for the `Reels` of one renderer at a time. If the worker ends, `onLost` is the cue to connect again. */
  connect(onLost: () => void): MessagePort {
    const { port1, port2 } = new MessageChannel();
    this.send({ type: 'connect', port: port1 }, [port1]);
    this.onLost = onLost;
    return port2;
  }

  disconnect(): void {
    this.worker?.postMessage({ type: 'disconnect' } satisfies ToMedia);
  }

  /** Throws why it cannot be played. */
  async inspect(file: Pick<MediaFile, 'folder' | 'name'>): Promise<ClipInfo> {
    const { codec, width, height, fps, seconds, alpha } = await probe(
      file,
      AbortSignal.timeout(PROBE_SECONDS * 1000),
    );
    return { codec, width, height, fps, seconds, alpha };
  }

  statusOf(inputPath: string): InputStatus {
    return this.statuses.get(inputPath) ?? 'idle';
  }

  /** The picture has straight alpha. Without one, the sender has left. */
  push(inputPath: string, picture?: FeedPicture): void {
    if (picture && this.pushesWaiting >= MOST_PUSHES_WAITING) return;
    this.pushesWaiting++;
    const own = picture && { ...picture, pixels: new Uint8Array(picture.pixels) };
    this.send({ type: 'push', path: inputPath, picture: own }, own ? [own.pixels.buffer] : []);
  }

  /** The look with the present frame of each of its inputs, for a process that cannot open them too. */
  async withStills(look: LookPlan, detail: Detail): Promise<LookPlan> {
    const frozen = async <Stage extends StagePlan>(stage: Stage): Promise<Stage> => {
      const { feed } = stage;
      if (feed?.kind !== 'input') return stage;
      return { ...stage, feed: { ...feed, still: (await this.still(feed, detail)) ?? null } };
    };
    const [source, ...layers] = await Promise.all([
      look.source && frozen(look.source),
      ...look.layers.map(async (layer) => ({ ...layer, source: await frozen(layer.source) })),
    ]);
    return { ...look, source, layers };
  }

  async close(): Promise<void> {
    this.backoff.cancel();
    await this.worker?.off('exit', this.recover).terminate();
  }

  private still(feed: InputFeed & Feed, detail: Detail): Promise<FeedPicture | undefined> {
    const id = ++this.lastStillId;
    this.send({ type: 'still', id, feed, detail });
    return new Promise<FeedPicture | undefined>((resolve) => this.stills.set(id, resolve)).finally(() =>
      this.stills.delete(id),
    );
  }

  private send(message: ToMedia, transfer: (MessagePort | ArrayBuffer)[] = []): void {
    (this.worker ??= this.start()).postMessage(message, transfer);
  }

  private start(): Worker {
    const worker = startThread('dist/workers/media/worker.js');
    worker.on('message', (message: FromMedia) => {
      if (message.type === 'pushed') this.pushesWaiting--;
      else if (message.type === 'still') this.stills.get(message.id)?.(message.picture);
      else this.statuses.set(message.path, message.status);
    });
    worker.on('error', (error) => this.onWarning(`The media worker failed: ${messageOf(error)}`));
    worker.on('exit', this.recover);
    worker.unref();
    return worker;
  }

  private readonly recover = (): void => {
    countRestart('media');
    this.onWarning('The media worker stopped and is being restarted.');
    this.worker = undefined;
    this.pushesWaiting = 0;
    this.statuses.clear();
    this.stills.forEach((resolve) => resolve());
    this.backoff.cancel();
    this.backoff.schedule(() => this.onLost?.());
  };
}
