import isEqual from 'fast-deep-equal';
import type { Action } from '../../../engine/schedule/schema.ts';
import { percent } from '../../ui/slider.tsx';
import { capitalised, spaced } from '../../ui/words.ts';
import { inputInWords } from './words.ts';

export type TargetList =
  | 'list_cue_pages'
  | 'list_scenes'
  | 'list_timelines'
  | 'list_chases'
  | 'list_shows'
  | 'list_video_output_presets';

/** An action that the console can edit. Agents and scripts may store any other. */
export interface ActionKind {
  label: string;
  operation: string;
  /** The input that tells it from others of its operation. */
  fixed?: Action['input'];
  /** The one field that the operator chooses, from a list or as a number. */
  target?: { field: string; label: string; list?: TargetList; first?: number };
}

const chosen = (label: string, list: TargetList, field = 'id') => ({ field, label, list });

export const ACTION_KINDS: readonly ActionKind[] = [
  { label: 'Fire cue', operation: 'go_cue', target: { field: 'number', label: 'Cue number', first: 1 } },
  { label: 'Blackout on', operation: 'set_globals', fixed: { blackout: true } },
  { label: 'Blackout off', operation: 'set_globals', fixed: { blackout: false } },
  { label: 'Set dimmer', operation: 'set_globals', target: { field: 'dimmer', label: 'Dimmer', first: 1 } },
  { label: 'Go to page', operation: 'go_page', target: chosen('Page', 'list_cue_pages') },
  { label: 'Start Cruise Control', operation: 'set_cruise_control', fixed: { action: 'start' } },
  { label: 'Stop Cruise Control', operation: 'set_cruise_control', fixed: { action: 'stop' } },
  { label: 'Recall scene', operation: 'recall_scene', target: chosen('Scene', 'list_scenes') },
  { label: 'Release scene', operation: 'release_scene', target: chosen('Scene', 'list_scenes') },
  { label: 'Play timeline', operation: 'play_timeline', target: chosen('Timeline', 'list_timelines') },
  { label: 'Stop timeline', operation: 'stop_timeline', target: chosen('Timeline', 'list_timelines') },
  { label: 'Start chase', operation: 'start_chase', target: chosen('Chase', 'list_chases') },
  { label: 'Stop chase', operation: 'stop_chase', target: chosen('Chase', 'list_chases') },
  { label: 'Open show', operation: 'open_show', target: chosen('Show', 'list_shows', 'name') },
  {
    label: 'Load video preset',
    operation: 'load_video_output_preset',
    target: chosen('Preset', 'list_video_output_presets', 'name'),
  },
];

export const actionOf = ({ operation, fixed, target }: ActionKind): Action => ({
  operation,
  input: { ...fixed, ...(target && { [target.field]: target.first }) },
});

export function kindOf({ operation, input }: Action): ActionKind | undefined {
  return ACTION_KINDS.find(
    ({ fixed = {}, target, ...kind }) =>
      kind.operation === operation &&
      Object.entries(fixed).every(([field, value]) => isEqual(input[field], value)) &&
      (!target || target.field in input),
  );
}

/** What an action holds beyond its kind and target, such as a fade. */
export function restOf({ input }: Action, { fixed = {}, target }: ActionKind): string {
  const rest = Object.entries(input).filter(([field]) => !(field in fixed) && field !== target?.field);
  return inputInWords(Object.fromEntries(rest));
}

/** `nameOf` turns an id into the name of what it stands for. */
export function actionInWords(action: Action, nameOf: (id: string) => string | undefined): string {
  const kind = kindOf(action);
  const rest = kind ? restOf(action, kind) : inputInWords(action.input);
  const field = kind?.target?.field;
  const value = field && action.input[field];
  const target =
    field === 'dimmer'
      ? percent(Number(value))
      : field === 'id'
        ? nameOf(String(value))
        : field && inputInWords(value);
  return [kind?.label ?? capitalised(spaced(action.operation)), target, rest && `(${rest})`]
    .filter(Boolean)
    .join(' ');
}

/** Left unchosen, "Release scene" and the like would act on all there are. */
export function checkChosen(actions: readonly Action[]): void {
  actions.forEach((action, index) => {
    const target = kindOf(action)?.target;
    if (target && action.input[target.field] === undefined)
      throw new Error(`Choose a ${target.label.toLowerCase()} for action ${index + 1}.`);
  });
}
