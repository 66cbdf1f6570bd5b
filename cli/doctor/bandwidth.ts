import { existsSync, readFileSync } from 'node:fs';
import { PROTOCOLS } from '../../engine/formats/packets/protocols.ts';
import { readBlocks, type Route } from '../../engine/rig/routes.ts';
import { type Finding, findingsOf } from './finding.ts';

/** UDP 8, IPv4 20, and Ethernet's header 14, checksum 4, preamble 8 and gap 12. */
const OVERHEAD_BYTES = 66;
/** Above this share of a link, a frame is on the wire for most of its period, and other traffic delays it. */
const COMFORTABLE_SHARE = 0.7;

export interface Link {
  megabits: number | undefined;
  wireless: boolean;
}

const { ok, warning, failure } = findingsOf('bandwidth');

/** Of an output's data packets, on Ethernet. */
export function bitsPerSecond(route: Route, fps: number): number {
  const perPacket = PROTOCOLS[route.destination.protocol].headerBytes + OVERHEAD_BYTES;
  return readBlocks(route).reduce((bytes, { length }) => bytes + perPacket + length, 0) * 8 * fps;
}

/** Only Linux tells, and not for Wi-Fi or most virtual interfaces. */
export function linkOf(interfaceName: string): Link {
  const folder = `/sys/class/net/${interfaceName.replace(/:.*/, '')}`;
  const wireless = existsSync(`${folder}/wireless`);
  try {
    const speed = Number(readFileSync(`${folder}/speed`, 'utf8'));
    return { megabits: speed > 0 ? speed : undefined, wireless };
  } catch {
    return { megabits: undefined, wireless };
  }
}

export function describeLink({ megabits, wireless }: Link): string {
  if (wireless) return 'on Wi-Fi';
  return megabits ? `at ${megabits} Mbit/s` : 'at a speed that the system does not tell';
}

export function checkBandwidth(name: string, bits: number, link: Link): Finding {
  const needed = bits / 1e6;
  const message = `The rig needs ${needed.toFixed(1)} Mbit/s on ${name}, ${describeLink(link)}.`;
  if (link.wireless) return warning(message, 'Use a cable: Wi-Fi loses and delays frames.');
  if (!link.megabits) {
    const least = Math.ceil(needed / COMFORTABLE_SHARE);
    // Every Ethernet link of this century has 100.
    return least <= 100
      ? ok(message)
      : warning(message, `Make sure that the link has ${least} Mbit/s or more.`);
  }
  if (needed <= link.megabits * COMFORTABLE_SHARE) return ok(message);
  const hint =
    'Use a faster link (a bad cable can slow one), spread the outputs over several, or lower the fps.';
  return (needed > link.megabits ? failure : warning)(message, hint);
}
