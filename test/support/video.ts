import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Red is a pixel's column and green its row from the top, each times 8. */
export const RULER = `/*{}*/
void main() { gl_FragColor = vec4(floor(vec2(gl_FragCoord.x, RENDERSIZE.y - gl_FragCoord.y)) * 8.0 / 255.0, 0.0, 1.0); }`;

const run = (program: string, args: string[]) =>
  promisify(execFile)(program, ['-v', 'error', ...args], { encoding: 'buffer', maxBuffer: 1e8 });

/** Every frame as ffmpeg decodes it, with its time. `at(frame, x, y)` is [r, g, b]. */
export async function decodeVideo(file: string) {
  const [probed, decoded] = await Promise.all([
    run('ffprobe', ['-of', 'json', '-show_entries', 'stream=width,height:frame=pts_time', file]),
    run('ffmpeg', [
      '-i',
      file,
      ...'-vsync passthrough -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgb24 -'.split(' '),
    ]),
  ]);
  const { streams, frames } = JSON.parse(String(probed.stdout));
  const { width, height } = streams[0];
  const at = (frame: number, x = 0, y = 0) => [
    ...decoded.stdout.subarray(((frame * height + y) * width + x) * 3).subarray(0, 3),
  ];
  return { width, height, times: frames.map((frame) => Number(frame.pts_time)) as number[], at };
}

export const distance = (a: number[], b: number[]) =>
  Math.max(...b.map((level, index) => Math.abs(level - a[index]!)));
