import { isDeepStrictEqual } from 'node:util';
import { partsOf } from '../../engine/parameters/address.ts';
import { RIG_ROOTS } from '../../engine/parameters/attributes.ts';
import type { Action } from '../../engine/schedule/schema.ts';
import type { State } from '../../engine/state.ts';
import type { Operation } from '../contract/operation.ts';
import { operations } from '../contract/operations.ts';
import { findOperation } from '../wrapper/operations.ts';

/*
 * A subject is the dotted path of a part of the state. A missed action is made up for only if nobody has set one of
 * its subjects since it was due.
 */

const DECK = 'live.deck';
const MASTERS = ['dimmer', 'blackout', 'speed'];

/** For operations whose resource is all of the live state, or none. */
const OPERATIONS_BY_SUBJECT: Record<string, string[]> = {
  [DECK]: [
    'go_cue',
    'step_cue',
    'go_page',
    'set_cruise_control',
    'activate_content',
    'activate_palette',
    'update_source',
    'play_timeline',
  ],
  'live.timelines': ['play_timeline', 'pause_timeline', 'seek_timeline', 'stop_timeline'],
  'live.chases': ['start_chase', 'stop_chase'],
  'live.tempo': ['set_bpm', 'tap_tempo', 'nudge_tempo', 'resync_tempo'],
  'live.direct.scenes': ['recall_scene', 'release_scene'],
  'live.direct.manual': ['set_attributes', 'release_attributes'],
  'live.direct.overrides': ['set_channel_overrides', 'release_channel_overrides'],
  'live.showMode': ['set_show_mode'],
  'live.test': ['set_test_pattern'],
};

/** Though not idempotent, they say what is to be, and not how to go on from what is. */
const ABSOLUTE = [
  'go_cue',
  'activate_content',
  'update_source',
  'update_effect',
  'update_layer',
  'play_timeline',
  'start_chase',
  'set_cruise_control',
];

const ofGlobal = (name: string) => (MASTERS.includes(name) ? `live.masters.${name}` : DECK);

function ofAddress(address: string): string {
  const [root, name = ''] = partsOf(address.trim().toLowerCase());
  if (root === 'master') return ofGlobal(name);
  if (root === 'control') return 'live.controls';
  return RIG_ROOTS.includes(root!) ? 'live.direct.manual' : DECK;
}

export function subjectsOf({ operation, input }: Action): string[] {
  if (operation === 'set_globals') return Object.keys(input).map(ofGlobal);
  if (operation === 'set_parameter') return [ofAddress(String(input.address))];
  const listed = Object.keys(OPERATIONS_BY_SUBJECT).filter((subject) =>
    OPERATIONS_BY_SUBJECT[subject]!.includes(operation),
  );
  if (listed.length > 0) return listed;
  const { resource = 'show' } = findOperation(operation);
  return [resource.startsWith(DECK) ? DECK : resource];
}

/** Whether running it late leads to the state that running it on time would have. */
export function setsState({ operation, input }: Action): boolean {
  const { idempotent, method, resource } = findOperation(operation);
  // Nothing stored is deleted at a time that nobody chose.
  if (method === 'DELETE' && !resource?.startsWith('live')) return false;
  return idempotent || (ABSOLUTE.includes(operation) && input.action !== 'skip');
}

/** Each master is a subject of its own, so that a hand on the dimmer does not keep a blackout from being lifted. */
export function splitUp(action: Action): Action[] {
  if (action.operation !== 'set_globals') return [action];
  return Object.entries(action.input).map(([name, value]) => ({ ...action, input: { [name]: value } }));
}

const WATCHED = [
  ...new Set([
    ...Object.keys(OPERATIONS_BY_SUBJECT),
    ...MASTERS.map(ofGlobal),
    ...operations.flatMap(({ scope, resource }: Operation) =>
      scope === 'read' || !resource ? [] : resource,
    ),
  ]),
].map((subject) => ({ subject, keys: subject.split('.') }));

function partAt(state: State, keys: string[]): unknown {
  return keys.reduce<unknown>((part, key) => (part as Record<string, unknown> | undefined)?.[key], state);
}

export function changedSubjects(before: State, after: State): string[] {
  return WATCHED.filter(({ keys }) => {
    const [was, is] = [partAt(before, keys), partAt(after, keys)];
    // What the engine did during a set-up write is done again on top of it, which makes equal parts anew.
    return keys[0] === 'live' ? !isDeepStrictEqual(was, is) : was !== is;
  }).map(({ subject }) => subject);
}
