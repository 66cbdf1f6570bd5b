import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../engine/refusal.ts';
import { openName } from '../../engine/shelf/shelf.ts';
import type { State } from '../../engine/state.ts';
import type { Operation } from '../contract/operation.ts';
import { operations } from '../contract/operations.ts';
import type { Written } from '../handlers/handler.ts';

/** They make no sense without a show, though they change none. */
const SHOW_USERS = [
  'list_cues',
  'get_cue',
  'list_cue_pages',
  'go_cue',
  'step_cue',
  'go_page',
  'list_scenes',
  'get_scene',
  'list_timelines',
  'get_timeline',
  'play_timeline',
  'list_chases',
  'start_chase',
  'save_show_as',
];

const editsShow = ({ scope, resource }: Operation) => scope !== 'read' && resource?.split('.')[0] === 'show';
const NEEDING_A_SHOW = new Set([...SHOW_USERS, ...operations.filter(editsShow).map(({ name }) => name)]);

export function requireShow({ shelf }: State, operation: Operation): void {
  if (NEEDING_A_SHOW.has(operation.name)) openName(shelf);
}

/** Also judges a write by what it did, so that no edit goes into a show that would not be saved. */
export function inOpenShow<Result>(
  before: State,
  operation: Operation,
  write: () => Written<Result>,
): Written<Result> {
  requireShow(before, operation);
  const written = write();
  const { shelf, show } = written.state;
  if (shelf.open === null && !isDeepStrictEqual(show, before.show)) openName(shelf);
  return written;
}

/** A call that follows open_show without waiting for its reply means the new show, and must not reach the old. */
export class ShowLoading {
  private underWay = 0;

  /** `names`: the operation, and those of its batch. */
  check(names: Set<string>): void {
    if (this.underWay === 0 || ![...names].some((name) => NEEDING_A_SHOW.has(name))) return;
    throw new Refusal('SHOW_NOT_READY', 'A show is being opened.', 'Try again in a moment.');
  }

  async during<Result>(names: Set<string>, work: () => Promise<Result>): Promise<Result> {
    if (!names.has('open_show') && !names.has('new_show')) return work();
    this.underWay++;
    try {
      return await work();
    } finally {
      this.underWay--;
    }
  }
}
