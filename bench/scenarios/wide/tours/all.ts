import type { OperationName } from '../../../../api/client/types.ts';
import { access, controllers, jobs, monitoring, schedule, shows, video } from './engine.ts';
import { direct, looks, modulation, playback } from './live.ts';
import { fixtures, fixtureTypes, groups, outputs } from './rig.ts';
import { chases, content, cues, media, palettes, scenes, timelines } from './show.ts';

// prettier-ignore
export const TOURS = [
  monitoring, access, outputs, fixtures, groups, fixtureTypes, content, media, palettes, cues, scenes, timelines,
  chases, playback, looks, modulation, direct, controllers, schedule, video, jobs, shows,
];

/** Starting the process is most of a call's time, so the CLI takes a sample. */
export const CLI_TOURS = [monitoring, cues];

export const LEFT_OUT: Partial<Record<OperationName, string>> = {
  discover_artnet_nodes: 'It asks other hosts, and then waits a fixed time for their answers.',
  learn_mapping: 'It waits for a person to move a control, and then does what create_mapping does.',
};
