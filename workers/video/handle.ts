import { isDeepStrictEqual } from 'node:util';
import type { Rig } from '../../engine/rig/schema.ts';
import { framingOf } from '../../engine/video-outputs/framing.ts';
import type { VideoHealth, VideoOutput } from '../../engine/video-outputs/schema.ts';
import type { RenderHandle } from '../render/contract.ts';
import { Channel, type ChannelOptions, type Viewer } from './channel.ts';
import { TapSlot } from './tap.ts';

export type { Viewer };

const OFF: VideoHealth = { state: 'off', viewers: 0, framesSent: 0, framesDropped: 0, restarts: 0 };

/** Keeps the video outputs running as the rig has them. */
export class VideoOutputs {
  private channels = new Map<string, { channel: Channel; settings: unknown }>();
  /** By kind and id. They outlast edits of their output, and wait while it is off. */
  private readonly viewers = new Map<string, Set<Viewer>>();
  private readonly finishing = new Set<Promise<unknown>>();

  constructor(
    private readonly renderer: Pick<RenderHandle, 'setTaps'>,
    private readonly options: ChannelOptions,
  ) {}

  /** An output that has not changed carries on undisturbed, and so does one that is only renamed. */
  follow({ canvas, videoOutputs }: Pick<Rig, 'canvas' | 'videoOutputs'>): void {
    const old = this.channels;
    this.channels = new Map();
    for (const output of videoOutputs.filter(({ enabled }) => enabled)) {
      const framing = framingOf(canvas, output);
      const fps = Math.min(output.fps, canvas.fps);
      const settings = { ...output, name: '', framing, fps };
      const kept = old.get(output.id);
      const channel =
        kept && isDeepStrictEqual(kept.settings, settings)
          ? Object.assign(kept.channel, { output })
          : new Channel(output, TapSlot.allocate(framing, fps), this.viewersOf(output), this.options);
      this.channels.set(output.id, { channel, settings });
    }
    const gone = [...old].filter(([id, { channel }]) => this.channels.get(id)?.channel !== channel);
    if (gone.length === 0 && old.size === this.channels.size) return;
    for (const [, { channel }] of gone) {
      const finishing: Promise<unknown> = channel.stop().then(() => this.finishing.delete(finishing));
      this.finishing.add(finishing);
    }
    const channels = [...this.channels.values()].map(({ channel }) => channel);
    this.renderer.setTaps(channels.map(({ tap }) => tap));
    for (const channel of channels) channel.update();
  }

  health(id: string): VideoHealth {
    return this.channels.get(id)?.channel.health ?? OFF;
  }

  /** Gives the function that ends the watching. */
  watch(output: VideoOutput, viewer: Viewer): () => void {
    const viewers = this.viewersOf(output).add(viewer);
    const update = () => this.channels.get(output.id)?.channel.update();
    update();
    return () => void (viewers.delete(viewer) && update());
  }

  /** Resolves when the recordings are complete. */
  async close(): Promise<void> {
    const channels = [...this.channels.values()];
    this.channels.clear();
    await Promise.all([...this.finishing, ...channels.map(({ channel }) => channel.stop())]);
  }

  private viewersOf({ kind, id }: VideoOutput): Set<Viewer> {
    const key = `${kind} ${id}`;
    if (!this.viewers.has(key)) this.viewers.set(key, new Set());
    return this.viewers.get(key)!;
  }
}
