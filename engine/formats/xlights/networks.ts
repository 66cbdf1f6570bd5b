import type { ProtocolName } from '../../rig/output-schema.ts';
import { protocolNamed } from '../setups/setup.ts';
import type { XmlElement } from '../xml.ts';
import { numberOf } from './attributes.ts';

/** Universes of one size in a row, or all of a DDP controller. xLights lays them end to end. */
export interface Network {
  controller: string;
  /** Nothing for serial and other outputs that Ledloom does not send. */
  protocol?: ProtocolName;
  host?: string;
  /** Absolute channels, from 1. `end` is the first of the next network. */
  start: number;
  end: number;
  universe: number;
  size: number;
  /** The DDP controller is sent absolute channel numbers. */
  keepsNumbers: boolean;
}

/** Reads xlights_networks.xml. Older ones list the networks without controllers around them. */
export function readNetworks(root: XmlElement): Network[] {
  let start = 1;
  return root.children.flatMap((parent) =>
    (parent.name === 'Controller' ? parent.children : [parent])
      .filter(({ name }) => name === 'network')
      .map((network) => {
        const { ComPort: port, NetworkType: type, KeepChannelNumbers } = network.attributes;
        const size = numberOf(network, 'MaxChannels');
        return {
          controller: parent.attributes.Name || parent.attributes.Description || port || 'Controller',
          protocol: protocolNamed(type),
          host: port === 'MULTICAST' ? undefined : port,
          start,
          end: (start += size * numberOf(network, 'NumUniverses', 1)),
          universe: numberOf(network, 'BaudRate'),
          size,
          keepsNumbers: KeepChannelNumbers === '1',
        };
      }),
  );
}
