import type { operations } from '../contract/operations.ts';
import type { Handlers } from './handler.ts';
import { rigHandlers } from './rig.ts';
import { settingsHandlers } from './settings.ts';

/** One line per subject. An operation without a handler fails the type check here. */
export const handlers: Handlers<typeof operations> = {
  ...settingsHandlers,
  ...rigHandlers,
};
