import { checkDeskUniverse } from '../../engine/controllers/desk.ts';
import { changeSettings } from '../../engine/settings/schema.ts';
import type { settingsOperations } from '../contract/settings.ts';
import type { Handlers } from './handler.ts';

export const settingsHandlers: Handlers<typeof settingsOperations> = {
  get_settings: (state) => state.settings,

  update_settings(state, changes) {
    const settings = changeSettings(state.settings, changes);
    checkDeskUniverse(settings.dmxInput);
    return { state: { ...state, settings }, result: settings };
  },
};
