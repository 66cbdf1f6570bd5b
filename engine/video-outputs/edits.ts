import { invalidField, notFound, Refusal } from '../refusal.ts';
import type { Rig } from '../rig/schema.ts';
import { findNamed, withNamed } from '../show/named.ts';
import { MAX_VIDEO_OUTPUTS, MAX_VIDEO_PIXELS, MAX_VIDEO_PRESETS } from './schema.ts';
import type { VideoOutput, VideoPreset } from './schema.ts';
import { streamTargetOf } from './stream-target.ts';

/** Leaves room for thirds and the like, written with a few decimals. */
const FAR_EDGE = 1.001;
const OWN_FIELDS = { url: ['stream'], key: ['stream'], kilobitsPerSecond: ['file', 'stream'] };

/** Null clears a field. */
type Changes = { [Field in keyof VideoOutput]?: VideoOutput[Field] | null };

export function findVideoOutput(rig: Rig, id: string): VideoOutput {
  const output = rig.videoOutputs.find((each) => each.id === id);
  if (output) return output;
  throw notFound('id', `There is no video output with the id "${id}".`, 'list_video_outputs gives the ids.');
}

export function addVideoOutput(rig: Rig, output: VideoOutput): Rig {
  if (rig.videoOutputs.length >= MAX_VIDEO_OUTPUTS) {
    const detail = `There can be at most ${MAX_VIDEO_OUTPUTS} video outputs.`;
    throw new Refusal('LIMIT_EXCEEDED', detail, 'Delete some, or keep them in a preset.');
  }
  return { ...rig, videoOutputs: [...rig.videoOutputs, settled(output, output)] };
}

export function changeVideoOutput(rig: Rig, id: string, changes: Changes): Rig {
  const old = findVideoOutput(rig, id);
  // A key is meant for one server, and nobody can read it back: it does not follow the stream to another.
  const moved = changes.url !== undefined && changes.url !== old.url;
  const fields = Object.entries({ ...old, ...(moved && { key: null }), ...changes });
  const changed = Object.fromEntries(fields.filter(([, value]) => value !== null)) as VideoOutput;
  const output = settled(changed, changes);
  return { ...rig, videoOutputs: rig.videoOutputs.map((each) => (each === old ? output : each)) };
}

export function removeVideoOutput(rig: Rig, id: string): Rig {
  const old = findVideoOutput(rig, id);
  return { ...rig, videoOutputs: rig.videoOutputs.filter((each) => each !== old) };
}

/** Drops the fields that the output's kind does not have, unless they were `given`, which is refused. */
function settled(changed: VideoOutput, given: Changes): VideoOutput {
  const output = { ...changed };
  for (const field of Object.keys(OWN_FIELDS) as (keyof typeof OWN_FIELDS)[]) {
    if (OWN_FIELDS[field].includes(output.kind)) continue;
    if (given[field])
      throw invalidField(field, `only a ${OWN_FIELDS[field].join(' or ')} has this`, 'Leave it out.');
    delete output[field];
  }
  const { region, width = 1, height = 1 } = output;
  if (region && Math.max(region.x + region.width, region.y + region.height) > FAR_EDGE)
    throw invalidField(
      'region',
      'reaches beyond the canvas',
      'x + width and y + height may each be 1 at most.',
    );
  if (width * height > MAX_VIDEO_PIXELS) {
    const detail = 'A video output may have as many pixels as 4096 × 2304, and no more.';
    throw new Refusal('LIMIT_EXCEEDED', detail, 'Split the canvas over several outputs, with region.');
  }
  if (output.kind === 'stream') streamTargetOf(output);
  return output;
}

export function findVideoPreset(rig: Rig, name: string): VideoPreset {
  return findNamed(rig.videoPresets, name, 'video output preset', 'list_video_output_presets');
}

export function saveVideoPreset(rig: Rig, name: string, replace: boolean): Rig {
  const rules = { replace, most: MAX_VIDEO_PRESETS, noun: 'video output preset' };
  return { ...rig, videoPresets: withNamed(rig.videoPresets, { name, outputs: rig.videoOutputs }, rules) };
}
