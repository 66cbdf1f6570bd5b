import { captured, releaseAttributes, setAttributes, withDirect } from '../../engine/direct/manual.ts';
import { releaseOverrides, setOverrides } from '../../engine/direct/overrides.ts';
import { attributeNameSchema } from '../../engine/direct/schema.ts';
import { settingWarnings } from '../../engine/direct/settings.ts';
import { activeScenes } from '../../engine/direct/sources.ts';
import { findTarget } from '../../engine/direct/targets.ts';
import type { directOperations } from '../contract/direct.ts';
import type { Handlers } from './handler.ts';

export const directHandlers: Handlers<typeof directOperations> = {
  get_direct_control: ({ show, live: { direct } }) => ({
    scenes: activeScenes(direct, show.scenes).map(({ scene: { id, name, priority }, recall: { byCue } }) => ({
      id,
      name,
      priority,
      byCue,
    })),
    attributes: captured(direct),
    overrides: direct.overrides,
  }),

  set_attributes(state, { attributes, fadeSeconds, ...selector }) {
    const { rig, live } = state;
    const { target, fixtures } = findTarget(rig, selector);
    const setting = { ...target, attributes };
    return {
      state: withDirect(state, setAttributes(live.direct, rig, setting, fadeSeconds)),
      result: { fixtures: fixtures.length, warnings: settingWarnings([setting], rig) },
    };
  },

  release_attributes(state, { attributes = attributeNameSchema.options, fadeSeconds, ...selector }) {
    const direct = releaseAttributes(state.live.direct, state.rig, selector, attributes, fadeSeconds);
    return { state: withDirect(state, direct), result: { remaining: direct.manual.length } };
  },

  set_channel_overrides(state, { channels, ...place }) {
    const direct = setOverrides(state.live.direct, state.rig, place, channels);
    return { state: withDirect(state, direct), result: { overrides: direct.overrides.length } };
  },

  release_channel_overrides(state, which) {
    const direct = releaseOverrides(state.live.direct, which);
    const overrides = direct.overrides.length;
    const released = state.live.direct.overrides.length - overrides;
    return { state: withDirect(state, direct), result: { released, overrides } };
  },
};
