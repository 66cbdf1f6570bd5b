import { isDeepStrictEqual } from 'node:util';
import { whyShowRuns } from '../../engine/live/show-running.ts';
import { Refusal } from '../../engine/refusal.ts';
import type { Schedule } from '../../engine/schedule/schema.ts';
import { GUARDED_SETTINGS } from '../../engine/settings/schema.ts';
import type { State } from '../../engine/state.ts';
import { checkPlayingUnchanged } from '../../engine/timelines/edit.ts';
import { SCOPES, type Operation, type Scope } from '../contract/operation.ts';
import type { Written } from '../handlers/handler.ts';
import { identityOf, type Caller } from '../wrapper/caller.ts';
import { inOpenShow } from '../wrapper/open-show.ts';

export const CONTROLLER_SCOPES = ['control', 'live'] as const;

/** `action` starts the sentence, as in "Revoking that token". */
export function requireScopes(caller: Caller, scopes: readonly Scope[], action: string): void {
  const missing = scopes.find((scope) => !caller.scopes.includes(scope));
  if (!missing) return;
  throw new Refusal(
    'FORBIDDEN',
    `${action} needs the scope "${missing}", which ${caller.name} does not hold through ${caller.surface}.`,
    'Ask the operator to do it, or for a token with that scope.',
  );
}

export function authorise(caller: Caller, { name, scope }: Operation): void {
  if (name !== 'get_access') requireScopes(caller, [scope], name);
}

/** Of the run that the input names, or without an id of all. */
function soleOwner(runs: { id: string; owner: string }[], input: unknown): string | undefined {
  const wanted = (input as { id?: unknown } | undefined)?.id;
  const owners = new Set(runs.filter(({ id }) => id === (wanted ?? id)).map(({ owner }) => owner));
  return owners.size === 1 ? [...owners][0] : undefined;
}

/** For a write that does nothing but stop something that runs by itself: who started that. */
function starterOf({ live }: State, operationName: string, input: unknown): string | null | undefined {
  switch (operationName) {
    case 'set_show_mode':
      return live.showMode?.owner;
    case 'set_cruise_control': {
      const { state, owner } = live.deck.cruise;
      return state !== 'off' && isDeepStrictEqual(input, { action: 'stop' }) ? owner : undefined;
    }
    case 'pause_timeline':
    case 'stop_timeline':
      return soleOwner(
        live.timelines.map(({ id, startedBy: { owner } }) => ({ id, owner })),
        input,
      );
    case 'stop_chase':
      return soleOwner(live.chases, input);
    case 'set_test_pattern':
      return (input as { pattern?: unknown } | undefined)?.pattern === 'off' ? live.test?.owner : undefined;
  }
}

/** Every write passes through this. A read that could disturb a show calls it itself. */
export function protectShow(state: State, caller: Caller, operationName: string, input?: unknown): void {
  const reason = whyShowRuns(state);
  if (reason === undefined || caller.scopes.includes('live')) return;
  if (starterOf(state, operationName, input) === identityOf(caller)) return;
  throw new Refusal(
    'SHOW_RUNNING',
    `A show is running: ${reason}. Until it ends, ${operationName} needs the scope "live".`,
    'Reads and previews still work. Wait for the end, or ask the operator for "live".',
  );
}

/**
 * Applies one write under the rules that depend on the state. Settings are judged by what the write did to them, so
 * no operation can get round the rule.
 */
export function applyAs<Result>(
  caller: Caller,
  operation: Operation,
  input: unknown,
  before: State,
  write: () => Written<Result>,
): Written<Result> {
  protectShow(before, caller, operation.name, input);
  const written = inOpenShow(before, operation, write);
  const [was, is] = [before.settings, written.state.settings];
  const changed = was !== is && GUARDED_SETTINGS.find((name) => !isDeepStrictEqual(was[name], is[name]));
  if (changed) requireScopes(caller, SCOPES, `Changing the setting ${changed}`);
  checkControllers(caller, before, written.state);
  if (!(input as { allowLive?: boolean }).allowLive) checkPlayingUnchanged(before, written.state);
  guardSchedule(caller, before.schedule, written.state.schedule);
  return written;
}

/** Bringing an entry back by undo, or moving it in time, uses its creator's rights, so it takes them too. */
function guardSchedule(caller: Caller, before: Schedule, after: Schedule): void {
  if (before === after) return;
  const known = new Set(
    isDeepStrictEqual(before.place, after.place) ? before.entries.map(({ creator }) => creator) : [],
  );
  for (const { name, creator } of after.entries) {
    const scopes = SCOPES.filter((scope) => scope !== 'read' && creator.scopes.includes(scope));
    if (!known.has(creator))
      requireScopes(caller, scopes, `Changing when the schedule's entry "${name}" runs`);
  }
}

/** Controllers hold `control` and `live`, so nobody who lacks them may give a controller more to do. */
function checkControllers(caller: Caller, before: State, after: State): void {
  if (before.controllers !== after.controllers) {
    const known = new Set(before.controllers.mappings);
    if (after.controllers.mappings.some((mapping) => !known.has(mapping)))
      requireScopes(caller, CONTROLLER_SCOPES, 'Making a mapping');
  }
  // A caller without a token is on a machine where any program holds every scope already.
  if (before.settings === after.settings || caller.tokenId === undefined) return;
  for (const name of ['osc', 'midi', 'dmxInput'] as const) {
    const [was, is] = [before.settings[name], after.settings[name]];
    const listens = is.enabled || ('timeCode' in is && is.timeCode);
    if (listens && !isDeepStrictEqual(was, is))
      requireScopes(caller, CONTROLLER_SCOPES, `Enabling or changing the setting ${name}`);
  }
}
