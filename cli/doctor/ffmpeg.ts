import { text } from 'node:stream/consumers';
import { inputsIn } from '../../engine/media/entries.ts';
import { CLIP_SHADER } from '../../engine/media/shaders.ts';
import { messageOf } from '../../engine/refusal.ts';
import type { State } from '../../engine/state.ts';
import { outputOf } from '../../workers/media/ffmpeg.ts';
import { type Finding, findingsOf } from './finding.ts';

const PATIENCE_MS = 20_000;
/** `kinds`: the video outputs that use it. */
const ENCODERS = [
  { name: 'libx264', use: 'recordings, streams and MP4 renders', kinds: ['file', 'stream'] },
  { name: 'mjpeg', use: 'MJPEG outputs', kinds: ['mjpeg'] },
  { name: 'gif', use: 'GIF renders', kinds: [] },
];

const { ok, warning, failure } = findingsOf('ffmpeg');

const ask = (program: 'ffmpeg' | 'ffprobe', option: string) =>
  text(outputOf(program, [option], AbortSignal.timeout(PATIENCE_MS)));

/** What is missing is a failure only if the stored set-up uses it. */
export async function checkFfmpeg({ rig, library, settings: { audio } }: State): Promise<Finding[]> {
  const kinds = rig.videoOutputs.filter(({ enabled }) => enabled).map(({ kind }): string => kind);
  let version: string, encoders: string;
  try {
    version = await ask('ffmpeg', '-version');
    [encoders] = await Promise.all([ask('ffmpeg', '-encoders'), ask('ffprobe', '-version')]);
  } catch (error) {
    const needed =
      kinds.some((kind) => kind !== 'page') ||
      inputsIn(library).some(({ source }) => source.kind !== 'push') ||
      [...library.values()].some(({ shader }) => shader === CLIP_SHADER) ||
      (audio.enabled && audio.source !== 'socket');
    const message = 'Clips, live inputs, audio input and encoded video cannot work';
    return [(needed ? failure : warning)(`${message}${needed ? ', and are in use' : ''}.`, messageOf(error))];
  }
  const missing = ENCODERS.filter(({ name }) => !encoders.includes(` ${name} `));
  const title = /^ffmpeg version \S+/.exec(version)?.[0] ?? 'ffmpeg';
  if (missing.length === 0) return [ok(`${title}, with ${ENCODERS.map(({ name }) => name).join(', ')}.`)];
  return missing.map(({ name, use, kinds: users }) =>
    (users.some((kind) => kinds.includes(kind)) ? failure : warning)(
      `${title} has no ${name} encoder, which ${use} need.`,
      `Install a build that has ${name}, such as Debian's, Ubuntu's or Homebrew's.`,
    ),
  );
}
