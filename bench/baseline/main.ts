import { now } from '../../workers/shared/clock.ts';
import { answerParent } from '../child.ts';
import { FRAME_MS, GAMMA, ledPixels, PALETTE, SOURCE, type Workload } from '../workload.ts';
import { createRenderer } from './renderer.ts';
import { createSender } from './sender.ts';

let speed = 0;
let frames = 0;

const methods = {
  /** Starts sending the workload's first picture, standing still. */
  async start({ workload, port }: { workload: Workload; port: number }) {
    const { width, height } = workload.canvas;
    const render = createRenderer(workload.canvas, [SOURCE, ...workload.effects], PALETTE);
    const offsets = Uint32Array.from(ledPixels(workload), ({ x, y }) => ((height - 1 - y) * width + x) * 4);
    const gamma = Uint8Array.from({ length: 256 }, (_, level) => Math.round((level / 255) ** GAMMA * 255));
    const sender = await createSender(offsets.length, port);
    let time = 0;
    let last = now();
    setInterval(() => {
      const start = now();
      const delta = (start - last) * speed;
      last = start;
      time += delta;
      void sender.send(render(time, delta), offsets, gamma);
      frames++;
    }, FRAME_MS);
  },
  play: () => void (speed = 1),
  frames: () => frames,
};
answerParent(methods);

export type BaselineMethods = typeof methods;
