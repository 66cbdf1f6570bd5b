import { writeFile } from 'node:fs/promises';
import { ivfFrame, ivfHeader } from '../../engine/formats/ivf.ts';
import { detailOf } from '../../engine/media/detail.ts';
import { outputOf } from '../media/ffmpeg.ts';
import { Samples } from '../render/samples.ts';
import { encodePng } from '../tasks/png.ts';
import { FROM_IVF, gif, h264 } from '../video/codecs.ts';
import type { Outcome, Task } from './messages.ts';
import { Performance } from './performance.ts';

/** Renders to a PNG, GIF or MP4. */
export async function renderPictures({ gl, score, file, onStep }: Task): Promise<Outcome> {
  const { format, frames, fps, startSeconds } = score;
  const { drawn, size, crop } = score.framing;
  using performance = new Performance(gl, score, detailOf(crop), { onStep });
  const samples = Samples.ofCrop(gl, drawn, crop);
  const pixels = new Uint8Array(drawn.width * drawn.height * 4);
  const draw = (frame: number) => {
    performance.advanceTo(startSeconds + frame / fps);
    performance.sample(samples, pixels);
    return pixels;
  };
  function* stream() {
    yield ivfHeader(drawn, fps);
    for (let frame = 0; frame < frames; frame++) yield ivfFrame(draw(frame), frame);
  }

  if (format === 'png') {
    await writeFile(file, encodePng({ picture: { ...drawn, pixels: draw(0) }, ...size }));
  } else {
    const options = format === 'gif' ? gif(size) : [...h264(size, 'veryfast'), '-movflags', '+faststart'];
    const signal = new AbortController().signal;
    await outputOf('ffmpeg', [...FROM_IVF, ...options, `file:${file}`], signal, stream()).next();
  }
  const even = (side: number) => (format === 'mp4' ? side + (side % 2) : side);
  return { width: even(size.width), height: even(size.height), warnings: [...performance.warnings] };
}
