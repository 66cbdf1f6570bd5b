import { UNIVERSE_CHANNELS } from '../../engine/formats/packets/protocol.ts';
import { PROTOCOLS } from '../../engine/formats/packets/protocols.ts';
import { now } from '../shared/clock.ts';
import type { Link } from './link.ts';
import { Batch } from './socket.ts';
import type { StreamPlan } from './stream.ts';

const INTERVAL_SECONDS = 10;

/** Tells one destination which universes it is being sent: after the first frame, then every ten seconds. */
export class Discovery {
  private dueAt = 0;

  private constructor(
    private readonly link: Link,
    private readonly pages: Batch,
    private readonly counters: Float64Array,
  ) {}

  /** `plans` are all those for one destination, since each list replaces the last at the receiver. */
  static for(plans: readonly StreamPlan[], previous: Discovery | undefined): Discovery | undefined {
    const { link, settings, counters } = plans[0]!;
    const protocol = PROTOCOLS[link.destination.protocol];
    if (!protocol.discoveryPackets) return undefined;
    const universes = plans.flatMap(({ blocks }) => blocks.map(({ start }) => start / UNIVERSE_CHANNELS));
    universes.sort((a, b) => a - b);
    const discovery = new Discovery(link, Batch.of(protocol.discoveryPackets(universes, settings)), counters);
    if (previous?.pages.bytes.equals(discovery.pages.bytes)) discovery.dueAt = previous.dueAt;
    return discovery;
  }

  sendIfDue(): void {
    if (!this.link.accepting || now() < this.dueAt) return;
    this.dueAt = now() + INTERVAL_SECONDS;
    this.link.send(this.pages, this.counters);
  }
}
