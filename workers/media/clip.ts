import type { Detail, FeedPicture, FileFeed } from '../../engine/media/feed.ts';
import { Backoff, URGENT } from '../shared/backoff.ts';
import { countRestart } from '../shared/restarts.ts';
import { decode, scaleFilter } from './decode.ts';
import { Killed } from './ffmpeg.ts';
import { type Clip, fileInput, probe } from './probe.ts';
import type { RingWriter } from './ring.ts';

const MAX_CLIPS = 16;
const FRAMES_AHEAD = 16;
/** How long before the end of a loop the decoder of its next pass starts. */
const LEAD_SECONDS = 2;
const KEPT_PROBES = 1000;
/** A decoder that dies this often at one frame is killed by the file. */
const MOST_DEATHS = 3;

const probes = new Map<string, Clip>();
let decoding = 0;

/** One decoding to the end of the clip. It starts at once, and waits with its first picture. */
interface Pass {
  first: Promise<FeedPicture | void>;
  next(): Promise<FeedPicture | void>;
}

/** Fills the ring from `position` on, until its signal is aborted or all that will be needed is there. */
export async function playClip(ring: RingWriter, feed: FileFeed, detail: Detail, position: number) {
  if (decoding >= MAX_CLIPS) throw new Error(`${MAX_CLIPS} clips are being decoded already.`);
  decoding++;
  const ended = new AbortController();
  ring.signal.addEventListener('abort', () => ended.abort());
  try {
    const key = JSON.stringify([feed.folder, feed.name, feed.bytes, feed.modified]);
    const clip = probes.get(key) ?? (await probe(feed, ended.signal));
    if (probes.size >= KEPT_PROBES) probes.clear();
    probes.set(key, clip);
    await fill(ring, clip, feed.loop, position, (frame) => passFrom(frame, feed, clip, detail, ended.signal));
  } finally {
    decoding--;
    ended.abort();
  }
}

/** The frames of every pass are numbered on from the last, so a loop has no seam at which one could be lost. */
async function fill(
  ring: RingWriter,
  clip: Clip,
  loop: boolean,
  position: number,
  from: (frame: number) => Pass,
) {
  let frames = Math.max(1, Math.round(clip.seconds * clip.fps));
  const wanted = Math.floor(position * clip.fps);
  let frame = loop ? wanted % frames : Math.min(wanted, frames - 1);
  let pass = from(frame);
  let picture = await pass.first;
  if (picture) ring.divideFor(picture, frames, FRAMES_AHEAD);
  // A clip that fits is kept whole. One whose length was stated too long has nothing where it was sought.
  const fromStart = frame === 0 || !picture || frames < ring.get('slots');
  if (fromStart && frame > 0) {
    pass = from((frame = 0));
    if ((picture = await pass.first)) ring.divideFor(picture, frames, FRAMES_AHEAD);
  }
  if (!picture) throw new Error('It holds no picture that ffmpeg can read.');
  ring.signal.throwIfAborted();
  const isShort = frames < ring.get('slots');
  const first = !loop ? frame : isShort ? 0 : wanted - (wanted % frames) + frame;
  ring.rate = clip.fps;
  ring.set('first', first);
  ring.set('frames', frames);

  for (let written = 0; ; frame = 0) {
    let following: Pass | undefined;
    for (; picture; picture = await pass.next(), frame++) {
      await ring.room();
      ring.put(picture);
      if (first + written++ === wanted) ring.report('ready');
      if (loop && !isShort && frames - frame < LEAD_SECONDS * clip.fps) following ??= from(0);
    }
    ring.set('frames', (frames = frame));
    if (!loop || (first === 0 && written === frames && written <= ring.get('slots'))) {
      ring.set('length', written);
      return ring.report('ready');
    }
    pass = following ?? from(0);
    if (!(picture = await pass.first)) throw new Error('It holds no picture any more.');
  }
}

function passFrom(frame: number, feed: FileFeed, clip: Clip, detail: Detail, signal: AbortSignal): Pass {
  const backoff = new Backoff(URGENT);
  let pictures = decodeFrom(frame, feed, clip, detail, signal);
  /** An ffmpeg that dies is followed by another from the same frame. */
  async function next(): Promise<FeedPicture | void> {
    for (let deaths = 1; ; deaths++) {
      try {
        const { value } = await pictures.next();
        frame++;
        return value;
      } catch (error) {
        if (!(error instanceof Killed) || deaths === MOST_DEATHS || !(await backoff.wait(signal)))
          throw error;
        countRestart('ffmpeg');
        pictures = decodeFrom(frame, feed, clip, detail, signal);
      }
    }
  }
  const first = next();
  // It is awaited in its turn, which may never come.
  first.catch(() => undefined);
  return { first, next };
}

function decodeFrom(frame: number, feed: FileFeed, clip: Clip, { video }: Detail, signal: AbortSignal) {
  // A frame of a GIF may last long, and a seek would skip the one that is showing.
  const seeks = frame > 0 && clip.codec !== 'gif';
  const seek = seeks ? ['-ss', (clip.delay + (frame - 0.25) / clip.fps).toFixed(6)] : [];
  const timing = ['setpts=PTS-STARTPTS', `fps=${clip.fps}`];
  if (frame > 0 && !seeks) timing.push(`trim=start_frame=${frame}`, 'setpts=PTS-STARTPTS');
  // The colour of transparent pixels must not bleed into the others when they are averaged.
  const premultiplied = [
    `scale=flags=accurate_rnd+full_chroma_int:in_color_matrix=${clip.matrix}`,
    'format=gbrap',
    'premultiply=inplace=1',
  ];
  const filters = [
    ...(clip.still ? [] : timing),
    ...(clip.alpha ? premultiplied : []),
    scaleFilter(video, feed.fit, clip),
  ];
  return decode([...clip.options, ...seek, ...fileInput(feed)], filters, signal);
}
