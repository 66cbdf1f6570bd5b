import type { ProtocolName } from '../../rig/output-schema.ts';
import { artnet } from './artnet.ts';
import { ddp } from './ddp.ts';
import type { Protocol } from './protocol.ts';
import { sacn } from './sacn.ts';

export const PROTOCOLS: Record<ProtocolName, Protocol> = { artnet, sacn, ddp };
