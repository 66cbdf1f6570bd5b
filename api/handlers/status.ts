import { VERSION } from '../../engine/package.ts';
import type { statusOperations } from '../contract/status.ts';
import type { Handlers } from './handler.ts';
import { previewLive, toMilliseconds } from './previews.ts';

export const statusHandlers: Handlers<typeof statusOperations> = {
  get_status: (state, _input, services) => ({
    version: VERSION,
    renderer: services.renderer.name,
    frames: services.frames(),
    show: state.shelf.open,
    uptimeSeconds: toMilliseconds(process.uptime()),
    mcp: services.mcpStatus(),
    warnings: services.warnings(),
  }),

  get_preview_image: (state, input, services) =>
    previewLive(state.rig.canvas, input, input.settle ? input.waitSeconds : 0, services),
};
