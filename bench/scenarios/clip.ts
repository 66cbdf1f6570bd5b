import { execFile } from 'node:child_process';
import { openAsBlob } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { withLedloom } from '../ledloom/start.ts';
import { runPaced } from '../paced-run.ts';
import { type Scenario, timingFor } from '../scenario.ts';
import { scatteredOverFullHd } from '../workload.ts';

const CLIP_FPS = 30;
/** Moving and grainy, at a camera's bit rate, and short enough to loop several times in a run. */
const ENCODING =
  `-v error -y -f lavfi -i testsrc2=s=1920x1080:r=${CLIP_FPS}:d=6,noise=alls=12:allf=t ` +
  '-c:v libx264 -preset veryfast -profile:v high -b:v 12M -g 60 -pix_fmt yuv420p';

export const clip: Scenario = async (session) => {
  const file = join(session.folder, 'clip.mp4');
  await promisify(execFile)('ffmpeg', [...ENCODING.split(' '), file]);
  const workload = { ...scatteredOverFullHd(100_000), effects: [] };
  const { figures } = await withLedloom(session, workload, async (setup) => {
    await setup.player.call('POST', '/media?name=clip.mp4', await openAsBlob(file));
    await setup.player.activate('/media/clip.mp4');
    return runPaced(setup, timingFor(session, 30));
  });
  const work = 'A 1080p30 H.264 clip on 100,000 LEDs';
  const common = { unit: '%', target: { under: 0.5 }, lost: { ledloom: figures.lost } };
  // The clip is slower than the output, so an unchanged picture is not by itself a repeat.
  const missed = 100 * Math.max(0, 1 - figures.newPicturesPerSecond / CLIP_FPS);
  const rows = [
    { ...common, work: `${work}: repeated`, ledloom: figures.latePercent },
    { ...common, work: `${work}: its own frames missed`, ledloom: missed },
  ];
  return { rows, details: figures };
};
