import { UNIVERSE_CHANNELS } from '../formats/packets/protocol.ts';
import { Refusal } from '../refusal.ts';
import { addressOf, hasUniverses, universeOf } from './addressing.ts';
import { destinationOf } from './destination.ts';
import type { Output } from './output-schema.ts';

/** The channels from a fixture's first up to its last, which may leave a few unused at the ends of universes. */
export interface Claim {
  start: number;
  end: number;
  output: Output;
  name: string;
}

/** Equal for outputs whose channels may reach the same controller, depending on their interfaces. */
export function receiverOf(output: Output): string | Output {
  return destinationOf({ ...output, interface: undefined })?.key ?? output;
}

/** Refuses pieces of one receiver's channels that overlap. In channel order, any clash shows between neighbours. */
export function refuseConflicts(claims: Claim[]): void {
  claims.sort((a, b) => a.start - b.start);
  const interfaces = new Set(claims.map(({ output }) => output.interface));
  for (const name of interfaces) {
    // An output that names no interface may be routed through any.
    const there = claims.filter(({ output }) => (output.interface ?? name) === name);
    for (let index = 1; index < there.length; index++) refuseClash(there[index - 1]!, there[index]!);
  }
}

/** `a` starts no later than `b`. Two outputs cannot share a packet. */
export function clash(a: Omit<Claim, 'name'>, b: Omit<Claim, 'name'>): boolean {
  if (b.start < a.end) return true;
  return a.output !== b.output && hasUniverses(a.output) && universeOf(a.end - 1) >= universeOf(b.start);
}

function refuseClash(a: Claim, b: Claim): void {
  if (!clash(a, b)) return;
  const universe = universeOf(b.start);
  const limit = hasUniverses(a.output) ? (universe + 1) * UNIVERSE_CHANNELS : Infinity;
  const first = addressOf(b.start, a.output).address;
  const last = addressOf(Math.min(a.end, b.end, limit) - 1, a.output).address;
  const channels = first === last ? `channel ${first}` : `channels ${first} to ${last}`;
  if (a.output === b.output) {
    const place = hasUniverses(a.output) ? `${channels} of universe ${universe}` : channels;
    throw new Refusal(
      'PATCH_CONFLICT',
      `Fixtures "${a.name}" and "${b.name}" both use ${place} on output "${a.output.name}".`,
      'Give one of them another address, or let update_patch find a free one.',
    );
  }
  const { label } = destinationOf(a.output)!;
  throw new Refusal(
    'PATCH_CONFLICT',
    `Outputs "${a.output.name}" (fixture "${a.name}") and "${b.output.name}" (fixture "${b.name}") would both ` +
      `send ${hasUniverses(a.output) ? `universe ${universe}` : channels} to ${label}.`,
    'Move one of the fixtures, or give the outputs different destinations.',
  );
}
