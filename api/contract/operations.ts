import { rigOperations } from './rig.ts';
import { settingsOperations } from './settings.ts';

/** Every operation, one line per subject. Each has its handler in api/handlers/all.ts. */
// prettier-ignore
export const operations = [
  ...settingsOperations,
  ...rigOperations,
];
