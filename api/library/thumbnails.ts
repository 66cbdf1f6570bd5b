import { createHash } from 'node:crypto';
import type { Shader } from '../../engine/formats/isf/shader.ts';
import type { LookPlan } from '../../engine/plan/plan.ts';
import { Refusal } from '../../engine/refusal.ts';
import type { Runtime } from '../../workers/runtime.ts';

/** Drawn small, so that a thumbnail costs the same whatever the rig. */
const CANVAS = { width: 192, height: 108 };
/** Past a shader's empty first moments, and just after a beat. */
const MOMENT_SECONDS = 2.03;
const MOST_KEPT = 1000;
const MOST_WAITING = 1000;

/** Small pictures of looks. They are drawn one at a time, so that an audition or preview waits for one at most. */
export class Thumbnails {
  /** The least recently used first. */
  private readonly kept = new Map<string, Promise<Uint8Array>>();
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;

  constructor(private readonly runtime: Pick<Runtime, 'renderer' | 'makePreview'>) {}

  of(look: LookPlan): Promise<Uint8Array> {
    const plan = JSON.stringify(look, (name, value: unknown) =>
      name === 'shader' ? (value as Shader).id : value,
    );
    const key = createHash('sha256').update(plan).digest('base64');
    const png = this.kept.get(key) ?? this.lineUp(look, key);
    this.kept.delete(key);
    this.kept.set(key, png);
    if (this.kept.size > MOST_KEPT) this.kept.delete(this.kept.keys().next().value!);
    return png;
  }

  private lineUp(look: LookPlan, key: string): Promise<Uint8Array> {
    if (this.waiting >= MOST_WAITING) {
      throw new Refusal(
        'LIMIT_EXCEEDED',
        `${MOST_WAITING} thumbnails are already waiting.`,
        'Try again shortly.',
      );
    }
    this.waiting++;
    const png = this.queue.then(() => this.draw(look));
    this.queue = png.catch(() => this.kept.delete(key)).finally(() => this.waiting--);
    return png;
  }

  private async draw(look: LookPlan): Promise<Uint8Array> {
    const { renderer, makePreview } = this.runtime;
    const { width } = CANVAS;
    const frames = await renderer.previewLook({
      look,
      canvas: CANVAS,
      width,
      bpm: 120,
      moments: [MOMENT_SECONDS],
    });
    return (await makePreview({ frames, layout: { columns: 1, frameWidth: width, gap: 0 }, glimpses: [] }))
      .png;
  }
}
