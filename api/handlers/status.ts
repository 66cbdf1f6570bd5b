import { runningTest } from '../../engine/commissioning/running-test.ts';
import { VERSION } from '../../engine/package.ts';
import { describeSetAside, nameOf } from '../../engine/plan/set-aside.ts';
import { limitingBudgets } from '../../engine/power/loads.ts';
import { invalidField } from '../../engine/refusal.ts';
import type { State } from '../../engine/state.ts';
import { toMilliseconds } from '../../engine/timelines/schema.ts';
import type { statusOperations } from '../contract/status.ts';
import { whatIsSlow } from '../monitor/slow.ts';
import type { Handlers, Services } from './handler.ts';
import { previewLive } from './previews.ts';
import { previewRig } from './rig-view.ts';

/** Without those whose shaders have been edited or deleted since. */
function stillSetAside({ library }: State, { renderer }: Services) {
  return renderer.setAside.filter((suspect) =>
    suspect.every(({ path, shaderId }) => library.get(path)?.shader.id === shaderId),
  );
}

export const statusHandlers: Handlers<typeof statusOperations> = {
  get_status: (state, _input, services) => ({
    version: VERSION,
    renderer: services.renderer.name,
    frames: services.frames(),
    slow: whatIsSlow(state, services),
    setAside: stillSetAside(state, services).map((each) => ({
      look: nameOf(each),
      message: describeSetAside(each),
    })),
    restarts: services.restarts(),
    show: state.shelf.open,
    limitingBudgets: limitingBudgets(services.director.planner.budgets),
    testPattern: runningTest(state.live, services.now())?.pattern ?? null,
    library: services.library.status(),
    uptimeSeconds: toMilliseconds(process.uptime()),
    mcp: services.mcpStatus(),
    warnings: services.warnings(),
  }),

  readmit_looks: {
    perform(_input, services, { state, dryRun }) {
      const readmitted = stillSetAside(state, services).map(nameOf);
      if (!dryRun) services.renderer.readmit();
      return { readmitted };
    },
  },

  get_preview_image(state, input, services) {
    const waitSeconds = input.settle ? input.waitSeconds : 0;
    if (input.view === 'rig') return previewRig(input, waitSeconds, services);
    if (input.wiring || input.addresses)
      throw invalidField('view', 'wiring and addresses belong to the rig view', 'Add view=rig.');
    return previewLive(state.rig.canvas, input, waitSeconds, services);
  },
};
