import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads';
import type { Workload } from '../../engine/content/workload.ts';
import type { Shader } from '../../engine/formats/isf/shader.ts';
import type { Structure } from '../../engine/graph/structure.ts';
import { packagePath } from '../../engine/package.ts';
import type { Plan } from '../../engine/plan/plan.ts';
import { messageOf, Refusal } from '../../engine/refusal.ts';
import type { LedTable } from '../../engine/rig/led-table.ts';
import type { MediaHandle } from '../media/handle.ts';
import { changesOf } from '../shared/changes.ts';
import { now } from '../shared/clock.ts';
import type { Signals } from '../shared/signals.ts';
import type { Tap } from '../video/tap.ts';
import { auditionerOf, Backstage } from './backstage/backstage.ts';
import type { Auditioner, LookPreview, Picture, Progress, RenderHandle, RenderOptions } from './contract.ts';
import { FeedLink } from './feed-link.ts';
import { loadGlLibraries } from './gl/libraries.ts';
import type { FromRenderer, RenderWorkerData, ToRenderer } from './messages.ts';
import { ensureShaderCache } from './shader-cache.ts';

const RESTART_DELAY_MS = 250;
/** How long past its own wait a preview may take before the renderer counts as stuck. */
const PREVIEW_GRACE_SECONDS = 10;

export async function startRenderer(
  signals: Signals,
  media: MediaHandle,
  options: RenderOptions,
): Promise<RenderHandle> {
  ensureShaderCache();
  // The main thread keeps the libraries loaded, or the process would crash when a worker follows an ended one.
  loadGlLibraries();
  const renderer = new Renderer(signals, media, options);
  try {
    await renderer.started;
  } catch (error) {
    await renderer.close();
    throw error;
  }
  return renderer;
}

class Renderer implements RenderHandle {
  name = '';
  readonly feeds: FeedLink;
  readonly started: Promise<unknown>;
  /** Compiles the looks that go live. Tuning, auditions and blind previews run apart, so they never delay a cue. */
  private readonly compiler: Backstage;
  private readonly tuner: Backstage;
  private readonly rehearsals: Backstage;
  private readonly folderWork: Backstage;
  readonly chores: Auditioner;
  private worker!: Worker;
  private inbox!: MessagePort;
  private plan: Plan | undefined;
  private revision = 0;
  private leds: ToRenderer | undefined;
  private taps: Tap[] = [];
  private reported = { revision: -1, settling: true, endsAt: undefined as number | undefined };
  private readonly previews = new Map<
    number,
    { message: ToRenderer; resolve(picture: Picture & Progress): void }
  >();
  private lastPreviewId = 0;
  private closed = false;

  constructor(
    private readonly signals: Signals,
    media: MediaHandle,
    private readonly options: RenderOptions,
  ) {
    this.feeds = new FeedLink(
      media,
      (message) => this.inbox.postMessage(message, message.port && [message.port]),
      (message) => options.onWarning(message),
    );
    this.compiler = new Backstage({ software: options.software });
    this.tuner = new Backstage({ software: options.software, idleSeconds: 1 });
    this.rehearsals = new Backstage({ software: options.software, idleSeconds: 120 });
    this.folderWork = new Backstage({ software: options.software, idleSeconds: 30 });
    this.chores = auditionerOf(this.folderWork);
    this.startWorker();
    this.started = once(this.worker, 'message');
  }

  setPlan(plan: Plan): void {
    this.feeds.prepareFor(plan);
    this.send({ type: 'plan', revision: ++this.revision, plan: changesOf(this.plan, plan) });
    this.plan = plan;
  }

  setLeds(leds: LedTable, frames: SharedArrayBuffer): void {
    this.feeds.leds = leds;
    this.send((this.leds = { type: 'leds', leds, frames }));
    // A preview asked for after this must come from a frame drawn after it.
    if (this.plan) this.setPlan(this.plan);
  }

  setTaps(taps: Tap[]): void {
    this.send({ type: 'taps', taps: (this.taps = taps) });
  }

  progress(): Progress {
    const { revision, settling, endsAt } = this.reported;
    return {
      settling: settling || revision < this.revision,
      remainingSeconds: endsAt === undefined ? undefined : Math.max(0, endsAt - now()),
    };
  }

  preview({ waitSeconds, width }: { waitSeconds: number; width: number }): Promise<Picture & Progress> {
    const id = ++this.lastPreviewId;
    const message: ToRenderer = { type: 'preview', request: { id, width, deadline: now() + waitSeconds } };
    let timer: NodeJS.Timeout;
    return new Promise<Picture & Progress>((resolve, reject) => {
      const stuck = () =>
        reject(
          new Refusal('RENDERER_UNAVAILABLE', 'The renderer did not answer.', 'Switch to a lighter look.'),
        );
      timer = setTimeout(stuck, (waitSeconds + PREVIEW_GRACE_SECONDS) * 1000).unref();
      this.previews.set(id, { message, resolve });
      this.send(message);
    }).finally(() => {
      clearTimeout(timer);
      this.previews.delete(id);
    });
  }

  async previewLook(request: LookPreview): Promise<Picture[]> {
    const surroundings = { controls: this.plan?.controls, audio: this.signals.audio.read() };
    return this.rehearsals.run('drawLook', { ...surroundings, ...(await this.feeds.forBackstage(request)) });
  }

  audition(shader: Shader, workload: Workload): Promise<void> {
    return this.rehearsals.run('audition', shader, workload);
  }

  async close(): Promise<void> {
    this.closed = true;
    this.compiler.close();
    this.tuner.close();
    this.rehearsals.close();
    this.folderWork.close();
    this.send({ type: 'stop' });
    // A GL call cannot be interrupted, so a worker that does not stop is left behind.
    this.worker.unref();
    const exited = new Promise((resolve) => this.worker.once('exit', resolve));
    if (this.worker.threadId >= 0) await Promise.race([exited, delay(1000)]);
  }

  private startWorker(): void {
    const { port1, port2 } = new MessageChannel();
    const workerData: RenderWorkerData = {
      signals: this.signals.memory,
      software: this.options.software,
      inbox: port2,
    };
    this.inbox = port1;
    this.worker = new Worker(packagePath('dist/workers/render/worker.js'), {
      workerData,
      transferList: [port2],
    });
    this.worker.on('message', (message: FromRenderer) => this.receive(message));
    this.worker.on('error', (error) => {
      if (this.name)
        this.options.onWarning(`The renderer stopped and is being restarted: ${messageOf(error)}`);
    });
    this.worker.on('exit', () => setTimeout(() => this.restart(), RESTART_DELAY_MS).unref());
  }

  private restart(): void {
    if (this.closed) return;
    const { plan } = this;
    this.startWorker();
    this.feeds.reset();
    this.plan = undefined;
    if (plan) this.setPlan(plan);
    if (this.leds) this.send(this.leds);
    this.setTaps(this.taps);
    for (const { message } of this.previews.values()) this.send(message);
  }

  private send(message: ToRenderer): void {
    this.inbox.postMessage(message);
    // A plan is read before the next frame anyway.
    if (message.type !== 'plan' || message.plan.takes) this.signals.ring();
  }

  private receive(message: FromRenderer): void {
    switch (message.type) {
      case 'started':
        this.name = message.renderer;
        break;
      case 'needed':
        void this.compile(message.structure);
        break;
      case 'take':
        this.options.onTakeStarted(message.id, message.time);
        break;
      case 'loaded':
        this.feeds.emit('loaded', message.id);
        break;
      case 'faults':
        this.feeds.report(message.faults);
        break;
      case 'progress':
        this.reported = { revision: message.revision, settling: message.settling, endsAt: message.endsAt };
        break;
      case 'picture':
        message.ids.forEach((id, index) => {
          // Each caller owns its pixels, so that it can hand them to another thread without a copy.
          const { picture } = message;
          this.previews
            .get(id)
            ?.resolve(index > 0 ? { ...picture, pixels: picture.pixels.slice() } : picture);
        });
        break;
      case 'warning':
        this.options.onWarning(message.message);
    }
  }

  private async compile(structure: Structure): Promise<void> {
    const { key } = structure;
    const backstage = structure.variant === 'quick' ? this.compiler : this.tuner;
    try {
      const { graph, omissions } = await backstage.run('compile', structure, this.plan!.canvas);
      for (const reason of omissions) this.options.onWarning(`A shader was left out of its look: ${reason}`);
      this.send({ type: 'graph', key, graph });
    } catch (error) {
      if (!this.closed) this.options.onWarning(`A look could not be compiled: ${messageOf(error)}`);
      this.send({ type: 'graph', key });
    }
  }
}
