import type { ErrorCode } from '../../engine/error-schema.ts';
import { Refusal } from '../../engine/refusal.ts';
import { batchOperation, type BatchStep } from '../contract/batch.ts';
import type { Call } from '../wrapper/call.ts';
import { findOperation } from '../wrapper/operations.ts';
import { auditedInput } from './audit-input.ts';
import type { AuditLog } from './audit-log.ts';

const LACK_OF_RIGHTS: ErrorCode[] = ['UNAUTHORIZED', 'FORBIDDEN', 'SHOW_RUNNING'];

/** Logs every write that is applied, and every call that is refused for lack of rights. */
export function audited(call: Call, log: AuditLog): Call {
  return async (name, input, options) => {
    const operation = findOperation(name);
    if (options.dryRun) return call(name, input, options);
    const { surface, name: callerName } = options.caller;
    const actionOf = () => ({ surface, name: callerName, operation: name, input: auditedInput(input) });

    const reply = await call(name, input, options).catch((error: unknown) => {
      if (error instanceof Refusal && LACK_OF_RIGHTS.includes(error.code)) {
        log.gather({ ...actionOf(), refused: error.code }, '');
      }
      throw error;
    });
    if (operation.scope === 'read') return reply;

    const writes = operation === batchOperation ? writesIn(input as { operations: BatchStep[] }) : undefined;
    const action = { ...actionOf(), writes };
    const parts = writes ? Object.keys(writes).map(findOperation) : [operation];
    if (parts.some(({ scope }) => scope !== 'control')) {
      await log.record(action);
    } else {
      // A fader's positions are one control, while cue 1 and cue 2 are two.
      const isFader = parts.every(({ idempotent }) => idempotent);
      log.gather(action, JSON.stringify(action.input, isFader ? withoutNumbers : undefined));
    }
    return reply;
  };
}

function writesIn({ operations }: { operations: BatchStep[] }): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const { operation } of operations) counts[operation] = (counts[operation] ?? 0) + 1;
  return counts;
}

/** A colour in hexadecimal is three numbers. */
function withoutNumbers(_key: string, value: unknown): unknown {
  return typeof value === 'number' || (typeof value === 'string' && /^#[\da-f]{6}$/i.test(value)) ? 0 : value;
}
