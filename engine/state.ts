import { DEFAULT_SETTINGS, type Settings } from './settings/schema.ts';

/**
 * All that the engine knows, as immutable plain data. A change makes new objects along its own path and shares
 * the rest: ETags, saving and undo tell what changed by object identity.
 */
export interface State {
  readonly settings: Settings;
}

export function blankState(): State {
  return { settings: DEFAULT_SETTINGS };
}
