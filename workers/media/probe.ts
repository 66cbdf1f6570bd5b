import { json } from 'node:stream/consumers';
import type { MediaFile } from '../../engine/media/feed.ts';
import type { ClipInfo } from '../../engine/media/schema.ts';
import { messageOf } from '../../engine/refusal.ts';
import { realPathInside } from '../../engine/storage/confine.ts';
import { outputOf } from './ffmpeg.ts';

/** None of these names other files, as a playlist does. */
const FORMATS =
  'mov,matroska,avi,mxf,mpeg,mpegts,ogg,flv,asf,gif,apng,image2,gif_pipe,png_pipe,jpeg_pipe,webp_pipe,bmp_pipe,tiff_pipe';
const CONFINED = ['-protocol_whitelist', 'file', '-format_whitelist', FORMATS];
/** Otherwise `%d` in an image's name stands for a run of files. */
const NO_PATTERN = ['-pattern_type', 'none'];
const ENTRIES =
  'format=format_name,start_time,duration:stream_tags:stream_side_data=rotation:frame_side_data=rotation:' +
  'stream=codec_name,width,height,pix_fmt,color_space,r_frame_rate,avg_frame_rate,start_time,duration,nb_frames';
const FASTEST_RATE = 60;
/** A GIF's frames last hundredths of a second, and at least two. */
const UNEVEN_GIF_RATE = 50;

interface Part {
  side_data_list?: { rotation?: number }[];
  start_time?: string;
  duration?: string;
}

interface Stream extends Part {
  codec_name: string;
  width: number;
  height: number;
  pix_fmt?: string;
  color_space?: string;
  r_frame_rate: string;
  avg_frame_rate: string;
  nb_frames?: string;
  tags?: Record<string, string>;
}

interface Report {
  format: Part & { format_name: string };
  streams: Stream[];
  frames?: Part[];
}

export interface Clip extends ClipInfo {
  /** The options that have ffmpeg read it, less `-i` and the file. */
  options: string[];
  still: boolean;
  matrix: string;
  /** How long after the file's start its first picture comes. */
  delay: number;
}

/** ffmpeg's options for a file of the library. With `file:` before a full path, no name is read as anything else. */
export function fileInput({ folder, name }: Pick<MediaFile, 'folder' | 'name'>): string[] {
  try {
    return ['-i', `file:${realPathInside(folder, name)}`];
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Error(code ? `The file cannot be opened (${code}).` : messageOf(error), { cause: error });
  }
}

export async function probe(file: Pick<MediaFile, 'folder' | 'name'>, signal: AbortSignal): Promise<Clip> {
  // A photo's rotation is known only from its first frame.
  const reading = [
    '-select_streams',
    'V:0',
    '-read_intervals',
    '%+#1',
    '-show_entries',
    ENTRIES,
    '-of',
    'json',
  ];
  const options = [...CONFINED, ...NO_PATTERN, ...reading, ...fileInput(file)];
  const { format, streams, frames = [] } = (await json(outputOf('ffprobe', options, signal))) as Report;
  const [stream] = streams;
  if (!stream?.width || !stream.pix_fmt) throw new Error('It holds no picture that ffmpeg can read.');

  const turns = [...frames, stream].flatMap((part) => part.side_data_list ?? []);
  const sideways = turns.some(({ rotation = 0 }) => Math.abs(rotation) % 180 === 90);
  const isStill = /^image2|(?<!gif)_pipe$/.test(format.format_name);
  const tags = Object.entries(stream.tags ?? {});
  const tag = (name: string) => tags.find(([key]) => key.toLowerCase() === name)?.[1];
  const delay = Number(stream.start_time) - Number(format.start_time) || 0;
  // Matroska gives a track's own length, which may be less than the sound's, only as a tag.
  const tagged = tag('duration')
    ?.split(':')
    .reduce((sum, part) => sum * 60 + Number(part), 0);
  const seconds = isStill ? 0 : Number(stream.duration ?? Number(tagged ?? format.duration) - delay) || 0;
  // WebM keeps alpha beside the picture, where only libvpx looks for it.
  const vpx = tag('alpha_mode') === '1' && { vp8: 'libvpx', vp9: 'libvpx-vp9' }[stream.codec_name];
  const isUntaggedHd = !stream.color_space && !isStill && (stream.width >= 1280 || stream.height > 576);
  return {
    codec: stream.codec_name,
    width: sideways ? stream.height : stream.width,
    height: sideways ? stream.width : stream.height,
    fps: rateOf(stream),
    seconds,
    alpha: Boolean(vpx) || /^(yuva|gbrap|ya\d|pal8)|rgba|bgra|argb|abgr/.test(stream.pix_fmt),
    options: [
      ...CONFINED,
      ...(format.format_name === 'image2' ? NO_PATTERN : []),
      ...(vpx ? ['-c:v', vpx] : []),
    ],
    still: isStill,
    matrix: isUntaggedHd ? 'bt709' : 'auto',
    delay,
  };
}

/** The steady rate that it is played at. Uneven frames are repeated to fit it. */
function rateOf({ r_frame_rate, avg_frame_rate, codec_name, duration, nb_frames }: Stream): number {
  const [base, mean] = [r_frame_rate, avg_frame_rate].map((fraction) => {
    const [frames, seconds] = fraction.split('/').map(Number);
    return frames! / seconds! || 0;
  }) as [number, number];
  if (codec_name === 'gif' && Math.round(Number(duration) * base) !== Number(nb_frames))
    return UNEVEN_GIF_RATE;
  return Math.min(FASTEST_RATE, (mean > base * 1.01 ? mean : base) || 25);
}
