import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { detailOf } from '../../engine/media/detail.ts';
import type { Detail } from '../../engine/media/feed.ts';
import type { Plan, Size } from '../../engine/plan/plan.ts';
import { feedsOf } from '../../engine/playback/feeds.ts';
import type { LedTable } from '../../engine/rig/led-table.ts';
import type { MediaHandle } from '../media/handle.ts';
import type { Fault } from '../media/messages.ts';
import type { FeedReports, LookPreview } from './contract.ts';
import type { ToRenderer } from './messages.ts';

/** Joins the render thread to the media worker once a plan needs it, and keeps what it reports of its feeds. */
export class FeedLink extends EventEmitter<{ loaded: [takeId: number] }> implements FeedReports {
  faults: Fault[] = [];
  leds: LedTable | undefined;
  private plan: Plan | undefined;
  private sent: Detail | undefined;

  constructor(
    private readonly media: MediaHandle,
    private readonly send: (message: Extract<ToRenderer, { type: 'media' }>) => void,
    private readonly onWarning: (message: string) => void,
  ) {
    super();
  }

  /** Call before the plan is sent. */
  prepareFor(plan: Plan): void {
    this.plan = plan;
    if (plan.takes.every(({ look }) => feedsOf(look).length === 0)) return;
    const detail = detailOf(plan.canvas, this.leds);
    if (isDeepStrictEqual(detail, this.sent)) return;
    const reconnect = () => {
      this.reset();
      this.prepareFor(this.plan!);
    };
    this.send({ type: 'media', detail, port: this.sent ? undefined : this.media.connect(reconnect) });
    this.sent = detail;
  }

  /** For when either end has been replaced. */
  reset(): void {
    this.media.disconnect();
    this.sent = undefined;
    this.faults = [];
  }

  report(faults: Fault[]): void {
    for (const { message } of faults) {
      if (!this.faults.some((known) => known.message === message)) this.onWarning(message);
    }
    this.faults = faults;
  }

  /** A blind preview of the whole canvas is as fine as the output would be. */
  async forBackstage(request: LookPreview): Promise<LookPreview> {
    if (feedsOf(request.look).length === 0) return request;
    const live: Size = this.plan?.canvas ?? request.canvas;
    const { width, height } = request.canvas;
    const liveDetail = detailOf(live, this.leds);
    const detail = width === live.width && height === live.height ? liveDetail : undefined;
    return { ...request, detail, look: await this.media.withStills(request.look, liveDetail) };
  }
}
