import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Macro, MacroStep } from '../../engine/jobs/schema.ts';
import { Refusal } from '../../engine/refusal.ts';
import type { State } from '../../engine/state.ts';
import { scopesWithoutToken } from '../access/gate.ts';
import { authorise, protectShow } from '../access/rules.ts';
import type { Tokens } from '../access/tokens.ts';
import { batchOperation, type BatchStep } from '../contract/batch.ts';
import type { Operation, Scope } from '../contract/operation.ts';
import type { Call } from '../wrapper/call.ts';
import { type Caller, identityOf } from '../wrapper/caller.ts';
import { findOperation, parseInput } from '../wrapper/operations.ts';
import type { Work } from './jobs.ts';

/** With these a macro could outlive its creator's rights, or run for ever. */
const isBarred = ({ name, resource }: Operation) =>
  resource === 'tokens' || resource === 'schedule' || name === 'run_macro' || name === 'save_macro';

/** Refuses a step that is no write, has wrong input, or is beyond the caller. */
export function checkSteps(
  steps: MacroStep[],
  caller: Caller,
  check: (name: string) => void = () => {},
): void {
  steps.forEach(({ operation: name, input }, index) => {
    try {
      const operation = findOperation(name);
      const parsed = parseInput(operation, input);
      const inner =
        operation === batchOperation ? (parsed as { operations: BatchStep[] }).operations : undefined;
      for (const write of inner?.map((step) => findOperation(step.operation)) ?? [operation]) {
        if (write.scope === 'read' || isBarred(write))
          throw new Refusal(
            'VALIDATION_FAILED',
            `${write.name} cannot be part of a macro.`,
            'Call it on its own.',
          );
        authorise(caller, write);
        check(write.name);
      }
    } catch (error) {
      throw blame(error, index, name, '');
    }
  });
}

function blame(error: unknown, index: number, name: string, aftermath: string): unknown {
  if (!(error instanceof Refusal)) return error;
  const errors = error.errors.map(({ path, message }) => ({ path: `steps.${index}.input.${path}`, message }));
  return new Refusal(
    error.code,
    `steps.${index} (${name}) is refused${aftermath}. ${error.message}`,
    error.hint,
    errors,
  );
}

export class MacroRunner {
  constructor(
    private readonly state: () => State,
    private readonly tokens: Tokens,
    private readonly call: Call,
  ) {}

  /** Refuses at once what is sure to be refused on the way, so that the macro does not stop half done. */
  prepare(macro: Macro, runner: Caller): Work {
    const first = this.callerFor(macro, runner);
    checkSteps(macro.steps, first, (name) => protectShow(this.state(), first, name));
    return async (signal, onProgress) => {
      // Pauses count from when the last was over, so that the time which steps take does not add up.
      let due = performance.now();
      for (const [index, { operation, input, waitSeconds }] of macro.steps.entries()) {
        due += waitSeconds * 1000;
        const early = due - performance.now();
        if (early > 0) await sleep(early, undefined, { signal });
        else await nextTurn(undefined, { signal });
        try {
          await this.call(operation, input, { caller: this.callerFor(macro, runner) });
        } catch (error) {
          throw blame(error, index, operation, ', and the steps before it stay applied');
        }
        onProgress((index + 1) / macro.steps.length);
      }
    };
  }

  /** Holds only the scopes that both hold at this moment. */
  private callerFor({ name, creator }: Macro, runner: Caller): Caller {
    const shared = () => {
      runner.confirm?.();
      const held = this.scopesOf(creator);
      return runner.scopes.filter((scope) => creator.scopes.includes(scope) && held.includes(scope));
    };
    const scopes = shared();
    const identities = new Set([identityOf(runner), creator.tokenId ?? creator.surface]);
    return {
      surface: runner.surface,
      name: `${runner.name} running "${name}" by ${creator.name}`,
      scopes,
      // Neither lends the other the right to end a show that it began.
      tokenId: [...identities].join(' '),
      confirm() {
        if (shared().length < scopes.length)
          throw new Refusal(
            'FORBIDDEN',
            "The rights of the macro's creator were changed meanwhile.",
            'Run it again.',
          );
      },
    };
  }

  private scopesOf({ name, surface, tokenId }: Macro['creator']): readonly Scope[] {
    const held = tokenId
      ? this.tokens.scopesOf(name, tokenId)
      : scopesWithoutToken(surface, this.state().settings);
    if (held) return held;
    const why = tokenId
      ? `the token "${name}", which has been revoked`
      : 'no token, and a key is now required';
    throw new Refusal(
      'FORBIDDEN',
      `The macro was saved with ${why}.`,
      'Read it with get_macro, and save it again.',
    );
  }
}
