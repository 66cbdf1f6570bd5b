import { Refusal } from '../../engine/refusal.ts';
import { SCOPES, type Operation, type Scope } from '../contract/operation.ts';

export interface Caller {
  /** The way that the call came in. */
  surface: 'rest' | 'engine';
  name: string;
  scopes: readonly Scope[];
}

export const ENGINE: Caller = { surface: 'engine', name: 'engine', scopes: SCOPES };

export function authorise(caller: Caller, operation: Operation): void {
  if (caller.scopes.includes(operation.scope)) return;
  throw new Refusal(
    'FORBIDDEN',
    `${operation.name} needs the scope "${operation.scope}", which ${caller.name} does not hold.`,
    'Ask the operator for access with that scope.',
  );
}
