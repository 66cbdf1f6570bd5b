import { UNIVERSE_CHANNELS } from '../formats/packets/protocol.ts';
import { PROTOCOLS } from '../formats/packets/protocols.ts';
import type { ReadFixture, ReadOutput } from '../formats/setups/setup.ts';
import { Refusal } from '../refusal.ts';
import { addressOf, channelOf, checkPatch, hasUniverses, spread, universeOf } from '../rig/addressing.ts';
import { firstFit } from '../rig/auto-patch.ts';
import { channelMapOf } from '../rig/channel-map.ts';
import { receiverOf, refuseConflicts, type Claim } from '../rig/conflicts.ts';
import { refuser, type Mounted, type Refuse } from '../rig/mounting.ts';
import type { Output } from '../rig/output-schema.ts';
import { runEnd, type Run } from '../rig/routes.ts';
import type { Patch, Rig } from '../rig/schema.ts';

interface Receiver {
  /** By the blocks of 512 channels that they touch. */
  claims: Map<number, Claim[]>;
  end: number;
}

/** Gives fixtures their channels one by one, so that a clash costs one fixture its patch and not the import. */
export class Patcher {
  readonly #receivers = new Map<string | Output, Receiver>();

  constructor(rig: Rig) {
    for (const { mounted, output, runs } of channelMapOf(rig).fixtures) {
      if (output) this.#hold(claimsOf(runs, output, mounted));
    }
  }

  /** The file's address as a patch to this output. */
  patchFor(
    { universe, address, onlyDdp }: ReadFixture,
    read: ReadOutput,
    output: Output,
    mounted: Mounted,
  ): Patch {
    const first = PROTOCOLS[output.protocol].universes?.first;
    if (typeof address !== 'number') {
      const free = Math.max(this.#receiverOf(output).end, (first ?? 0) * UNIVERSE_CHANNELS);
      return { output: output.id, ...addressOf(firstFit(mounted, output, free, false), output) };
    }
    if (universe !== undefined) return { output: output.id, universe, address };
    if (first === undefined) return { output: output.id, address };
    if (onlyDdp)
      throw new Refusal('VALIDATION_FAILED', onlyDdp, 'Give the row its universe, or DDP as its Protocol.');
    const { firstUniverse = first, universeSize = UNIVERSE_CHANNELS } = read;
    const passed = Math.floor((address - 1) / universeSize);
    return { output: output.id, universe: firstUniverse + passed, address: address - passed * universeSize };
  }

  /** Refuses, and holds nothing, if the output cannot carry the patch as the file means it, or its channels are taken. */
  claim(mounted: Mounted, patch: Patch, output: Output, { universeSize }: ReadOutput): void {
    const refuse = refuser(mounted.fixture, String);
    checkPatch(mounted, patch, output, refuse);
    const runs = spread(mounted, output, channelOf(patch), 0, 0);
    if (universeSize && hasUniverses(output)) checkAsInFile(runs, patch, universeSize, refuse);
    const claims = claimsOf(runs, output, mounted);
    const held = this.#receiverOf(output).claims;
    for (const claim of claims) {
      for (const block of blocksOf(claim)) {
        for (const other of held.get(block) ?? []) {
          const overlaps = other.start < claim.end && claim.start < other.end;
          if (overlaps || other.output !== output) refuseConflicts([other, claim]);
        }
      }
    }
    this.#hold(claims);
  }

  #hold(claims: Claim[]): void {
    const receiver = this.#receiverOf(claims[0]!.output);
    for (const claim of claims) {
      receiver.end = Math.max(receiver.end, claim.end);
      for (const block of blocksOf(claim)) {
        if (!receiver.claims.get(block)?.push(claim)) receiver.claims.set(block, [claim]);
      }
    }
  }

  #receiverOf(output: Output): Receiver {
    const key = receiverOf(output);
    if (!this.#receivers.has(key)) this.#receivers.set(key, { claims: new Map(), end: 0 });
    return this.#receivers.get(key)!;
  }
}

/** Refuses a fixture unless each of its channels is where a program that fills universes of `size` puts it. */
function checkAsInFile(runs: Run[], patch: Patch, size: number, refuse: Refuse): void {
  const inFile = (offset: number) =>
    channelOf({ universe: patch.universe! + Math.floor(offset / size), address: (offset % size) + 1 });
  let offset = patch.address - 1;
  for (const run of runs) {
    const first = inFile(offset);
    offset += runEnd(run) - run.start;
    if (first === run.start && inFile(offset - 1) === runEnd(run) - 1) continue;
    const fix =
      size === UNIVERSE_CHANNELS
        ? 'Import it to an output with splitPixels'
        : 'Patch it with update_patch, and set the controller to match';
    const problem = `crosses the end of a universe of ${size} channels in a way that its output does not send. ${fix}`;
    throw refuse('patch', problem, `${fix}.`);
  }
}

function claimsOf(runs: Run[], output: Output, { fixture: { name } }: Mounted): Claim[] {
  return runs.map((run) => ({ start: run.start, end: runEnd(run), output, name }));
}

function* blocksOf({ start, end }: Claim): Generator<number> {
  for (let block = universeOf(start); block <= universeOf(end - 1); block++) yield block;
}
