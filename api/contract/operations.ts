import { contentOperations } from './content.ts';
import { cuePageOperations } from './cue-pages.ts';
import { cueOperations } from './cues.ts';
import { liveOperations } from './live.ts';
import { lookOperations } from './look.ts';
import { paletteOperations } from './palettes.ts';
import { rigOperations } from './rig.ts';
import { settingsOperations } from './settings.ts';
import { tempoOperations } from './tempo.ts';

/** Every operation, one line per subject. Each has its handler in api/handlers/all.ts. */
// prettier-ignore
export const operations = [
  ...settingsOperations,
  ...rigOperations,
  ...contentOperations,
  ...cuePageOperations,
  ...cueOperations,
  ...liveOperations,
  ...lookOperations,
  ...paletteOperations,
  ...tempoOperations,
];
