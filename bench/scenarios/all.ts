import type { Scenario } from '../scenario.ts';
import { audioOnset } from './audio-onset.ts';
import { audition } from './audition.ts';
import { bigLibrary } from './big-library.ts';
import { bigShow } from './big-show.ts';
import { capacity } from './capacity.ts';
import { ceiling } from './ceiling.ts';
import { clip } from './clip.ts';
import { collection } from './collection.ts';
import { commands } from './commands.ts';
import { consolePage } from './console.ts';
import { consoles } from './consoles.ts';
import { controllers } from './controllers.ts';
import { dense } from './dense.ts';
import { gpu } from './gpu.ts';
import { mcp } from './mcp.ts';
import { importing } from './importing.ts';
import { largeRig } from './large-rig.ts';
import { mixed } from './mixed.ts';
import { modulators } from './modulators.ts';
import { multipass } from './multipass.ts';
import { newLook } from './new-look.ts';
import { pacing } from './pacing.ts';
import { packing } from './packing.ts';
import { preview } from './preview.ts';
import { scattered } from './scattered.ts';
import { sources } from './sources.ts';
import { typeLibrary } from './type-library.ts';
import { offlineRenders, videoOutputs } from './video.ts';
import { wide } from './wide/wide.ts';

/** By the name that `--only` takes, in the order in which they run. */
export const SCENARIOS: Record<string, Scenario> = {
  scattered,
  dense,
  multipass,
  packing,
  capacity,
  ceiling,
  gpu,
  pacing,
  commands,
  'audio-onset': audioOnset,
  modulators,
  controllers,
  preview,
  'new-look': newLook,
  audition,
  'big-library': bigLibrary,
  collection,
  'big-show': bigShow,
  console: consolePage,
  consoles,
  'video-outputs': videoOutputs,
  'offline-renders': offlineRenders,
  sources,
  clip,
  'type-library': typeLibrary,
  mcp,
  importing,
  'large-rig': largeRig,
  mixed,
  wide,
};
