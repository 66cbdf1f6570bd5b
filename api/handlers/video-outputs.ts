import type { Rig } from '../../engine/rig/schema.ts';
import * as edits from '../../engine/video-outputs/edits.ts';
import { framingOf } from '../../engine/video-outputs/framing.ts';
import type { VideoOutput, VideoPreset } from '../../engine/video-outputs/schema.ts';
import type { videoOutputOperations, VideoOutputView } from '../contract/video-outputs.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';

function viewOf({ canvas }: Rig, { key, ...output }: VideoOutput): VideoOutputView {
  const page = `/video/${encodeURIComponent(output.id)}`;
  const path = output.kind === 'page' ? page : output.kind === 'mjpeg' ? `${page}/mjpeg` : undefined;
  return { ...output, hasKey: key !== undefined, size: framingOf(canvas, output).size, path };
}

function presetViewOf(rig: Rig, { name, outputs }: VideoPreset) {
  return { name, outputs: outputs.map((output) => viewOf(rig, output)) };
}

export const videoOutputHandlers: Handlers<typeof videoOutputOperations> = {
  create_video_output(state, fields, context) {
    const rig = edits.addVideoOutput(state.rig, { id: context.newId(), ...fields });
    return { state: { ...state, rig }, result: viewOf(rig, rig.videoOutputs.at(-1)!) };
  },

  list_video_outputs: ({ rig }, input, { video }) =>
    pageOf(
      rig.videoOutputs,
      input,
      ({ name, kind }) => `${name} ${kind}`,
      (output) => ({ ...viewOf(rig, output), health: video.health(output.id) }),
    ),

  get_video_output: ({ rig }, { id }, { video }) => ({
    ...viewOf(rig, edits.findVideoOutput(rig, id)),
    health: video.health(id),
  }),

  update_video_output(state, { id, ...changes }) {
    const rig = edits.changeVideoOutput(state.rig, id, changes);
    return { state: { ...state, rig }, result: viewOf(rig, edits.findVideoOutput(rig, id)) };
  },

  delete_video_output: (state, { id }) => ({
    state: { ...state, rig: edits.removeVideoOutput(state.rig, id) },
    result: { id },
  }),

  save_video_output_preset(state, { name, replace }) {
    const rig = edits.saveVideoPreset(state.rig, name, replace);
    return { state: { ...state, rig }, result: presetViewOf(rig, edits.findVideoPreset(rig, name)) };
  },

  list_video_output_presets: ({ rig }, input) =>
    pageOf(
      rig.videoPresets,
      input,
      ({ name }) => name,
      (preset) => presetViewOf(rig, preset),
    ),

  load_video_output_preset(state, { name }) {
    const preset = edits.findVideoPreset(state.rig, name);
    const rig = { ...state.rig, videoOutputs: preset.outputs };
    return { state: { ...state, rig }, result: presetViewOf(rig, preset) };
  },

  delete_video_output_preset(state, { name }) {
    const preset = edits.findVideoPreset(state.rig, name);
    const rig = { ...state.rig, videoPresets: state.rig.videoPresets.filter((each) => each !== preset) };
    return { state: { ...state, rig }, result: { name: preset.name } };
  },
};
