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

/** The operations under their headings in docs/reference.md. Each has its handler in api/handlers/all.ts. */
export const SUBJECTS = {
  'Status and monitoring': [...statusOperations, ...monitorOperations],
  Settings: settingsOperations,
  Access: accessOperations,
  Agents: mcpOperations,
  Shows: showOperations,
  'Undo and batches': [...historyOperations, batchOperation],
  'Canvas, outputs and fixtures': rigOperations,
  'Fixture types': fixtureTypeOperations,
  'The network': networkOperations,
  Importing: importOperations,
  'Video outputs': videoOutputOperations,
  'Renders, jobs and macros': jobOperations,
  'Shaders and presets': contentOperations,
  'Clips and live inputs': mediaOperations,
  'Cues and pages': [...cuePageOperations, ...cueOperations],
  'Live controls': liveOperations,
  'Effects and layers': [...lookOperations, ...layerOperations],
  'Parameters and modulation': [...parameterOperations, ...modulationOperations],
  Audio: audioOperations,
  Palettes: paletteOperations,
  Controllers: controllerOperations,
  Tempo: tempoOperations,
  Commissioning: commissioningOperations,
  'Direct control': directOperations,
  Power: powerOperations,
  Scenes: sceneOperations,
  'Timelines and chases': [...timelineOperations, ...chaseOperations],
  'The schedule': scheduleOperations,
};

export const operations = Object.values(SUBJECTS).flat();

const byName = new Map<string, Operation>(operations.map((operation) => [operation.name, operation]));

export const operationNamed = (name: string): Operation | undefined => byName.get(name);
