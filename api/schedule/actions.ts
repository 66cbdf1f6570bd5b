import { invalidField, Refusal } from '../../engine/refusal.ts';
import type { Action, Entry } from '../../engine/schedule/schema.ts';
import { authorise } from '../access/rules.ts';
import type { Tokens } from '../access/tokens.ts';
import { type Operation, SCOPES } from '../contract/operation.ts';
import { type Caller, identityOf } from '../wrapper/caller.ts';
import { findOperation, parseInput } from '../wrapper/operations.ts';

const LONGEST_INPUT = 100_000;
/** What they would do is not known when they are stored, or would hand rights on. */
const NEVER = ['tokens', 'history', 'schedule', 'macros'];
/** Their addresses and keys are secrets, and anyone who can read sees the schedule. */
const WITH_ADDRESSES = ['create_input', 'update_input', 'create_video_output', 'update_video_output'];

function checkSchedulable({ name, scope, resource = 'live' }: Operation, fields: Action['input']): void {
  const input = JSON.stringify(fields);
  if (scope === 'read' || name === 'batch' || NEVER.includes(resource)) {
    const hint = 'Give live controls or set-up writes, one to an action.';
    throw invalidField('operation', `${name} cannot be scheduled`, hint);
  }
  if (WITH_ADDRESSES.includes(name) && (input.includes('://') || fields.key))
    throw invalidField(
      'input',
      'must hold no URL or stream key',
      'Store it now, and schedule only the switching.',
    );
  if (input.length > LONGEST_INPUT) {
    const detail = `An input has at most ${LONGEST_INPUT} characters.`;
    throw new Refusal('LIMIT_EXCEEDED', detail, 'Store it as a cue or scene.');
  }
}

/** Refuses what the caller could not call now, as far as that can be told without calling it. */
export function checkActions(actions: Action[], caller: Caller): void {
  actions.forEach(({ operation: name, input }, index) => {
    let field = `actions.${index}`;
    try {
      const operation = findOperation(name);
      checkSchedulable(operation, input);
      authorise(caller, operation);
      field += '.input';
      parseInput(operation, input);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const errors = error.errors.map(({ path, message }) => ({ path: `${field}.${path}`, message }));
      throw new Refusal(error.code, `actions.${index} (${name}): ${error.message}`, error.hint, errors);
    }
  });
}

export function creatorOf(caller: Caller): Entry['creator'] {
  const { name, scopes, tokenId } = caller;
  return { name, owner: identityOf(caller), hasToken: tokenId !== undefined, scopes: [...scopes] };
}

export function whyRightsLapsed(
  { name, owner, hasToken }: Entry['creator'],
  tokens: Tokens,
): string | undefined {
  if (!hasToken || tokens.scopesOf(name, owner)) return undefined;
  return `It was stored with the token "${name}", which has been revoked. Call update_schedule_entry to take it over.`;
}

export function callerFor({ creator }: Entry, tokens: Tokens): Caller {
  return {
    surface: 'schedule',
    name: creator.name,
    scopes: SCOPES.filter((scope) => creator.scopes.includes(scope)),
    tokenId: creator.hasToken ? creator.owner : undefined,
    actsFor: creator.owner,
    confirm() {
      const reason = whyRightsLapsed(creator, tokens);
      if (reason) throw new Refusal('UNAUTHORIZED', reason, 'get_schedule lists the entries.');
    },
  };
}
