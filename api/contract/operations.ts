import type { Operation } from './operation.ts';
import { accessOperations } from './access.ts';
import { audioOperations } from './audio.ts';
import { batchOperation } from './batch.ts';
import { chaseOperations } from './chases.ts';
import { contentOperations } from './content.ts';
import { controllerOperations } from './controllers.ts';
import { cuePageOperations } from './cue-pages.ts';
import { cueOperations } from './cues.ts';
import { fixtureTypeOperations } from './fixture-types.ts';
import { importOperations } from './imports.ts';
import { jobOperations } from './jobs.ts';
import { layerOperations } from './layers.ts';
import { liveOperations } from './live.ts';
import { lookOperations } from './look.ts';
import { modulationOperations } from './modulation.ts';
import { monitorOperations } from './monitor.ts';
import { mediaOperations } from './media.ts';
import { networkOperations } from './network.ts';
import { mcpOperations } from './mcp.ts';
import { paletteOperations } from './palettes.ts';
import { parameterOperations } from './parameters.ts';
import { rigOperations } from './rig.ts';
import { historyOperations } from './history.ts';
import { scheduleOperations } from './schedule.ts';
import { settingsOperations } from './settings.ts';
import { showOperations } from './shows.ts';
import { commissioningOperations } from './commissioning.ts';
import { directOperations } from './direct.ts';
import { powerOperations } from './power.ts';
import { sceneOperations } from './scenes.ts';
import { statusOperations } from './status.ts';
import { tempoOperations } from './tempo.ts';
import { videoOutputOperations } from './video-outputs.ts';
import { timelineOperations } from './timelines.ts';

/** Every operation, one line per subject. Each has its handler in api/handlers/all.ts. */
// prettier-ignore
export const operations = [
  ...statusOperations,
  ...monitorOperations,
  ...settingsOperations,
  ...accessOperations,
  ...mcpOperations,
  ...showOperations,
  ...historyOperations,
  batchOperation,
  ...rigOperations,
  ...fixtureTypeOperations,
  ...networkOperations,
  ...importOperations,
  ...videoOutputOperations,
  ...jobOperations,
  ...contentOperations,
  ...mediaOperations,
  ...cuePageOperations,
  ...cueOperations,
  ...liveOperations,
  ...lookOperations,
  ...layerOperations,
  ...parameterOperations,
  ...modulationOperations,
  ...audioOperations,
  ...paletteOperations,
  ...controllerOperations,
  ...tempoOperations,
  ...commissioningOperations,
  ...directOperations,
  ...powerOperations,
  ...sceneOperations,
  ...timelineOperations,
  ...chaseOperations,
  ...scheduleOperations,
];

const byName = new Map<string, Operation>(operations.map((operation) => [operation.name, operation]));

export const operationNamed = (name: string): Operation | undefined => byName.get(name);
