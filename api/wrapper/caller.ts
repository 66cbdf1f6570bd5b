import { ENGINE_NAME } from '../contract/access.ts';
import type { ClientSurface } from '../contract/headers.ts';
import { SCOPES, type Scope } from '../contract/operation.ts';

export interface Caller {
  /** The way that the call came in. */
  surface:
    | ClientSurface
    | 'rest'
    | 'websocket'
    | 'osc'
    | 'midi'
    | 'dmx'
    | 'audio'
    | 'engine'
    | 'schedule'
    | 'embedded';
  name: string;
  scopes: readonly Scope[];
  tokenId?: string;
  /** The identity of whoever left the call to be made later. */
  actsFor?: string;
  /** Refuses if the caller has lost rights since it was admitted, as when its token is revoked. */
  confirm?(): void;
}

export const ENGINE: Caller = { surface: 'engine', name: ENGINE_NAME, scopes: SCOPES };

/** The same for every call with one token, and for every call without one through one surface. */
export function identityOf({ actsFor, tokenId, surface }: Caller): string {
  return actsFor ?? tokenId ?? surface;
}
