import { isDeepStrictEqual } from 'node:util';
import { whyShowRuns } from '../../engine/live/show-running.ts';
import { Refusal } from '../../engine/refusal.ts';
import { GUARDED_SETTINGS } from '../../engine/settings/schema.ts';
import type { State } from '../../engine/state.ts';
import { SCOPES, type Operation, type Scope } from '../contract/operation.ts';
import type { Written } from '../handlers/handler.ts';
import { identityOf, type Caller } from '../wrapper/caller.ts';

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

/** Every write passes through this. A read that could disturb a show calls it itself. */
export function protectShow(state: State, caller: Caller, operationName: string): void {
  const reason = whyShowRuns(state);
  if (reason === undefined || caller.scopes.includes('live')) return;
  if (operationName === 'set_show_mode' && state.live.showMode?.owner === identityOf(caller)) return;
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
  before: State,
  write: () => Written<Result>,
): Written<Result> {
  protectShow(before, caller, operation.name);
  const written = write();
  const [was, is] = [before.settings, written.state.settings];
  const changed = was !== is && GUARDED_SETTINGS.find((name) => !isDeepStrictEqual(was[name], is[name]));
  if (changed) requireScopes(caller, SCOPES, `Changing the setting ${changed}`);
  return written;
}
