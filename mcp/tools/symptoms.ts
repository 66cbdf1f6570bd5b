import type { OutputOf } from '../../api/client/client.ts';
import type { Access } from '../session.ts';

/** What the checks look at. */
export interface Facts {
  status: OutputOf<'get_status'>;
  live: OutputOf<'get_live_state'>;
  outputs: OutputOf<'get_dmx_output_health'>['items'];
  fixtures: OutputOf<'list_fixtures'>;
  direct: OutputOf<'get_direct_control'>;
  /** Missing if the renderer did not answer. */
  picture?: OutputOf<'get_preview_image'>;
  access: Access;
  readOnly: boolean;
}

interface Symptom {
  words: RegExp;
  /** A finding with its remedy for each check that fails. */
  check(facts: Facts): (string | false | null | undefined)[];
  /** What the engine cannot see. */
  otherwise: string;
}

const DIM = 0.1;
const LATE_FRAME_SHARE = 0.02;

export const SYMPTOMS: Symptom[] = [
  {
    words: /dark|black|dim|colou?r|stuck|ignor|follow|differ|match|wrong/i,
    check: ({ status: { testPattern, limitingBudgets }, direct: { scenes, attributes, overrides } }) => [
      testPattern &&
        `The test "${testPattern}" has taken over some lights. End it with set_test_pattern {"pattern": "off"}.`,
      ...limitingBudgets.map(
        (name) =>
          `The power budget "${name}" is dimming its lights. It protects a supply, so use a darker look.`,
      ),
      ...scenes.map(({ name }) => `The scene "${name}" holds some channels. release_scene lets them go.`),
      attributes.length > 0 && 'Attributes set by hand hold some fixtures. release_attributes lets them go.',
      overrides.length > 0 && 'Overrides hold some channels. release_channel_overrides lets them go.',
    ],
    otherwise: 'get_preview_image with view "rig" shows what is really sent, and read_universe its bytes.',
  },
  {
    words:
      /dark|black|dim|\boff\b|nothing|no (light|output|signal|packet)|unlit|dead|blank|(not|n't) (light|lit|show|send)/i,
    check: ({ live: { globals, source, layers, warnings }, outputs, fixtures, picture }) => [
      globals.blackout && 'Blackout is on. Lift it with set_globals {"blackout": false}.',
      globals.dimmer < DIM && `The dimmer is at ${globals.dimmer}. Raise it with set_globals {"dimmer": 1}.`,
      !source && layers.length === 0 && 'No source is live. Call activate_content or go_cue.',
      (source || layers.length > 0) &&
        !globals.blackout &&
        globals.dimmer >= DIM &&
        picture &&
        picture.meanBrightness < DIM &&
        `The look itself is dark (mean brightness ${picture.meanBrightness}). Check its parameters, palette and effects with get_live_state.`,
      ...warnings,
      outputs.length === 0 && 'There is no output. Add one with create_dmx_output.',
      fixtures.page.total === 0 && 'There are no fixtures. Add them with create_fixtures.',
      ...outputs.map(
        ({ name, state, problem }) =>
          (state === 'failing' && `The output "${name}" is failing: ${problem} Check its host and port.`) ||
          (state === 'idle' &&
            `The output "${name}" sends nothing: it has no host, or no fixture is patched to it.`),
      ),
      // Last, as there can be more of them than are reported.
      ...fixtures.items.map(
        ({ name, patch }) =>
          !patch && `The fixture "${name}" is not patched. Give it an address with update_patch.`,
      ),
    ],
    otherwise:
      "Check the power, the cables and the controller's address, protocol and universes. Art-Net counts universes " +
      'from 0 and sACN from 1, and some controllers display them one higher.',
  },
  {
    words: /fr[eo]+z|stuck|still|static|(not|n't) mov|hang/i,
    check: ({ status: { setAside }, live: { globals }, picture }) => [
      ...setAside.map(({ message }) => message),
      globals.speed === 0 && 'The master speed is 0. Call set_globals {"speed": 1}.',
      !picture && 'The renderer does not answer. If it has hung, it is replaced within seconds.',
    ],
    otherwise:
      "Call get_preview_image with frames: 6 to see whether the look moves, and check the source's speed parameter.",
  },
  {
    words: /flicker|stutter|jerk|lag|slow|chopp|drop|tear|flash|strob/i,
    check: ({ status: { frames, slow }, outputs }) => [
      slow?.message,
      !slow &&
        frames.repeated > frames.sent * LATE_FRAME_SHARE &&
        `${frames.repeated} of ${frames.sent} frames were late, though none are now. get_frame_timing shows when.`,
      ...outputs.map(
        ({ name, framesSkipped }) =>
          framesSkipped > 0 &&
          `The output "${name}" skipped ${framesSkipped} frames. Check its network link.`,
      ),
    ],
    otherwise:
      'get_preview_image says whether the look itself flashes. If not, suspect Wi-Fi, a second program sending ' +
      'the same universes, or a frame rate that the controller cannot take.',
  },
  {
    words: /colou?r|hue|gr[ae]y|\b(red|green|blue)\b|washed|tint/i,
    check: ({ live: { globals } }) => [
      globals.hue % 360 !== 0 &&
        `The hue is turned by ${globals.hue} degrees. Reset it with set_globals {"hue": 0}.`,
      globals.saturation !== 1 &&
        `The saturation is ${globals.saturation}. Reset it with set_globals {"saturation": 1}.`,
    ],
    otherwise:
      "If get_preview_image has the right colours, the fixture's colour order or type (RGB or RGBW) is wrong, or " +
      'its address is a channel out. See the guide patch-pixel-fixtures.',
  },
  {
    words: /scrambl|zig|mirror|upside|revers|backward|flip|order|shift|garbl/i,
    check: ({ live: { globals } }) => [
      (globals.mirrorX || globals.mirrorY) && 'A mirror is on. Switch it off with set_globals.',
    ],
    otherwise:
      "If get_preview_image is right, the layout's wiring or start corner is not the wall's. See the guide patch-pixel-fixtures.",
  },
  {
    words: /itself|own|keeps chang|jump|skip|unexpected/i,
    check: ({ live: { queuedCue } }) => [
      queuedCue &&
        `Cue ${queuedCue.number} is queued by Cruise Control or a follow-on. Hold it with set_cruise_control {"action": "stop"}.`,
    ],
    otherwise: 'Another client may be at the controls. Ask the operator.',
  },
  {
    words: /refus|denied|forbid|permi|can(no|')t|missing tool|read.only|show.running|no.show|cues/i,
    check: ({ status, access: { scopes, showRunning }, readOnly }) => [
      status.show === null && 'No show is open, as its file could not be read. Use open_show or new_show.',
      showRunning &&
        !scopes.includes('live') &&
        `A show is running, and you lack the scope live. ${showRunning}`,
      readOnly && 'This MCP server is in read-only mode. Only the operator can turn that off.',
      ...(['control', 'configure'] as const).map(
        (scope) =>
          !scopes.includes(scope) && `Your token lacks the scope ${scope}. Ask the operator for one with it.`,
      ),
    ],
    otherwise: 'Call troubleshoot with the code of the error.',
  },
];
