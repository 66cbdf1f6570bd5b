import type { LookFrame } from '../../engine/playback/look-frame.ts';
import type { Picture, Progress } from './contract.ts';
import type { Gl } from './gl/context.ts';
import type { LookCache } from './look-cache.ts';
import type { PreviewRequest } from './messages.ts';
import type { Frame } from './painter.ts';
import { pictureSize } from './picture-size.ts';
import { PictureSamples } from './samples.ts';

/** A large picture is drawn in bands of about this many pixels, so that it never holds up a frame. */
const BAND_PIXELS = 50_000;

/** The frame drawn last. */
export interface Showing extends Progress {
  frame: Frame;
  revision: number;
}

interface Job {
  ids: number[];
  frame: Frame;
  picture: Picture & Progress;
  bandRows: number;
  nextRow: number;
}

/** Holds preview requests until the output has settled, then draws each size once for all who asked. */
export class Previews {
  private waiting: (PreviewRequest & { revision: number })[] = [];
  private job: Job | undefined;
  private readonly samples: PictureSamples;

  constructor(
    gl: Gl,
    private readonly cache: LookCache,
    private readonly deliver: (ids: number[], picture: Picture & Progress) => void,
  ) {
    this.samples = new PictureSamples(gl);
  }

  /** `revision` is that of the newest plan: no older frame counts as settled. */
  add(request: PreviewRequest, revision: number): void {
    this.waiting.push({ ...request, revision });
  }

  get nextDeadline(): number {
    return this.waiting.reduce((soonest, request) => Math.min(soonest, request.deadline), Infinity);
  }

  /** Draws one band if any picture is due. Returns whether it did. */
  work(showing: Showing, time: number): boolean {
    if (this.waiting.length > 0) this.job ??= this.startJob(showing, time);
    const { job } = this;
    if (!job) return false;
    const { picture } = job;
    const rows = Math.min(job.bandRows, picture.height - job.nextRow);
    const band = picture.pixels.subarray(job.nextRow * picture.width * 4);
    this.cache.painter.sample(job.frame, this.samples.of(picture), band, job.nextRow, rows);
    job.nextRow += rows;
    if (job.nextRow === picture.height) {
      this.job = undefined;
      this.deliver(job.ids, picture);
    }
    return true;
  }

  private startJob({ frame, revision, settling, remainingSeconds }: Showing, time: number): Job | undefined {
    const isSettled = (request: { revision: number }) => !settling && revision >= request.revision;
    const due = this.waiting.filter((request) => isSettled(request) || time >= request.deadline);
    const [first] = due;
    if (!first) return undefined;
    const alike = due.filter(
      (request) => request.width === first.width && isSettled(request) === isSettled(first),
    );
    this.waiting = this.waiting.filter((request) => !alike.includes(request));

    const size = pictureSize(frame.canvas, first.width);
    // Textures move on with the next frame, so a look that has them is drawn in one go. It already fills the
    // canvas at least once a frame.
    const banded = frame.looks.every((look) => this.cache.isFused(look.value.structure));
    const pixels = new Uint8Array(size.width * size.height * 4);
    return {
      ids: alike.map((request) => request.id),
      frame: banded ? frozen(frame) : frame,
      picture: { ...size, pixels, settling: !isSettled(first), remainingSeconds },
      bandRows: banded ? Math.ceil(BAND_PIXELS / size.width) : size.height,
      nextRow: 0,
    };
  }
}

export function frozen(frame: Frame): Frame {
  const copy = ({ structure, composition, stages, palette }: LookFrame): LookFrame => ({
    structure,
    composition: { ...composition },
    stages: stages.map(({ values, images }, stage) => {
      const own = new Map(images);
      for (const { name } of structure.shaders[stage]!.audioInputs)
        own.set(name, structuredClone(own.get(name)!));
      return { values: values.slice(), images: own };
    }),
    palette: { texels: palette.texels.slice(), version: palette.version },
  });
  return { ...frame, looks: frame.looks.map(({ value, weight }) => ({ value: copy(value), weight })) };
}
