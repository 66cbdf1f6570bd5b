import type { ChannelMap } from '../rig/channel-map.ts';
import type { Mounted } from '../rig/mounting.ts';
import type { Fixture, Patch } from '../rig/schema.ts';

/** The rig's fixtures by what makes one the same as a file's, so that importing a file twice adds nothing. */
export class Twins {
  readonly #fixtures = new Map<string, Fixture[]>();

  constructor({ fixtures }: ChannelMap) {
    for (const { mounted } of fixtures.toReversed()) {
      const key = keyOf(mounted, mounted.fixture.patch);
      if (!this.#fixtures.get(key)?.push(mounted.fixture)) this.#fixtures.set(key, [mounted.fixture]);
    }
  }

  /** Each is given once. */
  take(mounted: Mounted, patch?: Patch): Fixture | undefined {
    return this.#fixtures.size > 0 ? this.#fixtures.get(keyOf(mounted, patch))?.pop() : undefined;
  }
}

/** Without a patch, only their places tell namesakes apart. */
function keyOf(
  { fixture: { name, region }, type, mode, pixelCount }: Mounted,
  patch: Patch | undefined,
): string {
  const { x = 0, y = 0 } = region ?? {};
  const place = patch ? [patch.output, patch.universe, patch.address] : [x.toFixed(3), y.toFixed(3)];
  return JSON.stringify([name, type.id, mode.name, pixelCount, place]);
}
