import type { Workload } from '../../engine/content/workload.ts';
import type { Shader } from '../../engine/formats/isf/shader.ts';
import type { Structure } from '../../engine/graph/structure.ts';
import type { Plan } from '../../engine/plan/plan.ts';
import { describeSetAside, SetAside, type Suspect } from '../../engine/plan/set-aside.ts';
import { messageOf, Refusal } from '../../engine/refusal.ts';
import type { LedTable } from '../../engine/rig/led-table.ts';
import type { MediaHandle } from '../media/handle.ts';
import { Backoff, URGENT } from '../shared/backoff.ts';
import { changesOf } from '../shared/changes.ts';
import { now } from '../shared/clock.ts';
import { FrameExchange } from '../shared/frame-exchange.ts';
import { countRestart } from '../shared/restarts.ts';
import type { Signals } from '../shared/signals.ts';
import type { Tap } from '../video/tap.ts';
import { auditionerOf, Backstage } from './backstage/backstage.ts';
import type { Auditioner, LookPreview, Picture, Progress, RenderHandle, RenderOptions } from './contract.ts';
import { FeedLink } from './feed-link.ts';
import { loadGlLibraries } from './gl/libraries.ts';
import type { FromRenderer, ToRenderer } from './messages.ts';
import { ensureShaderCache } from './shader-cache.ts';
import { type Loss, RenderThread } from './thread.ts';

/** How long past its own wait a preview may take before the renderer counts as stuck. */
const PREVIEW_GRACE_SECONDS = 10;

export async function startRenderer(
  signals: Signals,
  media: MediaHandle,
  options: RenderOptions,
  onFreshFrames: (frames: SharedArrayBuffer) => void,
): Promise<RenderHandle> {
  ensureShaderCache();
  // The main thread keeps the libraries loaded, or the process would crash when a worker follows an ended one.
  loadGlLibraries();
  const renderer = new Renderer(signals, media, options, onFreshFrames);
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
  private readonly backoff = new Backoff(URGENT);
  private readonly aside = new SetAside();
  private firstStart!: { resolve(name: string): void; reject(error: Error): void };
  private thread: RenderThread;
  /** As it was asked for, and as the thread has it. */
  private plan: Plan | undefined;
  private sentPlan: Plan | undefined;
  private revision = 0;
  private leds: Extract<ToRenderer, { type: 'leds' }> | undefined;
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
    private readonly onFreshFrames: (frames: SharedArrayBuffer) => void,
  ) {
    this.feeds = new FeedLink(
      media,
      (message) => this.thread.send(message, message.port && [message.port]),
      (message) => options.onWarning(message),
    );
    this.compiler = new Backstage({ software: options.software });
    this.tuner = new Backstage({ software: options.software, idleSeconds: 1 });
    this.rehearsals = new Backstage({ software: options.software, idleSeconds: 120 });
    this.folderWork = new Backstage({ software: options.software, idleSeconds: 30 });
    this.chores = auditionerOf(this.folderWork);
    this.thread = this.startThread();
    this.started = new Promise((resolve, reject) => (this.firstStart = { resolve, reject }));
  }

  get showing(): string {
    return this.aside.showing;
  }

  get setAside(): readonly Suspect[] {
    return this.aside.suspects;
  }

  readmit(): void {
    this.aside.readmit();
    if (this.plan) this.setPlan(this.plan);
  }

  setPlan(plan: Plan): void {
    const safe = this.aside.filter((this.plan = plan));
    this.feeds.prepareFor(safe);
    this.send({ type: 'plan', revision: ++this.revision, plan: changesOf(this.sentPlan, safe) });
    this.sentPlan = safe;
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
    this.backoff.cancel();
    await this.thread.stop();
  }

  private startThread(): RenderThread {
    return new RenderThread(this.signals, this.options.software, {
      onMessage: (message) => this.receive(message),
      onLost: (loss) => this.recover(loss),
    });
  }

  private recover({ what, error = '', drawing }: Loss): void {
    if (!this.name) return this.firstStart.reject(new Error(error || `The renderer ${what} as it started.`));
    this.backoff.schedule(() => this.restart());
    const during = drawing && this.showing ? ` while drawing ${this.showing}` : '';
    this.options.onWarning(`The renderer ${what}${during} and is being restarted. ${error}`.trim());
    const guilty = this.aside.rendererLost(drawing, now());
    if (guilty) this.options.onWarning(describeSetAside(guilty));
  }

  private restart(): void {
    countRestart('renderer');
    this.thread = this.startThread();
    this.feeds.reset();
    this.sentPlan = undefined;
    if (this.leds) {
      this.send((this.leds = { ...this.leds, frames: FrameExchange.renew(this.leds.frames) }));
      this.onFreshFrames(this.leds.frames);
    }
    if (this.plan) this.setPlan(this.plan);
    this.setTaps(this.taps);
    for (const { message } of this.previews.values()) this.send(message);
  }

  private send(message: ToRenderer): void {
    this.thread.send(message);
  }

  private receive(message: FromRenderer): void {
    switch (message.type) {
      case 'started':
        this.firstStart.resolve((this.name = message.renderer));
        break;
      case 'needed':
        void this.compile(message.structure);
        break;
      case 'take':
        this.aside.takeStarted(message.id, message.time);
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
