import { execFile } from 'node:child_process';
import { CUT } from '../../engine/fades/curves.ts';
import { TEXT_ENTRIES, withMediaFiles } from '../../engine/media/entries.ts';
import { stagePlanOf } from '../../engine/plan/plan-of.ts';
import { scanMedia } from '../../engine/storage/media-files.ts';
import { NEUTRAL } from './looks.ts';

export function ffmpeg(options: string[], input?: Buffer) {
  return new Promise((resolve, reject) => {
    const child = execFile('ffmpeg', ['-v', 'error', '-y', ...options], (error) =>
      error ? reject(error) : resolve(undefined),
    );
    child.stdin.end(input);
  });
}

/** Encodes frames whose RGBA is `colorAt(x, y, frame)`, from the top left. `options` is split at spaces. */
export function makeClip(
  file,
  colorAt,
  options = '',
  { width = 32, height = 16, frames = 2, rate = '10' } = {},
) {
  const bytes = Buffer.alloc(width * height * frames * 4, 255);
  for (let at = 0; at < width * height * frames; at++) {
    bytes.set(colorAt(at % width, Math.floor(at / width) % height, Math.floor(at / width / height)), at * 4);
  }
  const input = `-f rawvideo -pix_fmt rgba -s ${width}x${height} -r ${rate} -i pipe:0 ${options}`;
  return ffmpeg([...input.trim().split(' '), `file:${file}`], bytes);
}

export const LOSSLESS = '-c:v libx264rgb -qp 0 -preset ultrafast';

/** The plan of a look whose source is at `path`, in a library of the text sources and the folder's media. */
export async function mediaLook(folder, path, parameters = {}, followBeat = false) {
  const library = withMediaFiles(new Map(TEXT_ENTRIES), folder ? await scanMedia(folder) : []);
  return {
    source: stagePlanOf({ path, parameters, followBeat }, library, 'source'),
    effects: [],
    layers: [],
    composition: NEUTRAL,
    palette: { colors: ['red', 'blue'], fade: CUT },
  };
}

export function distance(color: number[], expected: number[]) {
  return Math.max(...expected.map((level, index) => Math.abs(level - color[index])));
}
