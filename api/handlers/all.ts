import type { operations } from '../contract/operations.ts';
import { accessHandlers } from './access.ts';
import { chaseHandlers } from './chases.ts';
import { audioHandlers } from './audio.ts';
import { contentHandlers } from './content.ts';
import { controllerHandlers } from './controllers.ts';
import { cuePageHandlers } from './cue-pages.ts';
import { cueHandlers } from './cues.ts';
import { fixtureTypeHandlers } from './fixture-types.ts';
import type { Handlers } from './handler.ts';
import { importHandlers } from './imports.ts';
import { jobHandlers } from './jobs.ts';
import { layerHandlers } from './layers.ts';
import { liveHandlers } from './live.ts';
import { lookHandlers } from './look.ts';
import { modulationHandlers } from './modulation.ts';
import { monitorHandlers } from './monitor.ts';
import { mediaHandlers } from './media.ts';
import { networkHandlers } from './network.ts';
import { mcpHandlers } from './mcp.ts';
import { paletteHandlers } from './palettes.ts';
import { parameterHandlers } from './parameters.ts';
import { rigHandlers } from './rig.ts';
import { historyHandlers } from './history.ts';
import { scheduleHandlers } from './schedule.ts';
import { settingsHandlers } from './settings.ts';
import { showHandlers } from './shows.ts';
import { commissioningHandlers } from './commissioning.ts';
import { directHandlers } from './direct.ts';
import { powerHandlers } from './power.ts';
import { sceneHandlers } from './scenes.ts';
import { statusHandlers } from './status.ts';
import { tempoHandlers } from './tempo.ts';
import { videoOutputHandlers } from './video-outputs.ts';
import { timelineHandlers } from './timelines.ts';

/** One line per subject. An operation without a handler fails the type check here. The wrapper runs `batch`. */
export const handlers: Omit<Handlers<typeof operations>, 'batch'> = {
  ...statusHandlers,
  ...monitorHandlers,
  ...settingsHandlers,
  ...accessHandlers,
  ...mcpHandlers,
  ...showHandlers,
  ...historyHandlers,
  ...rigHandlers,
  ...fixtureTypeHandlers,
  ...networkHandlers,
  ...importHandlers,
  ...videoOutputHandlers,
  ...jobHandlers,
  ...contentHandlers,
  ...mediaHandlers,
  ...cuePageHandlers,
  ...cueHandlers,
  ...liveHandlers,
  ...lookHandlers,
  ...layerHandlers,
  ...parameterHandlers,
  ...modulationHandlers,
  ...audioHandlers,
  ...paletteHandlers,
  ...controllerHandlers,
  ...tempoHandlers,
  ...commissioningHandlers,
  ...directHandlers,
  ...powerHandlers,
  ...sceneHandlers,
  ...timelineHandlers,
  ...chaseHandlers,
  ...scheduleHandlers,
};
