import { channelMapOf, type MappedFixture } from '../rig/channel-map.ts';
import type { Run } from '../rig/routes.ts';
import type { Fixture, Rig } from '../rig/schema.ts';
import { ChannelSpace, type RigTables } from './channel-space.ts';

/** A rig with its channels' owners and their places in the merge. */
export class PlacedRig {
  readonly map;
  readonly space;
  private byId: Map<string, MappedFixture> | undefined;

  constructor(
    readonly rig: Rig,
    readonly tables: RigTables,
  ) {
    this.map = channelMapOf(rig);
    this.space = new ChannelSpace(tables);
  }

  /** Unpatched fixtures have no channels, and are left out. */
  patched(fixtures: readonly Pick<Fixture, 'id'>[]): MappedFixture[] {
    if (fixtures.length === 0) return [];
    const byId = (this.byId ??= new Map(
      this.map.fixtures.map((mapped) => [mapped.mounted.fixture.id, mapped]),
    ));
    return fixtures
      .map(({ id }) => byId.get(id))
      .filter((mapped): mapped is MappedFixture => !!mapped?.output);
  }

  offsetOf({ output }: MappedFixture, run: Run): number {
    return this.space.outputs.get(output!.id)!.offsetOf(run.start)!;
  }
}

/** The runs in which a control, given by its coarse channel, may be driven: those of dead pixels are left out. */
export function livingRuns({ runs }: MappedFixture, coarse: number): Run[] {
  return runs.filter(({ personality }) => personality.channels[coarse]!.control.kind !== 'dead');
}
