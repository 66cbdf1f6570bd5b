import { VERSION } from '../../engine/package.ts';
import type { statusOperations } from '../contract/status.ts';
import type { Handlers } from './handler.ts';
import { pictureWidth } from './picture-width.ts';

const toMilliseconds = (seconds: number) => Math.round(seconds * 1000) / 1000;

export const statusHandlers: Handlers<typeof statusOperations> = {
  get_status: (state, _input, services) => ({
    version: VERSION,
    renderer: services.renderer.name,
    frames: services.frames(),
    show: state.shelf.open,
    uptimeSeconds: toMilliseconds(process.uptime()),
    warnings: services.warnings(),
  }),

  async get_preview_image(state, input, services) {
    const width = pictureWidth(state.rig.canvas, input.width);
    const waitSeconds = input.settle ? input.waitSeconds : 0;
    const { settling, remainingSeconds, ...picture } = await services.renderer.preview({
      waitSeconds,
      width,
    });
    return {
      png: await services.encodePng(picture, width),
      settling,
      transitionRemainingSeconds:
        remainingSeconds === undefined ? undefined : toMilliseconds(remainingSeconds),
    };
  },
};
