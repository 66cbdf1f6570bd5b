import type { Levels } from '../formats/packets/incoming.ts';

/** sACN's own limit; and for Art-Net, more than the 4 s after which an idle desk repeats itself. */
const SILENCE_SECONDS = { sacn: 2.5, artnet: 5 };
/** E1.31 drops a packet that is numbered up to this far behind the last. */
const REORDER_WINDOW = 20;
const MOST_SOURCES = 32;

interface Source {
  sender: string;
  channels: Uint8Array;
  priority: number;
  sequence: number;
  silentAt: number;
}

/** The desks that send one universe. The highest priority leads, and among equals the one heard first. */
export class DeskSources {
  private readonly sources = new Map<string, Source>();
  private leading: Source | undefined;

  hear({ channels, stream }: Levels, sender: string, time: number): void {
    const key = stream?.cid ?? sender;
    const known = this.sources.get(key);
    // Art-Net's numbers are not checked, as some desks count them across universes.
    if (known && stream && ((known.sequence - stream.sequence) & 255) < REORDER_WINDOW) return;
    if (!known && (stream?.terminated || this.sources.size >= MOST_SOURCES)) return;
    const silentAt = stream?.terminated ? -Infinity : time + SILENCE_SECONDS[stream ? 'sacn' : 'artnet'];
    const heard = {
      sender,
      channels,
      priority: stream?.priority ?? 0,
      sequence: stream?.sequence ?? 0,
      silentAt,
    };
    this.sources.set(key, Object.assign(known ?? {}, heard));
  }

  /** Undefined when all are silent. */
  leader(time: number): Pick<Source, 'sender' | 'channels'> | undefined {
    if (this.leading && this.leading.silentAt <= time) this.leading = undefined;
    for (const [key, source] of this.sources) {
      if (source.silentAt <= time) this.sources.delete(key);
      else if (!this.leading || source.priority > this.leading.priority) this.leading = source;
    }
    return this.leading;
  }
}
