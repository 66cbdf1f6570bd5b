import type { GuideName } from '../api/contract/mcp.ts';

export interface Prompt {
  name: string;
  description: string;
  /** It is offered only while all of these are. */
  tools: string[];
  guide: GuideName;
  task: string;
  argument: { name: string; description: string; suggestions?: string[] };
}

export const PROMPTS: Prompt[] = [
  {
    name: 'setup_show',
    description: 'Set up a rig and build a first show on it',
    tools: ['create_dmx_output', 'create_fixtures', 'record_cue', 'preview_look'],
    guide: 'setup-show-from-scratch',
    task: 'Set up my LEDs and a first show in Ledloom, and check the picture before you say that it is done.',
    argument: { name: 'description', description: 'The LEDs, their controller and the show that you want' },
  },
  {
    name: 'convert_setup',
    description: 'Bring a set-up over from another program',
    tools: ['create_dmx_output', 'create_fixtures', 'list_fixtures'],
    guide: 'convert-setup-from-other-software',
    task: 'Bring my set-up over to Ledloom, and tell me what could not be carried over.',
    argument: {
      name: 'software',
      description: 'The program that it comes from',
      suggestions: ['Resolume', 'MADRIX', 'LX', 'LedFx', 'xLights', 'WLED', 'QLC+'],
    },
  },
  {
    name: 'build_palette',
    description: 'Make a colour palette for a mood or a brand',
    tools: ['generate_palette_colors', 'create_palette'],
    guide: 'build-color-palette',
    task: 'Make me a colour palette in Ledloom.',
    argument: { name: 'theme', description: 'A mood, an occasion or some colours' },
  },
  {
    name: 'operate_show',
    description: 'Run the show live',
    tools: ['get_live_state', 'go_cue', 'set_globals'],
    guide: 'operate-show-live',
    task: 'Run my Ledloom show. Read the live state first, and change only what I ask for.',
    argument: { name: 'goal', description: 'What should happen, such as "calm until the band starts"' },
  },
];
