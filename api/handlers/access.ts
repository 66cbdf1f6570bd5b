import { whyShowRuns } from '../../engine/live/show-running.ts';
import type { State } from '../../engine/state.ts';
import { requireScopes } from '../access/rules.ts';
import type { accessOperations } from '../contract/access.ts';
import { identityOf } from '../wrapper/caller.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';

function showModeOf(state: State) {
  return { showMode: state.live.showMode !== null, showRunning: whyShowRuns(state) ?? null };
}

export const accessHandlers: Handlers<typeof accessOperations> = {
  get_access: (state, _input, _services, { name, surface, scopes }) => ({
    name,
    surface,
    scopes: [...scopes],
    keyRequired: state.settings.requireKey,
    ...showModeOf(state),
  }),

  set_show_mode(before, { enabled }, { caller, date }) {
    const started = { name: caller.name, surface: caller.surface, owner: identityOf(caller), since: date };
    // Switching it on again takes it from nobody.
    const showMode = enabled ? (before.live.showMode ?? started) : null;
    const state =
      showMode === before.live.showMode ? before : { ...before, live: { ...before.live, showMode } };
    return { state, result: showModeOf(state) };
  },

  list_tokens: (_state, input, { tokens }) =>
    pageOf(
      tokens.list(),
      input,
      ({ name, scopes }) => `${name} ${scopes.join(' ')}`,
      (token) => token,
    ),

  create_token: {
    perform(input, { tokens }, { caller, dryRun }) {
      requireScopes(caller, input.scopes, 'Making a token with those scopes');
      return tokens.create(input, dryRun);
    },
  },

  revoke_token: {
    perform({ name }, { tokens }, { caller, dryRun }) {
      const token = tokens.named(name);
      requireScopes(caller, token.scopes, 'Revoking that token');
      if (!dryRun) tokens.revoke(name);
      return token;
    },
  },

  list_audit_log(_state, { surface, ...input }, { audit }) {
    // The search runs over the lines as they are stored.
    const search = surface ? `"surface":"${surface}" ${input.search ?? ''}` : input.search;
    return audit.read({ ...input, search });
  },
};
