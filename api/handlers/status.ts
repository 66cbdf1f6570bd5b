import { runningTest } from '../../engine/commissioning/running-test.ts';
import { VERSION } from '../../engine/package.ts';
import { limitingBudgets } from '../../engine/power/loads.ts';
import { invalidField } from '../../engine/refusal.ts';
import type { statusOperations } from '../contract/status.ts';
import type { Handlers } from './handler.ts';
import { previewLive, toMilliseconds } from './previews.ts';
import { previewRig } from './rig-view.ts';

export const statusHandlers: Handlers<typeof statusOperations> = {
  get_status: (state, _input, services) => ({
    version: VERSION,
    renderer: services.renderer.name,
    frames: services.frames(),
    show: state.shelf.open,
    limitingBudgets: limitingBudgets(services.director.planner.budgets),
    testPattern: runningTest(state.live, services.now())?.pattern ?? null,
    library: services.library.status(),
    uptimeSeconds: toMilliseconds(process.uptime()),
    mcp: services.mcpStatus(),
    warnings: services.warnings(),
  }),

  get_preview_image(state, input, services) {
    const waitSeconds = input.settle ? input.waitSeconds : 0;
    if (input.view === 'rig') return previewRig(input, waitSeconds, services);
    if (input.wiring || input.addresses)
      throw invalidField('view', 'wiring and addresses belong to the rig view', 'Add view=rig.');
    return previewLive(state.rig.canvas, input, waitSeconds, services);
  },
};
