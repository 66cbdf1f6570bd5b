import { availableParallelism } from 'node:os';
import { type FeedPicture, type Fit, MAX_FEED_PIXELS } from '../../engine/media/feed.ts';
import type { Size } from '../../engine/plan/plan.ts';
import { outputOf } from './ffmpeg.ts';

const LONGEST_SIDE = 8192;
const PAM_HEADER = /^P7\nWIDTH (\d+)\nHEIGHT (\d+)\n[^]*?ENDHDR\n/;

interface Frame {
  bytes: Buffer;
  picture: FeedPicture;
}

/** A filter to square pixels, as large as `fit` needs them in `box` and never larger than they come. */
export function scaleFilter(box: Size, fit: Fit, { matrix = 'auto', alpha = false } = {}): string {
  const needed = `${fit === 'fit' ? 'min' : 'max'}(${box.width}/(iw*sar),${box.height}/ih)`;
  const allowed = `min(sqrt(${MAX_FEED_PIXELS}/(iw*sar*ih)),${LONGEST_SIDE}/max(iw*sar,ih))`;
  const side = (own: string) => `'max(1,round(${own}*min(1,min(${needed},${allowed}))))'`;
  // The quicker default conversion is up to three levels dark.
  const flags = 'area+accurate_rnd+full_chroma_int';
  // Planar RGB takes half the work of packed.
  const format = alpha ? 'gbrap' : 'gbrp';
  return `scale=w=${side('iw*sar')}:h=${side('ih')}:flags=${flags}:in_color_matrix=${matrix},format=${format}`;
}

/** The pictures of ffmpeg's `input`, without its sound. Each stays whole until the next is yielded. */
export async function* decode(input: string[], filters: string[], signal: AbortSignal) {
  const threads = String(Math.min(4, availableParallelism()));
  const options = [
    ...['-nostdin', '-filter_threads', '1', '-threads', threads, ...input],
    ...['-map', '0:V:0', '-vf', filters.join(), '-threads', '1'],
    // Each picture states its size, which rotation and the pixels' shape have a say in.
    ...['-pix_fmt', 'rgba', '-c:v', 'pam', '-f', 'image2pipe', 'pipe:1'],
  ];
  let start = Buffer.alloc(0);
  let frame: Frame | undefined;
  let other: Frame | undefined;
  let filled = 0;
  for await (let chunk of outputOf('ffmpeg', options, signal)) {
    if (!frame) frame = frameFor((chunk = start = Buffer.concat([start, chunk])));
    for (let at = 0; frame && at < chunk.length;) {
      const copied = chunk.copy(frame.bytes, filled, at);
      at += copied;
      filled = (filled + copied) % frame.bytes.length;
      if (filled > 0) continue;
      yield frame.picture;
      [frame, other] = [other ?? frameFor(start), frame];
    }
  }
}

/** ffmpeg keeps to the size of the first picture, so every header is like the first. */
function frameFor(start: Buffer): Frame | undefined {
  const header = PAM_HEADER.exec(start.toString('latin1', 0, 200));
  if (!header) return undefined;
  const [width, height] = [Number(header[1]), Number(header[2])];
  const bytes = Buffer.alloc(header[0].length + width * height * 4);
  return {
    bytes,
    picture: { width, height, aspect: width / height, pixels: bytes.subarray(header[0].length) },
  };
}
