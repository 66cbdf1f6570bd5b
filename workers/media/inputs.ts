import type { Detail, Feed, FeedPicture, InputFeed } from '../../engine/media/feed.ts';
import type { InputSource, InputStatus } from '../../engine/media/schema.ts';
import { messageOf } from '../../engine/refusal.ts';
import { Backoff } from '../shared/backoff.ts';
import { countRestart } from '../shared/restarts.ts';
import { decode, scaleFilter } from './decode.ts';
import { premultiply } from './ring.ts';

/** A look waits this long for an input's first frame, and then starts without it. */
const FIRST_FRAME_SECONDS = 4;
/** Silence for this long ends a connection: before its first frame, which waits for a key frame, and after. */
const SILENCE_SECONDS = { before: 20, after: 4 };
const RETRY_SECONDS = { first: 0.25, longest: 2 };
const NETWORK = 'tcp,udp,rtp,srtp,tls,http,https,httpproxy,crypto,srt,rtmp,rtmps';
const STREAM_FORMATS =
  'rtsp,rtp,sdp,mpegts,mpeg,flv,live_flv,hls,mov,matroska,ogg,nut,mpjpeg,mjpeg,jpeg_pipe,h264,hevc,aac,mp3';
/** A server sends these as fast as they are read. */
const RECORDED = /^https?:[^?#]+\.(m3u8|mp4|m4v|mov|mkv|webm)([?#]|$)/i;

/** Told of each picture, and with a fault when the input is lost. */
export type Watcher = (picture: FeedPicture | undefined, fault?: string) => void;

interface Line {
  path: string;
  watchers: Set<Watcher>;
  picture?: FeedPicture;
  fault?: string;
  stop?: AbortController;
}

/** The live inputs. Each is opened once however many looks show it, since a device allows no more. */
export class Inputs {
  private readonly lines = new Map<string, Line>();

  constructor(private readonly onStatus: (path: string, status: InputStatus) => void) {}

  /** Until `signal` is aborted. The connection ends with its last watcher. */
  watch({ path, source }: InputFeed & Feed, detail: Detail, watcher: Watcher, signal: AbortSignal): void {
    const key = source.kind === 'push' ? path : JSON.stringify([path, source]);
    const line = this.lineFor(key, path);
    if (source.kind === 'push')
      line.fault = line.picture ? line.fault : 'No frame has been pushed to it yet.';
    else if (!line.stop)
      void this.keepConnected(line, source, detail, (line.stop = new AbortController()).signal);
    line.watchers.add(watcher);
    signal.addEventListener('abort', () => {
      line.watchers.delete(watcher);
      const isPushedTo = !line.stop && !line.fault;
      if (line.watchers.size > 0 || isPushedTo) return;
      line.stop?.abort();
      this.drop(key, path);
    });
    if (line.picture || line.fault) watcher(line.picture, line.fault);
  }

  push(path: string, picture?: FeedPicture): void {
    const line = this.lineFor(path, path);
    if (picture) premultiply(picture.pixels);
    this.tell(line, picture, picture ? undefined : 'Whoever pushed its frames has left.');
    if (!picture && line.watchers.size === 0) this.drop(path, path);
  }

  private drop(key: string, path: string): void {
    this.lines.delete(key);
    // While an input is being changed, its new source has a line too.
    if (![...this.lines.values()].some((line) => line.path === path)) this.onStatus(path, 'idle');
  }

  private lineFor(key: string, path: string): Line {
    if (!this.lines.has(key)) this.lines.set(key, { path, watchers: new Set() });
    return this.lines.get(key)!;
  }

  private tell(line: Line, picture: FeedPicture | undefined, fault?: string): void {
    if (fault || line.fault || !line.picture) this.onStatus(line.path, fault ? 'lost' : 'live');
    line.picture = picture ?? line.picture;
    line.fault = fault;
    for (const watcher of line.watchers) watcher(picture, fault);
  }

  private async keepConnected(line: Line, source: Opened, detail: Detail, signal: AbortSignal) {
    const lose = (why: string) => signal.aborted || this.tell(line, undefined, `${why} It keeps trying.`);
    const late = setTimeout(
      () => line.picture ?? line.fault ?? lose('It has sent no picture yet.'),
      FIRST_FRAME_SECONDS * 1000,
    );
    this.onStatus(line.path, 'connecting');
    const backoff = new Backoff(RETRY_SECONDS);
    for (;;) {
      const why = await receive(source, detail, signal, (picture) => {
        backoff.reset();
        this.tell(line, picture);
      });
      lose(why);
      if (!(await backoff.wait(signal))) break;
      countRestart('ffmpeg');
    }
    clearTimeout(late);
  }
}

type Opened = Exclude<InputSource, { kind: 'push' }>;

/** One connection. Gives the reason that it ended. */
async function receive(
  source: Opened,
  { video }: Detail,
  signal: AbortSignal,
  onPicture: (picture: FeedPicture) => void,
) {
  const ended = new AbortController();
  const end = () => ended.abort();
  signal.addEventListener('abort', end);
  let silence = setTimeout(end, SILENCE_SECONDS.before * 1000);
  try {
    // One tick a frame, so that ffmpeg neither drops nor repeats any, whatever the sender's clock does.
    const filters = ['settb=1/25', 'setpts=N', scaleFilter(video, 'fill')];
    for await (const picture of decode([...inputOptions(source), '-r', '25'], filters, ended.signal)) {
      clearTimeout(silence);
      silence = setTimeout(end, SILENCE_SECONDS.after * 1000);
      if (!signal.aborted) onPicture(picture);
    }
    return 'The stream has ended.';
  } catch (error) {
    return ended.signal.aborted ? 'It has gone silent.' : messageOf(error);
  } finally {
    clearTimeout(silence);
    signal.removeEventListener('abort', end);
  }
}

export function inputOptions(source: Opened, platform = process.platform): string[] {
  if (source.kind === 'stream') {
    return [
      ...['-protocol_whitelist', NETWORK, '-format_whitelist', STREAM_FORMATS],
      // The colour space is for streams that do not state theirs.
      ...['-flags', 'low_delay', '-analyzeduration', '500000', '-colorspace', 'bt709'],
      ...(RECORDED.test(source.url) ? ['-re'] : []),
      ...['-i', source.url],
    ];
  }
  const { device, width, height, fps } = source;
  const mode = [
    ...(width && height ? ['-video_size', `${width}x${height}`] : []),
    ...(fps ? ['-framerate', `${fps}`] : []),
  ];
  if (platform === 'linux') {
    if (!/^\/dev\/(video\d+|v4l\/by-(id|path)\/\w[^/]*)$/.test(device)) {
      throw new Error('A capture device is /dev/videoN, or a name under /dev/v4l/by-id or /dev/v4l/by-path.');
    }
    return ['-f', 'v4l2', ...mode, '-i', device];
  }
  if (device.includes(':')) throw new Error("A colon in a device's name would select a sound device too.");
  return platform === 'win32'
    ? ['-f', 'dshow', ...mode, '-i', `video=${device}`]
    : ['-f', 'avfoundation', '-framerate', '30', ...mode, '-i', `${device}:none`];
}
